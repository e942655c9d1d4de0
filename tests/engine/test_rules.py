"""Each rule matches the markup that it is written for.

tests/unit/test_decision.py checks that a matching rule has a weight and changes the decision.
"""

import pytest

from cases import ARTICLE, DEFAULT_URL

SENTENCE = "The heron stood in the shallows for an hour before it took a single step forward."
LONG_ARTICLE = "".join(f"<p>Day {day}. {SENTENCE * 3}</p>" for day in range(12))
IMAGE = '<img src="/a.jpg" width="600" height="400" alt="">'
THREAD = "<!doctype html><title>Sticky door</title><h1>Sticky door</h1>{}<p>Forum rules</p>".format(
    "".join(
        f'<div class="post"><a class="author" href="/u/{number}">member_{number}</a>'
        f'<div>Rank {number}</div><div class="text">Reply {number}. {SENTENCE}</div></div>'
        for number in range(3)
    )
)
STORY = f"<article><h1>Herons</h1><p>{SENTENCE}</p><p>Later: {SENTENCE}</p></article>"
# By rule id: a page or a part of an article, and the start of the text that the rule must match.
EXAMPLES = {
    "boilerplate_label": ("<p>Advertisement</p>", "Advertisement"),
    "boilerplate_class": (f'<div class="promo"><a href="/o">{SENTENCE}</a></div>', SENTENCE),
    "boilerplate_image": (f'<div class="banner">{IMAGE}</div>', ""),
    "share_links": ('<p><a href="https://a.example/sharer?u=1">Send</a></p>', "Send"),
    "control_label": ("<p><button>Mute</button></p>", "Mute"),
    "form_panel": ("<form><p>Get the weekly tide tables by email</p><input></form>", "Get the"),
    "form_prose": (f"<form><p>{SENTENCE}</p><input></form>", SENTENCE),
    "repeated_post": (
        THREAD.replace("Reply 1.", f"<blockquote>Reply 0. {SENTENCE}</blockquote>"),
        "Reply 0",
    ),
    "interior_line": ("<p>Two eggs</p>", "Two eggs"),
    "interior_fact": (
        f"{LONG_ARTICLE}<div><div><div>Mass</div><div>2 kg</div></div><div>Boxed</div></div>",
        "2 kg",
    ),
    "minor_interior_text": (f"{LONG_ARTICLE}<p>{SENTENCE}</p>", SENTENCE),
    "overlay": ('<div role="dialog">Choose your region</div>', "Choose"),
    "next_article": (
        f"<html><title>Herons</title>{STORY}{STORY.replace('Herons', 'Terns are back early')}",
        "Terns",
    ),
    "before_title": (f"<html><title>Herons</title><div>Birds</div>{STORY}", "Birds"),
    "post_signature": (
        THREAD.replace(
            "</div></div>", '<div class="signature">Sent from a tractor</div></div></div>'
        ),
        "Sent from",
    ),
    "post_label": (THREAD, "Rank 1"),
    "post_profile": (THREAD, "Rank 1"),
    "outside_posts": (THREAD, "Forum rules"),
    "thread_post": (THREAD, "Reply 1"),
    "prose": (f"<p>{SENTENCE}</p>", SENTENCE),
    "minor_paragraph": (f"{LONG_ARTICLE}<p>{SENTENCE}</p>", SENTENCE),
    "minor_interior": (f"{LONG_ARTICLE}<p>{SENTENCE}</p>", SENTENCE),
    "adjacent_prose": (f"<p>{SENTENCE}</p>", SENTENCE),
    "interior_prose": (f"<p>{SENTENCE}</p>", SENTENCE),
    "interior_image": (f"<p>{IMAGE}</p>", ""),
    "standfirst": (f"<html><title>Herons</title>{STORY}", SENTENCE),
    "rich_content": ("<pre>count(birds)</pre>", "count"),
    "announced": (
        '<p>The full tables are published here:</p><p><a href="/t">Tides</a></p>',
        "Tides",
    ),
    "supplement": ('<h2>See also</h2><ul><li><a href="/t">Tides</a></li></ul>', "Tides"),
    "declared_text": ('<ul><li itemprop="recipeIngredient">Two eggs</li></ul>', "Two eggs"),
}


def test_every_rule_has_an_example(tab, call_engine):
    tab.load_page("<p>", DEFAULT_URL)
    assert sorted(call_engine("engine.getRuleIds()")) == sorted(EXAMPLES)


@pytest.mark.parametrize("rule_id", EXAMPLES)
def test_rule_matches_its_example(rule_id, tab, call_engine):
    html, text = EXAMPLES[rule_id]
    is_page = html.startswith(("<!doctype", "<html"))
    tab.load_page(html if is_page else ARTICLE.replace("{body}", html), DEFAULT_URL)
    matched_texts = call_engine(f'engine.findRuleMatches(document, "{rule_id}")')
    assert any(matched.startswith(text) if text else not matched for matched in matched_texts)
