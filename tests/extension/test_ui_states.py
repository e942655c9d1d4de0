"""Every UI state is accessible, translated and free of overflow."""

import re

import pytest

from tests.extension.markers import chrome_only
from tools.bundle import ROOT
from tools.e2e.ui_states import visit_all_screens
from tools.locales import merge_messages

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text()
VIOLATIONS = """axe.run($("clean-web-clipper-ui") ?? document).then(({violations}) =>
  violations.flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`)))"""
UNTRANSLATED = """[...document.querySelectorAll("[data-text], [data-label]")]
  .filter((element) => !(element.dataset.text ? element.textContent : element.ariaLabel))
  .map((element) => element.outerHTML)"""
OVERFLOWING = """location.protocol != "chrome-extension:" ? [] :
  [...document.querySelectorAll("body, header, .bar, .buttons, button, #status > span")]
  .filter((element) => element.scrollWidth > element.clientWidth + 1
                 || element.scrollHeight > element.clientHeight + 1)
  .map((element) => element.id || element.className || element.localName)"""
PLURALS = ("_one", "_few", "_many", "_other")


def load_messages(language):
    return {key: entry["message"] for key, entry in merge_messages(language).items()}


@chrome_only
@pytest.mark.xdist_group("ui-states")  # It relaunches Chromium anyway, so any worker can run it.
@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("ru", "dark")])
def test_every_ui_state_is_accessible_translated_and_unclipped(
    install, stats_build_directory, server, language, scheme
):
    browser, failures = install(stats_build_directory, language), {}
    assert browser.page.evaluate("$('#yes').getBoundingClientRect().bottom < innerHeight - 16")
    for name, page_driver in visit_all_screens(browser, server):
        browser.emulate_color_scheme(page_driver, scheme)
        if not page_driver.evaluate("!!window.axe"):
            page_driver.evaluate_script(f"{AXE}; ''")
        failures[name] = [
            failure
            for check in (VIOLATIONS, UNTRANSLATED, OVERFLOWING)
            for failure in page_driver.evaluate(check)
        ]
    assert len(failures) > 20
    assert {
        name: state_failures for name, state_failures in failures.items() if state_failures
    } == {}


def test_russian_locale_has_every_message_with_the_same_placeholders():
    english, russian = load_messages("en"), load_messages("ru")
    for key, message in english.items():
        forms = [key.removesuffix("_other") + form for form in PLURALS]
        for form_key in forms if key.endswith("_other") else [key]:
            assert re.findall(r"\$\d", russian[form_key]) == re.findall(r"\$\d", message), form_key
    assert {key for key in russian if not key.endswith(PLURALS)} <= set(english)


def test_word_count_uses_russian_plural_forms(install, site):
    browser = install(language="ru")
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.click("#view-source")
    for count, words in [(1, "1 слово"), (2, "2 слова"), (5, "5 слов"), (1021, "1\xa0021 слово")]:
        popup.fill("#source", "да " * count)
        popup.wait_for_text("#status", f"Скопировано · {words} · ")
