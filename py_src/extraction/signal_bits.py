"""The bits of `Segment.signals`, which rules and features read."""

PROSE = 1 << 0
MOSTLY_LINKS = 1 << 1
IMAGE_ONLY = 1 << 2
RICH_CONTENT = 1 << 3  # Code, a formula, a table, a caption, a quotation, a callout or a file.
BOILERPLATE_PHRASE = 1 << 4  # Also set on the links under such a phrase.
BOILERPLATE_CLASS = 1 << 5
SHARE_LINK = 1 << 6
CONTROL = 1 << 7
DUPLICATE = 1 << 8
TEASER_CARD = 1 << 9
FORM_PANEL = 1 << 10
OVERLAY = 1 << 11
NEXT_ARTICLE = 1 << 12
BEFORE_TITLE = 1 << 13
DECLARED_TEXT = 1 << 14
POST_BODY = 1 << 15
POST_PROFILE = 1 << 16
AFTER_COLON = 1 << 17  # It follows a sentence that ends in a colon.
SUPPLEMENT = 1 << 18  # A subtitle, a cover, facts under the title, or "References".
OUTSIDE_POSTS = 1 << 19  # In a thread, after the first post and in none.
BOILERPLATE_SECTION = 1 << 20  # Under a heading, or in a panel, that has a stock phrase.
NOTICE_TERMS = 1 << 21
BELOW_TITLE = 1 << 22
LONG_TEXT = 1 << 23
CORROBORATED = 1 << 24  # Independent signals agree that it is boilerplate.
# These depend on the scores, and extraction/scoring.py sets them.
IN_CONTENT_CONTAINER = 1 << 25
NEAR_CONTENT = 1 << 26
INSIDE_CONTENT_RANGE = 1 << 27
SMALL_SHARE = 1 << 28  # It is a small part of the content, so keeping it by mistake costs little.
PROTECTED = 1 << 29
# The rarest signal is last, because V8 stores a number of 31 bits as a float.
POST_SIGNATURE = 1 << 30  # Standard text at a post: a signature, a profile's field or a disclaimer.

BOILERPLATE_SIGNALS = (
    BOILERPLATE_PHRASE
    | BOILERPLATE_CLASS
    | BOILERPLATE_SECTION
    | NOTICE_TERMS
    | TEASER_CARD
    | CORROBORATED
    | CONTROL
)
