"""User templates, from their import to the clipboard."""

import json
import time
from datetime import date
from urllib.parse import quote

from tests.extension.markers import chrome_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tests.templates.samples import create_property
from tools.e2e.pages import PROSE

GRAPH = [
    {"@type": "WebSite", "name": "Cook"},
    {"@type": "Recipe", "name": "Fish & *chips*", "recipeIngredient": ["Cod", "Salt"]},
]
RECIPE_MARKUP = f"""<script type="application/ld+json">{json.dumps({"@graph": GRAPH})}</script>
<meta name="description" content="Crisp"><meta property="og:site_name" content="Cook">
<p class="tip">Serve <b>hot</b> with <a href="/peas">peas</a><sup>1</sup></p>"""
RECIPE_FILE = {
    "name": "Recipe",
    "noteNameFormat": "{{schema:@Recipe:name}}",
    "triggers": ["schema:@Recipe"],
    "properties": [create_property("items", "{{schema:recipeIngredient[*]}}", "multitext")],
    "noteContentFormat": """# {{schema:@Recipe:name}}{{"a summary"}}
{{site}}, {{meta:name:description}}, {{selector:.tip a?href}}
{{selectorHtml:.tip|remove_html:"sup"|markdown}}
{{contentHtml|markdown|slice:0,20}}""",
}
RUNAWAY_PATTERN = "/(.*)*(.*)*#/"


def paste_template(page, text):
    page.fill("#import-text", text)
    page.click("#import-pasted")


def choose_files(page, selector, files):
    """No driver can fill Firefox's file dialog, so give the input its files directly."""
    page.evaluate(f"""(() => {{
      const transfer = new DataTransfer(), input = $({json.dumps(selector)});
      for (const [name, text] of Object.entries({json.dumps(files)}))
        transfer.items.add(new File([text], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    }})()""")


def test_imported_template_is_triggered_and_reads_the_page_from_a_shortcut(browser, site):
    page = browser.visit("/pages/options.html")
    page.click("#template-import")
    choose_files(page, "#import-files-input", {"a.json": '{\n"name": "A"\n"path": ""}'})
    page.wait_for_text("#import-results", "File, line 3: this is not valid JSON.")
    paste_template(page, json.dumps(RECIPE_FILE))
    assert "line 1: AI prompts" in page.wait_for_text("#import-results", "Imported “Recipe”")
    page.click("#template-export")
    exported = json.loads(browser.wait_for_file("Recipe-clipper.json"))
    assert exported.items() >= RECIPE_FILE.items()
    browser.visit(site.add_article("recipe", "Supper", RECIPE_MARKUP))
    browser.stop_background()
    browser.press("alt+k")
    assert browser.wait_for_clipboard("Cod") == (
        '---\nitems:\n  - "Cod"\n  - "Salt"\n---\n\n# Fish & \\*chips\\*\nCook, Crisp, /peas\n'
        f"Serve **hot** with [peas]({site.server.origin}/peas)\n{PROSE[:20].rstrip()}\n"
    )
    browser.visit(site.article_url)
    browser.press("alt+k")
    assert browser.wait_for_clipboard(TITLE) == site.note


def test_highlights_link_to_their_passages(browser, site):
    body = """{% for item in highlights|fragment_link %}
{{item.timestamp|date:"YYYY"}}: {{item.text}}
{% endfor %}
{{contentHtml|strip_tags|length}} {{language}}"""
    browser.store_templates({"body": body})
    page = browser.visit(site.article_url)
    browser.press("alt+l")
    page.wait_until("$('.backdrop')")
    page.shift_click("#knot")
    page.shift_click("#curlew")
    browser.press("Return")
    browser.wait_for_popup()
    texts = ["Curlew on the outer bank", "Knot along the tideline"]
    assert browser.wait_for_clipboard("Knot").splitlines() == [
        *(
            f"{date.today().year}: {text} [link]({site.article_url}#:~:text={quote(text)})"
            for text in texts
        ),
        f"{len(''.join(texts))} en",
    ]


def test_runaway_pattern_ends_quickly_and_leaves_the_clipboard(browser, site):
    browser.store_templates({"body": f'{{{{content|replace:"{RUNAWAY_PATTERN}":""}}}}'})
    page = browser.visit(site.article_url)
    started = time.monotonic()
    browser.press("alt+k")
    assert "Template: this took too long." in page.wait_for_text(".toast .message", "template")
    assert time.monotonic() - started < 8
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


@chrome_only
def test_runaway_trigger_is_named(browser, site):
    browser.store_templates({}, {"triggers": [RUNAWAY_PATTERN]})
    browser.visit(site.article_url)
    browser.open_popup().wait_for_text("#error-detail", "Triggers: this took too long.")


def test_popup_switches_templates_and_only_content_needs_an_article(browser, site):
    browser.store_templates(
        {},
        {"name": "Broken", "path": "{{selector:p[}}", "triggers": ["/feed\\.html$/"]},
        {"name": "Bookmark", "body": "See {{url}}"},
    )
    browser.visit(site.feed_url)
    popup = browser.open_popup()
    popup.wait_for_text("#error-detail", "Folder, line 1")
    popup.evaluate("$('#template').focus()")
    browser.press("Up")
    popup.wait_for_text("#error-title", "No article")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    browser.press("End")
    assert browser.wait_for_clipboard("See") == f"See {site.feed_url}\n"


def test_edited_title_name_and_tags_reach_the_file(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    assert popup.get_text("#template") == ""
    popup.click("#view-source")
    note = site.note.replace(TITLE, "Mud", 1)
    popup.fill("#source", note)
    popup.click("#save")
    assert browser.wait_for_file("Mud.md") == note.encode()
    popup.click("#show-details")
    popup.fill("#note-tags", "#birds, 2026")
    popup.fill("#note-name", "Own: name")
    tagged = note.replace("\n---\n", '\ntags:\n  - "birds"\n  - "_2026"\n---\n')
    assert browser.wait_for_clipboard("birds") == tagged
    browser.close_popup()
    browser.open_popup().click("#save")
    assert browser.wait_for_file("Own name.md") == tagged.encode()


@chrome_only
def test_default_clip_loads_no_renderer(browser, site, build_directory):
    scripts = (build_directory / "chrome").glob("*.js")
    with_knap = [script.name for script in scripts if "maxOperations" in script.read_text()]
    assert set(with_knap) <= {"template_worker.js", "page_reader.js"} and with_knap
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.evaluate("(window.Worker = function () { throw new Error(); }, true)")
    popup.click("#links")
    assert "](https://example.com/tides)" not in browser.wait_for_clipboard("The tide table")
    has_reader = """chrome.tabs.query({active: true}).then(([tab]) =>
      chrome.scripting.executeScript(
      {target: {tabId: tab.id}, func: () => "CleanWebClipperReader" in globalThis}))"""
    assert popup.evaluate(has_reader)[0]["result"] is False


def test_settings_of_format_1_apply_and_are_migrated_by_the_first_write(browser, site):
    stored = {"format": 1, "template": "By {{author}}\n\n{{content}}", "links": False}
    browser.store_settings(stored | {"file_name": "{{published}} {{title}}"})
    browser.visit(site.article_url)
    popup = browser.open_popup()
    note = browser.wait_for_clipboard("The tide table")
    assert note.startswith(f"By Survey Team\n\n{PROSE}")
    popup.click("#view-source")
    popup.wait_until("chrome.storage.local.get().then((all) => all.format == 2 && !all.template)")
    browser.close_popup()
    browser.press("alt+j")
    assert browser.wait_for_file(f"2026-03-14 {TITLE}.md") == note.encode()


@chrome_only
def test_templates_are_duplicated_ordered_and_deleted(browser):
    page = browser.visit("/pages/options.html")
    get_names = "chrome.storage.local.get().then((all) => all.templates.map(({name}) => name))"
    page.wait_for_text("#sample", "source:")
    page.click("#template-new")
    page.wait_until("document.activeElement.id == 'template-name'")
    browser.type_text("Mine")
    page.click("#add-property")
    browser.type_text("read\tC\tyes")
    page.wait_for_text("#sample", "read: true")
    page.click("#template-up")
    page.wait_for_text("#template-list", "Mine (default)")
    assert page.evaluate(get_names) == ["Mine", ""]
    page.click("#template-delete")
    page.wait_until("!$('#undo').hidden")
    assert page.evaluate(get_names) == [""]
    page.click("#undo")
    page.wait_for_text("#sample", "read: true")
    page.click("#template-delete")
    page.wait_until("!$('#undo').hidden")
    browser.store_templates({"name": "Imported"})  # Undo would discard this change.
    page.wait_for_text("#template-list", "Imported")
    assert page.evaluate("$('#undo').hidden")


@chrome_only
def test_backup_restores_settings_templates_and_site_rules(browser):
    rule = {"host": "example.com", "include_selectors": ["aside"], "exclude_selectors": []}
    browser.store_templates({"name": "Mine"})
    browser.store_settings({"vault": "Work", "statistics": True, "site_rules": [rule]})
    page = browser.visit("/pages/options.html")
    get_stored = "chrome.storage.local.get(['templates', 'vault', 'site_rules', 'statistics'])"
    expected = page.evaluate(get_stored)
    del expected["statistics"]
    page.click("#backup-export")
    backup = json.loads(browser.wait_for_file("clean-web-clipper-settings.json"))
    browser.reset()
    for changes, message in [
        ({"format": 3}, "newer version"),
        ({"settings": {"templates": [{}]}}, "“templates” is not valid"),
        ({}, "were imported"),
    ]:
        assert page.evaluate(get_stored) == {}
        choose_files(page, "#backup-import-input", {"a.json": json.dumps(backup | changes)})
        page.wait_for_text("#backup-message", message)
    assert page.evaluate(get_stored) == expected
    choose_files(page, "#backup-import-input", {"a.json": json.dumps(backup | {"format": 3})})
    page.wait_for_text("#backup-message", "newer version")
    page.click("#backup-undo")  # A failed import leaves the previous one undoable.
    page.wait_until(f"{get_stored}.then((stored) => !stored.vault && !stored.site_rules.length)")
