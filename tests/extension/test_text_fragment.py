"""Links with a text fragment, as each browser follows them."""

from pathlib import Path

import pytest

from tools.bundle import bundle_entry
from tools.e2e.pages import PROSE, render_document

REFRAIN = "<p>" + "The tide comes in and the tide goes out. " * 3 + "</p>"
# Each section is taller than the viewport. Its selection is marked by [ and ].
SECTIONS = {
    "decoys": f"<p>{PROSE} THE CAFÉ IS CLOSED on Sundays.</p><p hidden>Only once</p>",
    "repeated": "<p>In winter [the cafe is closed] until noon.</p>",
    "syntax": "<p>A well-kn[own &amp; (odd), 100%&nbsp;<b>tr</b>ue\n  fa]ct.</p>",
    "blocks": f"<p>Then: [{PROSE}</p><ul><li>Curlew <img alt='' width=9> and<br>knot]</ul>",
    "cyrillic": "<p>Пока Земля делает оборот, [Луна уходит вперёд]. 潮が満ちる</p>",
    "spaceless": "<p>明日の朝は[潮が満ちる前に]干潟を歩く。</p>",
    "code": "<pre>def height(hours):\n    [moon  = cos(hours)\n    return moon]</pre>",
    "ambiguous": REFRAIN * 3 + REFRAIN.replace("comes in", "[comes in]", 1) + REFRAIN,
}
SELECT_MARKED = """(section) => {
  const range = new Range(), walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) for (const [mark, method] of [["[", "setStart"], ["]", "setEnd"]]) {
    const node = walker.currentNode, offset = node.data.indexOf(mark);
    if (offset >= 0) node.deleteData(offset, 1), range[method](node, offset);
  }
  return range;
}"""


def render_page(has_marks):
    html = "".join(
        f"<section id='{name}' style='margin-bottom: 150vh'>{body}</section>"
        for name, body in SECTIONS.items()
    )
    return render_document("Tides", html if has_marks else html.translate({91: "", 93: ""}))


@pytest.fixture(scope="session")
def probe_script(tmp_path_factory):
    target = tmp_path_factory.mktemp("fragment") / "probe.js"
    bundle_entry(Path(__file__).with_name("compiled") / "fragment_probe.py", target)
    return target.read_text()


def test_link_scrolls_to_its_passage_or_is_the_page_url(browser, server, probe_script):
    url = server.add_page("/tides.html", render_page(False))
    page = browser.visit(server.add_page("/marked.html", render_page(True)))
    links = page.evaluate(f"""(() => {{ {probe_script};
      const sections = [...document.querySelectorAll("section")].slice(1);
      const ranges = sections.map({SELECT_MARKED});
      return Object.fromEntries([
        ...sections.map(({{id}}, index) => [id, createTextFragmentUrl({url!r}, ranges[index])]),
        ["anchored", createTextFragmentUrl("{url}#part:~:text=old", ranges[0])],
        ["empty", createTextFragmentUrl({url!r}, new Range())]]);
    }})()""")
    assert links.pop("ambiguous") == links.pop("empty") == url
    assert links.pop("anchored") == links["repeated"].replace("#", "#part")
    assert links["syntax"] == (
        f"{url}#:~:text=known%20%26%20%28odd%29%2C%20100%25%C2%A0true%20fact"
    )
    for name, link in links.items():
        browser.visit(link).wait_until(f"""(({{top, bottom}}) => top >= 0 && bottom <= innerHeight)(
          $("#{name}").getBoundingClientRect())""")
