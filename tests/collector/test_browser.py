"""The form and the dashboard in Chromium."""

from urllib.parse import quote, urlencode

import pytest

from collector.compile_script import SCRIPT_PATH, compile_script
from tests.collector.harness import ROOT, TIMEOUT_SECONDS, TOKEN, create_event
from tools.browsers.chromium import open_chromium
from tools.browsers.processes import wait_until

FRAGMENT_FIELDS = {
    "url": "https://example.com/a%20b?q=c+d&id=7",
    "version": "1.2.0",
    "browser": "firefox",
    "mode": "article",
    "result": "no_article",
    "selectors": '+ h1 + p\n- div[class*="Promo_box__"]',
}
SUBMIT_BUTTON = "main [type=submit]"
AXE_SOURCE = (ROOT / "node_modules/axe-core/axe.min.js").read_text()


class PageDriver:
    """Under Selenium, since a process can hold only one Playwright and other tests may have it."""

    def __init__(self, driver):
        self.driver = driver
        driver.implicitly_wait(TIMEOUT_SECONDS)

    def find_element(self, selector):
        return self.driver.find_element("css selector", selector)

    def get_value(self, selector):
        return self.find_element(selector).get_property("value")

    def fill_field(self, selector, text):
        self.find_element(selector).clear()
        self.find_element(selector).send_keys(text)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def send_emulation_command(self, build_command, **parameters):
        self.driver.execute_cdp_cmd(f"Emulation.{build_command}", parameters)

    def wait_for_url(self, url):
        wait_until(lambda: self.driver.current_url == url, url)

    def find_accessibility_violations(self):
        wait_until(lambda: self.evaluate("document.readyState == 'complete'"), "the page to load")
        self.driver.execute_script(AXE_SOURCE)
        violations = []
        for scheme in ("light", "dark"):
            preference = {"name": "prefers-color-scheme", "value": scheme}
            self.send_emulation_command("setEmulatedMedia", features=[preference])
            results = self.evaluate("axe.run({preload: false}).then((result) => result.violations)")
            violations += [
                (scheme, violation["id"], violation["nodes"][0]["html"]) for violation in results
            ]
        return violations


@pytest.fixture(scope="module")
def driver():
    with open_chromium(None) as driver:
        yield driver


@pytest.fixture
def page(driver):
    driver.switch_to.new_window("tab")  # Emulation settings last as long as their tab.
    return PageDriver(driver)


def test_fragment_fills_the_form_and_is_sent_only_on_submit(collector, page):
    page.driver.get(f"{collector.url}/report?lang=ru#{urlencode(FRAGMENT_FIELDS, quote_via=quote)}")
    assert {name: page.get_value(f"[name={name}]") for name in FRAGMENT_FIELDS} == FRAGMENT_FIELDS
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert {url.rpartition("/")[0] for url in fetched} == {f"{collector.url}/static"}
    assert collector.execute_sql("SELECT * FROM reports") == []
    assert page.find_accessibility_violations() == []

    page.fill_field("[name=comment]", "Пропала таблица")
    page.find_element(SUBMIT_BUTTON).click()
    page.wait_for_url(f"{collector.url}/report/sent?lang=ru")
    assert page.find_element("h1").text == "Сообщение отправлено"
    assert page.find_accessibility_violations() == []
    page.driver.refresh()
    stored = collector.execute_sql(f"SELECT {', '.join(FRAGMENT_FIELDS)}, comment FROM reports")
    assert stored == [(*FRAGMENT_FIELDS.values(), "Пропала таблица")]


def test_served_script_equals_its_compiled_source(tmp_path):
    compile_script(output_path := tmp_path / SCRIPT_PATH.name)
    assert SCRIPT_PATH.read_text() == output_path.read_text(), (
        "Run python -m collector.compile_script"
    )


def test_form_works_without_javascript(collector, page):
    page.send_emulation_command("setScriptExecutionDisabled", value=True)
    page.driver.get(f"{collector.url}/report?lang=en#version=1.2.0")
    assert page.get_value("[name=version]") == ""
    page.fill_field("[name=url]", "example.com/post\n")
    page.wait_for_url(f"{collector.url}/report/sent?lang=en")
    assert collector.execute_sql("SELECT url FROM reports") == [("https://example.com/post",)]


def test_rejected_form_shows_the_submitted_values_and_not_the_fragment(collector, page):
    page.driver.get(f"{collector.url}/report?lang=en#{urlencode(FRAGMENT_FIELDS)}")
    page.fill_field("[name=url]", "file:///notes.html")
    page.find_element(SUBMIT_BUTTON).click()
    page.find_element("[role=alert]")
    assert page.find_accessibility_violations() == []
    assert page.get_value("[aria-invalid]") == "file:///notes.html"


def test_operator_signs_in_reads_the_dashboard_and_signs_out(collector, page):
    sign_out = "[action$='sign-out'] button"
    page.driver.get(collector.url)
    assert page.find_accessibility_violations() == []
    page.fill_field("[name=token]", TOKEN)
    page.find_element(SUBMIT_BUTTON).click()
    page.find_element(sign_out)
    assert page.find_accessibility_violations() == []
    assert "No reported pages" in page.find_element("main").text
    assert page.driver.current_url == f"{collector.url}/"

    collector.post_event(create_event())
    for _ in range(2):
        collector.post_report("https://example.com/" + "long" * 100, comment="No table")
    page.send_emulation_command(
        "setDeviceMetricsOverride", width=360, height=800, deviceScaleFactor=1, mobile=False
    )
    page.driver.refresh()
    assert page.find_element(".count").text == "2×"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.find_accessibility_violations() == []

    page.find_element(sign_out).click()
    assert page.get_value("[name=token]") == ""


def test_form_shows_cyrillic_urls_decoded_and_stores_them_encoded(collector, page):
    template = "https://example.com/wiki/{}%20a%2Fb/%E2%80%AE/%FF?q=%26"
    encoded_url = template.format(quote("Ёжик"))
    page.driver.get(f"{collector.url}/report?lang=ru#{urlencode({'url': encoded_url})}")
    assert page.get_value("[name=url]") == template.format("Ёжик")
    page.find_element(SUBMIT_BUTTON).click()
    page.wait_for_url(f"{collector.url}/report/sent?lang=ru")
    assert collector.execute_sql("SELECT url FROM reports") == [(encoded_url,)]
