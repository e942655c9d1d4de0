"""A closed shadow root is open only to an extension, so the engine's own tests cannot read one."""

import json

from tests.shadow_pages import CLOSED_ROOTS_HTML, assert_closed_roots_are_read
from tools.e2e.pages import PROSE, render_article, render_document

SHADOW_TEXT = "High water at the outer bank is twenty minutes later than the table says."


def test_closed_shadow_root_is_clipped(browser, site):
    card = f"""<tide-card style="display: block"><template shadowrootmode="closed">
    <p>{SHADOW_TEXT} <slot></slot></p></template>Slotted words.</tide-card>
    <div><template shadowrootmode="closed"><p>It ebbs sooner.</p></template></div><p>{PROSE}</p>"""
    browser.visit(site.add_article("closed", "Closed components", card))
    browser.press("alt+k")
    note = browser.wait_for_clipboard("Closed components")
    assert f"{SHADOW_TEXT} Slotted words.\n\nIt ebbs sooner." in note


def test_closed_root_of_each_kind_of_host_is_clipped(browser, site):
    body = f"<div id='hosts'>{CLOSED_ROOTS_HTML}</div><p>{PROSE}</p>"
    page = browser.visit(site.add_article("closed-hosts", "Closed hosts", body))
    page.select("article")  # A selection keeps the landmarks that an article leaves out.
    browser.press("alt+k")
    assert_closed_roots_are_read(browser.wait_for_clipboard("Closed hosts"))
    assert page.evaluate("""[...document.querySelectorAll("#hosts *")]
        .every(element => !element.shadowRoot && Object.keys(element).length == 0)""")


def test_closed_root_that_a_script_attaches_to_the_body_is_clipped(browser, server):
    article = json.dumps(render_article("Closed body", f"<p>{SHADOW_TEXT} <slot></slot></p>"))
    script = f"document.body.attachShadow({{mode: 'closed'}}).innerHTML = {article}"
    html = render_document("Closed body", f"Slotted words.<script>{script}</script>")
    browser.visit(server.add_page("/closed-body.html", html))
    browser.press("alt+k")
    assert f"{SHADOW_TEXT} Slotted words." in browser.wait_for_clipboard("Closed body")


def test_selection_in_a_closed_root_is_clipped(browser, site):
    script = f"""window.root = host.attachShadow({{mode: "closed"}});
    root.innerHTML = "<p>{SHADOW_TEXT}</p><p>It ebbs sooner.</p>" """
    body = f"<section id='host'></section><script>{script}</script>"
    page = browser.visit(site.add_article("closed-selection", "Closed selection", body))
    page.evaluate(
        "getSelection().selectAllChildren((window.wrappedJSObject ?? window).root.firstChild)"
    )
    browser.press("alt+k")
    note = browser.wait_for_clipboard(SHADOW_TEXT)
    assert PROSE not in note and "It ebbs sooner." not in note
