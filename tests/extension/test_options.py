"""The options and welcome pages."""

import json
from datetime import date

import pytest

from tests.extension.keyboard import find_controls_missed_by_tab
from tests.extension.site import BODY, TITLE

GET_STORED = "chrome.storage.local.get(null)"
INVALID_VALUES = [
    ("template-body", "# {{titel}}", "“titel” is not a variable. Did you mean “title”?"),
    ("template-body", "\n# {{title}\n{{content}}", "Body, line 1: the closing }} is missing"),
    ("template-body", "---\ntitle: {{title}}\n{{content}}", "closing line of three dashes"),
    ("template-body", "---\n{{title}}\n---\n{{content}}", "must read “key: value”"),
    ("template-body", "---\ntags:web\n---\n{{content}}", "YAML: tags:web"),
    ("template-body", "---\na: 1\na: 2\n---\n{{content}}", "YAML: a: 2"),
    ("template-body", "{{content}}" + "x" * 10_000, "longer than 10,000"),
    ("template-body", "---\ntags: [#a, #b]\n---\n{{content}}", "not valid YAML: tags: [#a, #b]"),
    (
        "template-body",
        "---\na: {{title}}\nb: read: later\n---\n{{content}}",
        "YAML: b: read: later",
    ),
    ("template-body", "---\n- {{title}}\n---\n{{content}}", "not valid YAML"),
    ("template-note_name", "{{title|lowr}}", "“lowr” is not a filter. Did you mean “lower”?"),
    ("template-path", "../{{domain}}", "not a full path"),
    ("template-triggers", "/(/", "not a valid regular expression"),
    ("folder", "C:\\Users\\me\\Notes", "not a full path"),
    ("folder", "../Notes", "not a full path"),
    ("vault_folder", "{{domain}}", "cannot hold fields"),
    ("vault", "/home/me/Notes", "not its path"),
]


def open_options(browser):
    page = browser.visit("/pages/options.html")
    page.wait_until("$('#sample').textContent")
    return page


def test_installation_grants_no_host_permission_and_registers_no_content_script(
    browser_session, build_directory
):
    browser_session.install(build_directory)
    page = browser_session.page
    granted = page.evaluate("chrome.permissions.getAll()")
    expected = {"activeTab", "scripting", "storage", "contextMenus", "clipboardWrite"}
    extra = {"offscreen"} if browser_session.name == "chrome" else set()
    assert (set(granted["permissions"]), granted["origins"]) == (expected | extra, [])
    assert not page.evaluate("chrome.runtime.getManifest().content_scripts")
    assert page.evaluate("chrome.scripting.getRegisteredContentScripts()") == []


def test_welcome_page_lists_assigned_shortcuts_and_hides_consent_without_stats_url(browser):
    page = browser.visit("/pages/welcome.html")
    page.wait_until("$('#shortcuts dd')")
    keys = page.evaluate(
        "[...document.querySelectorAll('dd')].map((element) => element.textContent)"
    )
    assert keys == ["Alt+M", "Alt+K", "Alt+J", "Alt+L", "No key"]
    assert page.get_text("#statistics") == ""
    assert open_options(browser).get_text("#statistics") == ""
    assert page.wait_for_text("#shortcuts", "Copy as quotation").count("No key") == 4


def test_popup_opens_options_and_options_opens_shortcut_settings(browser, site):
    browser.visit(site.article_url)
    browser.open_popup().click("#options")
    browser.switch_to_tab("/pages/options.html")
    browser.close_popup()
    browser.page.wait_until("$('#sample').textContent")
    browser.page.click("#change-shortcuts")
    url = {"chrome": "chrome://extensions/shortcuts", "firefox": "about:addons"}[browser.name]
    browser.switch_to_tab(url)
    assert browser.page.evaluate("document.URL") == url


@pytest.mark.parametrize("name", ["options", "welcome"])
def test_tab_key_focuses_every_control(browser, name):
    page = browser.visit(f"/pages/{name}.html")
    page.wait_until("$('#shortcuts dd')")
    assert find_controls_missed_by_tab(browser) == []


def test_template_applies_to_the_sample_and_to_notes_until_reset(browser, site):
    browser.store_templates({"id": "default"})
    page = open_options(browser)
    template = (
        '\n---\nname: "{{ title }}"\ntags: [web, {{domain}}]\nday: {{created}}\n---\n{{content}}'
    )
    page.fill("#template-body", template)
    page.wait_for_text("#sample", 'tags: ["web", "example-com"]')
    assert page.evaluate(GET_STORED)["templates"][0]["body"] == template.strip()
    browser.visit(site.article_url)
    browser.press("alt+k")
    front_matter = f'---\nname: "{TITLE}"\ntags: ["web", "127-0-0-1"]\nday: {date.today()}\n---\n'
    assert browser.wait_for_clipboard(TITLE) == front_matter + BODY.split("\n\n", 1)[1]
    open_options(browser).click("#reset")
    page.wait_for_text("#sample", "source:")
    browser.visit(site.article_url)
    browser.press("alt+k")
    assert browser.wait_for_clipboard("source:") == site.note


def test_invalid_value_is_rejected_with_its_cause(browser):
    browser.store_templates({})
    page = open_options(browser)
    stored = page.evaluate(GET_STORED)
    for name, value, cause in INVALID_VALUES:
        previous_value = page.evaluate(f"$('#{name}').value")
        page.fill(f"#{name}", value)
        assert page.wait_for_text(f"#{name}-message", cause).startswith("Not saved.")
        page.evaluate(f"$('#{name}').value = {json.dumps(previous_value)}")
    assert page.evaluate(GET_STORED) == stored


def test_each_invalid_stored_setting_falls_back_to_its_default(browser, site):
    invalid = {"silent": "no", "view": "3d", "templates": [None, {"body": 1}], "folder": 7}
    browser.store_settings(
        {"format": 99, "unknown": [1], "front_matter": False, "vault": "Kept", **invalid}
    )
    page = open_options(browser)
    assert page.evaluate("[$('#vault').value, $('#folder').value]") == ["Kept", ""]
    browser.visit(site.article_url)
    assert browser.open_popup().get_text("#preview h1") == TITLE
    assert browser.wait_for_clipboard(TITLE) == BODY


def test_value_typed_key_by_key_and_rejected_changes_nothing(browser):
    browser.store_templates({"note_name": "{{domain}}"})
    page = open_options(browser)
    stored = page.evaluate(GET_STORED)
    for name, keys, text in [
        ("template-note_name", "ctrl+a", "On {{day}} {{title}}"),
        ("template-body", "ctrl+End", " {{day}}"),
        ("folder", "ctrl+a", "C:/Notes"),
        ("vault", "ctrl+a", "home/Notes"),
    ]:
        page.click(f"#{name}")
        browser.press(keys)
        browser.type_text(text)
        page.wait_until(f"$('#{name}').value.endsWith({json.dumps(text)})")
        page.wait_for_text(f"#{name}-message", "Not saved.")
        assert page.evaluate(GET_STORED) == stored


def test_reset_can_be_undone(browser):
    template = "Mine\n\n{{content}}"
    browser.store_templates({"id": "default", "body": template})
    page = open_options(browser)
    page.click("#reset")
    page.wait_for_text("#sample", "source:")
    page.click("#undo")
    page.wait_for_text("#sample", "Mine")
    assert (
        page.evaluate(GET_STORED)["templates"][0]["body"]
        == page.evaluate("$('#template-body').value")
        == template
    )


def test_open_options_page_shows_values_changed_elsewhere(browser):
    page = open_options(browser)
    page.click("#vault")
    browser.store_settings({"vault": "Work"})
    browser.store_templates({"note_name": "{{domain}}"})
    page.wait_for_text("#sample-path", "Downloads/example.com.md")
    assert page.evaluate("[$('#vault').value, $('#template-note_name').value]") == [
        "Work",
        "{{domain}}",
    ]


def test_directory_is_kept_as_typed_or_its_change_is_shown(browser):
    page = open_options(browser)
    page.fill("#vault_folder", "[Inbox]/C# notes")
    assert page.wait_for_text("#vault_folder-message", "Saved") == "Saved"
    page.fill("#vault_folder", "Inbox/What next?")
    page.wait_for_text("#vault_folder-message", "Saved as “Inbox/What next”")


def test_stored_template_that_is_not_yaml_still_loads_with_a_warning(browser, site):
    template = "---\nnote: read: later\n---\n{{content}}"
    browser.store_settings({"format": 1, "template": template})
    page = open_options(browser)
    assert page.evaluate("$('#template-body').value") == template
    assert page.get_text("#template-body-message").startswith("The front matter is not valid YAML")
    browser.visit(site.article_url)
    browser.press("alt+k")
    assert browser.wait_for_clipboard("Curlew").startswith("---\nnote: read: later\n---\n")


def test_build_without_stats_url_declares_no_data_collection(
    build_directory, stats_build_directory
):
    def get_declaration(directory):
        manifest = json.loads((directory / "firefox" / "manifest.json").read_text())
        return manifest["browser_specific_settings"]["gecko"]["data_collection_permissions"]

    assert get_declaration(build_directory) == {"required": ["none"]}
    assert get_declaration(stats_build_directory)["optional"] == ["technicalAndInteraction"]
