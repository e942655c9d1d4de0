"""Pages of one site for the tests of Review, and helpers that drive its overlay."""

from tools.e2e.pages import PROSE, render_document

RESTORED = "Subscribe to our newsletter"
REMOVED = "Each flock is counted twice, by two observers who stand well apart on the sea wall."
CLOSING = "The next visit falls in early spring, when the first migrants should be passing through."
SITE_RULE = {
    "host": "127.0.0.1",
    "include_selectors": ["p.offer"],
    "exclude_selectors": ["div.method"],
}
STORED_RULES = "chrome.storage.local.get('site_rules').then((stored) => stored.site_rules ?? [])"


def render_page(title, extra=""):
    """The engine excludes `.offer` and keeps the two paragraphs of `.method`."""
    return render_document(
        title,
        f"""<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
<article><h1>{title}</h1><p id="lead">{PROSE}</p>
<div class="promo"><p class="offer css-1x9k2qa">{RESTORED}</p><button>Subscribe</button></div>
<div class="method" id="box-48213" style="padding: 16px"><p>{REMOVED}</p>
<p>The lower of the two figures is the one that goes into the record for the season.</p></div>
<p>{CLOSING}</p>{extra}</article>""",
    )


def get_body(note):
    return note.split("\n# ")[1].split("\n\n", 1)[1]


def open_review(browser):
    browser.open_popup().click("#review")
    browser.page.wait_until("$('.outline') && document.hasFocus()")
    return browser.page


def point_at(page, selector):
    page.hover("h1")  # Review ignores the pointer's first event.
    page.hover(selector)


def wait_for_outline(page, selector, class_name="outline"):
    page.wait_until(f"""[...$(".outlines").querySelectorAll(".{class_name}")].some((outline) =>
      ["top", "height", "left", "width"].every((side) => Math.abs(
        outline.getBoundingClientRect()[side] - $("{selector}").getBoundingClientRect()[side]
      ) < 1))""")
