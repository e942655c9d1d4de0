"""The engine never changes the page and makes no request."""

import pytest

from cases import ARTICLE, DEFAULT_URL

# A careless converter would load or move something for each of these elements.
PAGE = ARTICLE.replace(
    "{body}",
    """<figure><img data-src="/lazy.jpg" data-srcset="/lazy-2x.jpg 2x" alt="Mud" width="640">
    <noscript><img src="/noscript.jpg" alt="Mud"></noscript><figcaption>Mud</figcaption></figure>
    <video preload="none" src="/film.mp4"></video><iframe data-src="/embed"></iframe>
    <details><summary>Method</summary><p>Count twice.</p></details>
    <p>It is <math><msup><mi>r</mi><mn>2</mn></msup></math>.<sup><a href="#fn1">1</a></sup></p>
    <pre><button>Copy</button><code>count()</code></pre>
    <table><tr><th>Site<th>Count<tr><td colspan="2">none</table>
    <ol class="footnotes"><li id="fn1">Roughly.</li></ol>""",
).replace("</head>", '<link rel="icon" href="data:,"></head>')
OBSERVE_CHANGES = """
getSelection().selectAllChildren(document.querySelector("article"));
window.changes = 0;
new MutationObserver(records => changes += records.length).observe(
    document, {subtree: true, childList: true, attributes: true, characterData: true});
window.state = () => JSON.stringify([
    changes, document.documentElement.outerHTML, String(getSelection()), scrollY, location.href,
    Object.getOwnPropertyNames(window).includes("CleanWebClipper")]);
state()"""
# Requests leave in order, so one that the engine caused would be seen before this one.
REQUEST_MARKER = """new Promise(done => {
    const image = new Image();
    image.onerror = () => done();
    image.src = "/marker.png";
})"""


@pytest.mark.parametrize("mode", ["article", "page", "selection", "element"])
def test_clip_changes_nothing_and_makes_no_request(mode, tab, clip_current_page):
    tab.navigate(PAGE, DEFAULT_URL, {"Content-Type": "text/html; charset=utf-8"})  # It may load.
    before = tab.evaluate_in_page(OBSERVE_CHANGES)

    result = clip_current_page(mode=mode, elements="article", explain=True)

    tab.evaluate_in_page(REQUEST_MARKER)
    assert "https://example.com/lazy" in result.markdown and "$r^{2}$" in result.markdown
    assert tab.evaluate_in_page("state()") == before
    assert tab.requests == ["https://example.com/marker.png"]
