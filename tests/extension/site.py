"""The pages that these tests clip, and the expected notes."""

from datetime import date

from tools.e2e.pages import FEED, PROSE, render_article, render_document

CLIPBOARD_SENTINEL = "what the user had copied before"
TITLE = "Field notes from the estuary"
PAGE = render_document(
    TITLE,
    f"""<meta name="author" content="Survey Team">
<meta property="article:published_time" content="2026-03-14">
<nav><a href="/">Home</a> <a href="/shop">Shop window</a></nav>
<article><h1>{TITLE}</h1>
<p id="lead">{PROSE}</p>
<p id="second">The <a href="https://example.com/tides">tide table</a> gave us four hours, which was
enough for <span id="word">both</span> transects and a slow walk back along the sea wall.</p>
<figure><img src="https://example.com/flats.jpg" width="400" height="60" alt="Bare mud">
<figcaption>The flats at low water.</figcaption></figure>
<ul id="birds"><li id="curlew">Curlew on the outer bank</li><li id="dunlin">Dunlin in the creek</li>
<li id="knot">Knot along the tideline</li></ul>
<p>The next visit falls in early spring, when the first of the migrants should be passing through
on their way north, and we mean to walk the same two lines again.</p>
</article><footer>All rights reserved</footer>""",
)
BODY = f"""# {TITLE}

{PROSE}

The [tide table](https://example.com/tides) gave us four hours, which was enough for both \
transects and a slow walk back along the sea wall.

![Bare mud](https://example.com/flats.jpg)

The flats at low water.

- Curlew on the outer bank
- Dunlin in the creek
- Knot along the tideline

The next visit falls in early spring, when the first of the migrants should be passing through \
on their way north, and we mean to walk the same two lines again.
"""
WORD_COUNT = 99


class FixtureSite:
    def __init__(self, server):
        self.server = server
        self.article_url = server.add_page("/estuary.html", PAGE)
        self.feed_url = server.add_page("/feed.html", FEED)

    @property
    def front_matter(self):
        """Read the date at each comparison, since a test may run past midnight."""
        return f"""---
title: "{TITLE}"
source: "{self.article_url}"
author: "Survey Team"
published: 2026-03-14
created: {date.today()}
---

"""

    @property
    def note(self):
        return self.front_matter + BODY

    def add_article(self, name, title, body="", headers=None):
        return self.server.add_page(f"/{name}.html", render_article(title, body), headers)
