"""The rule table. A rule adds its weight to the evidence of each segment that it matches.

Training fits each weight between the rule's `min_weight` and its `limit`. The weights are
stored in this order.
"""

from extraction.signal_bits import (
    AFTER_COLON,
    BEFORE_TITLE,
    BELOW_TITLE,
    BOILERPLATE_CLASS,
    BOILERPLATE_PHRASE,
    BOILERPLATE_SIGNALS,
    CONTROL,
    CORROBORATED,
    DECLARED_TEXT,
    DUPLICATE,
    FORM_PANEL,
    IMAGE_ONLY,
    IN_CONTENT_CONTAINER,
    INSIDE_CONTENT_RANGE,
    LONG_TEXT,
    MOSTLY_LINKS,
    NEAR_CONTENT,
    NEXT_ARTICLE,
    OUTSIDE_POSTS,
    OVERLAY,
    POST_BODY,
    POST_PROFILE,
    POST_SIGNATURE,
    PROSE,
    PROTECTED,
    RICH_CONTENT,
    SHARE_LINK,
    SMALL_SHARE,
    SUPPLEMENT,
    TEASER_CARD,
)

NOT_PLAIN_TEXT = DUPLICATE | MOSTLY_LINKS | IMAGE_ONLY | FORM_PANEL | BOILERPLATE_SIGNALS


class Rule:
    def __init__(
        self, rule_id: str, required: int, forbidden: int, limit: float, min_share: float = 1 / 16
    ) -> None:
        self.rule_id = rule_id
        self.required = required  # Signals that a segment must all have.
        self.forbidden = forbidden | (PROTECTED if limit < 0 else 0)
        self.limit = limit
        self.min_weight = limit * min_share  # A rule of no weight could not be a reason.


RULES = [
    Rule("boilerplate_label", BOILERPLATE_PHRASE, LONG_TEXT | POST_BODY, -2),
    Rule("boilerplate_class", BOILERPLATE_CLASS, POST_BODY | SMALL_SHARE, -6),
    Rule("boilerplate_image", BOILERPLATE_CLASS | IMAGE_ONLY, 0, -12),
    Rule("share_links", SHARE_LINK, 0, -8),
    # The trees are sure of any short line between two paragraphs, a button's label too.
    Rule("control_label", CONTROL, 0, -8, 0.75),
    # A form is often beside article text, so this must not outweigh a confident score.
    Rule("form_panel", FORM_PANEL, POST_BODY | PROSE, -3, 0.5),
    Rule("form_prose", FORM_PANEL | PROSE, POST_BODY, -3),
    Rule("overlay", OVERLAY, 0, -8),
    Rule("next_article", NEXT_ARTICLE, POST_BODY, -10),
    Rule("before_title", BEFORE_TITLE, POST_BODY | INSIDE_CONTENT_RANGE, -6),
    # Labels disagree on quoted posts, and a weak rule would exclude a part of a quotation.
    Rule("repeated_post", POST_PROFILE | DUPLICATE, 0, -12, 0.5),
    Rule("post_signature", POST_SIGNATURE, 0, -12, 0.5),
    Rule("post_label", POST_PROFILE, LONG_TEXT | PROSE, -10),
    Rule("post_profile", POST_PROFILE, 0, -6),
    Rule("outside_posts", OUTSIDE_POSTS, INSIDE_CONTENT_RANGE, -8),
    Rule("prose", PROSE, MOSTLY_LINKS | CORROBORATED, 2),
    Rule(
        "minor_paragraph",
        SMALL_SHARE | LONG_TEXT,
        DUPLICATE | MOSTLY_LINKS | BOILERPLATE_SIGNALS,
        1.75,
    ),
    Rule("minor_interior", SMALL_SHARE | LONG_TEXT | INSIDE_CONTENT_RANGE, DUPLICATE, 4),
    Rule(
        "minor_interior_text",
        SMALL_SHARE | LONG_TEXT | INSIDE_CONTENT_RANGE,
        DUPLICATE | MOSTLY_LINKS | TEASER_CARD,
        3,
    ),
    Rule(
        "interior_line",
        NEAR_CONTENT | INSIDE_CONTENT_RANGE,
        NOT_PLAIN_TEXT,
        3,
    ),
    # The trees doubt the short lines of a box of facts, and about half of those are the article's.
    Rule(
        "interior_fact",
        SMALL_SHARE | INSIDE_CONTENT_RANGE,
        NEAR_CONTENT | LONG_TEXT | NOT_PLAIN_TEXT | OVERLAY | POST_PROFILE | NEXT_ARTICLE,
        2,
        0.25,
    ),
    Rule("adjacent_prose", IN_CONTENT_CONTAINER | PROSE, MOSTLY_LINKS | BOILERPLATE_SIGNALS, 3),
    Rule("interior_prose", INSIDE_CONTENT_RANGE | PROSE, MOSTLY_LINKS | CORROBORATED, 3),
    Rule("interior_image", INSIDE_CONTENT_RANGE | NEAR_CONTENT | IMAGE_ONLY, TEASER_CARD, 4),
    Rule("standfirst", BELOW_TITLE | PROSE, MOSTLY_LINKS, 3),
    Rule("rich_content", RICH_CONTENT | NEAR_CONTENT, CORROBORATED, 5),
    Rule("announced", AFTER_COLON | NEAR_CONTENT, 0, 5),
    Rule("declared_text", DECLARED_TEXT, DUPLICATE, 4),
    Rule("thread_post", POST_BODY, 0, 8),
    # The corpora often omit these lines, and readers want them.
    Rule("supplement", SUPPLEMENT, TEASER_CARD | CORROBORATED, 7, 0.5),
]


def match_rules(signals: int) -> list[int]:
    return [
        index
        for index in range(len(RULES))
        if signals & RULES[index].required == RULES[index].required
        and not signals & RULES[index].forbidden
    ]
