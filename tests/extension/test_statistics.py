"""The built extension against the real collector, through a relay that records every request."""

import json
import shutil
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from tests.collector.harness import TOKEN, Collector
from tests.extension.markers import chrome_only
from tests.extension.site import CLIPBOARD_SENTINEL, TITLE
from tools.browsers.processes import wait_until
from tools.bundle import ROOT
from tools.e2e.browser_driver import ALL_SITES
from tools.e2e.pages import PDF
from tools.e2e.ui_states import STATS_URL

VERSION = json.loads((ROOT / "manifest.json").read_text())["version"]
STANDARD_HEADERS = set(
    """accept accept-encoding accept-language connection content-length content-type host origin
    priority sec-ch-ua sec-ch-ua-mobile sec-ch-ua-platform sec-fetch-dest sec-fetch-mode
    sec-fetch-site sec-fetch-storage-access user-agent""".split()
)


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append((self.path, self.headers, body))
        self.server.is_responding.wait()
        with closing(self.connection):
            try:
                response = self.server.collector.request(
                    self.command, self.path, body, self.headers
                )
            except OSError:
                return
            self.send_response_only(response.status)
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.text.encode())

    do_GET = do_OPTIONS = do_POST


@pytest.fixture(scope="module")
def relay_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        relay.is_responding = Event()
        relay.origin = f"http://127.0.0.1:{relay.server_port}"
        Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def relay(relay_server, tmp_path):
    relay_server.received, relay_server.collector = [], Collector(tmp_path, TOKEN)
    relay_server.collector.start()
    relay_server.is_responding.set()
    yield relay_server
    relay_server.is_responding.set()
    relay_server.collector.kill()


@pytest.fixture(scope="module")
def relay_build_directory(stats_build_directory, relay_server, tmp_path_factory):
    """A copy of the statistics build with the relay's origin in place of STATS_URL."""
    directory = shutil.copytree(stats_build_directory, tmp_path_factory.mktemp("relay") / "build")
    for script in directory.glob("*/*.js"):
        script.write_text(script.read_text().replace(STATS_URL, relay_server.origin))
    return directory


@pytest.fixture
def browser(install, relay_build_directory, relay):
    return install(relay_build_directory)


def set_consent(browser, is_granted):
    page = browser.visit("/pages/options.html")
    page.wait_until("!$('#statistics').hidden")
    if page.evaluate("$('#statistics-switch').checked") != is_granted:
        page.click("#statistics-switch")
        if is_granted and browser.name == "firefox":
            browser.answer_prompt(True)
    consent = {
        "chrome": "(await chrome.storage.local.get()).statistics",
        "firefox": "(await chrome.permissions.getAll()).data_collection.length",
    }[browser.name]
    page.wait_until(f"!!{consent} == {json.dumps(is_granted)}")


def clip_by_shortcut(browser, site):
    browser.display.set_clipboard(CLIPBOARD_SENTINEL)
    browser.press("alt+k")
    assert browser.wait_for_clipboard(TITLE) == site.note
    browser.page.wait_until("$('.toast')")


class ExpectedEvents:
    """Compares the received events with the expected ones."""

    def __init__(self, browser, relay):
        self.browser, self.relay, self.expected = browser, relay, []

    def add(self, name, **props):
        props = {"version": VERSION, "browser": self.browser.name, **props}
        constants = {"domain": "clean-web-clipper", "url": "app://localhost/"}
        self.expected.append({"name": name, **constants, "props": props})

    def assert_received(self):
        wait_until(
            lambda: self.relay.collector.get_event_count() >= len(self.expected), "the events"
        )
        sent = [json.loads(body) for path, _, body in self.relay.received if path == "/api/event"]
        assert sorted(sent, key=str) == sorted(self.expected, key=str)


def test_only_the_documented_fields_are_sent_and_only_with_consent(browser, relay, site):
    events = ExpectedEvents(browser, relay)
    if browser.name == "chrome":
        browser.page.wait_for_text("#statistics", "the server sees your IP address and User-Agent")
        get_appearance = "((e) => [e.className, e.offsetWidth, e.offsetHeight])($('{}'))"
        assert browser.page.evaluate(get_appearance.format("#yes")) == browser.page.evaluate(
            get_appearance.format("#no")
        )
    browser.visit(site.server.add_page("/cookie.html", "", {"Set-Cookie": "visitor=42"}))
    browser.visit(site.article_url)
    clip_by_shortcut(browser, site)
    assert relay.received == []

    if browser.name == "chrome":
        browser.visit("/pages/welcome.html").click("#no")
        browser.page.wait_for_text("#answer", "Nothing will be sent")
        browser.visit(site.article_url)
        clip_by_shortcut(browser, site)
        browser.visit("/pages/welcome.html").click("#yes")
        browser.page.wait_for_text("#answer", "Thank you")
    else:
        set_consent(browser, True)
    browser.visit(site.article_url)
    popup = browser.open_popup()
    popup.click("#links")
    browser.wait_for_clipboard("The tide table")
    popup.click("#links")
    browser.wait_for_clipboard("[tide table]")
    popup.click("#save")
    popup.wait_for_text("#status", ".md")
    popup.click("#obsidian")
    events.add("clip", trigger="popup", mode="article", result="ok")
    events.add("export", to="file")
    events.add("export", to="obsidian")
    events.assert_received()
    browser.close_popup()

    browser.visit(site.article_url)
    browser.press("alt+j")
    events.add("clip", trigger="shortcut", mode="article", result="ok")
    events.add("export", to="file")
    events.assert_received()
    browser.visit(site.server.add_page("/paper.pdf", PDF))
    browser.open_popup()
    events.add("clip", trigger="popup", mode="article", result="protected")
    events.assert_received()
    browser.close_popup()

    browser.visit(site.feed_url)
    browser.clip_by_menu("h1")
    browser.page.click(".anyway")
    events.add("clip", trigger="menu", mode="article", result="no_article")
    events.add("rescue", action="anyway")
    events.add("clip", trigger="menu", mode="article", result="ok")
    events.assert_received()
    browser.open_popup().click("#recovery-report")
    browser.popup.click("#report-back")
    browser.popup.click("#recovery-pick")
    browser.page.wait_until("$('.backdrop')")
    browser.page.click("li")
    browser.wait_for_popup()
    events.add("clip", trigger="popup", mode="article", result="no_article")
    events.add("rescue", action="pick")
    events.add("clip", trigger="popup", mode="element", result="ok")
    events.assert_received()
    browser.close_popup()

    browser.grant_permissions(ALL_SITES)  # Access to the server's host must add no header.
    browser.visit(site.article_url)
    browser.open_tab(site.feed_url)
    browser.open_tabs_page()
    # A suspended tab is not read, so it gives no event.
    browser.page.evaluate("chrome.tabs.query({index: 0}).then(([{id}]) => chrome.tabs.discard(id))")
    browser.page.wait_for_text("#rows", "Asleep")
    browser.page.click("#copy")
    browser.page.wait_for_text("#summary", "No tab could be clipped")
    browser.page.click("#rows li:nth-child(2) button")
    events.add("clip", trigger="popup", mode="article", result="no_article")
    events.add("clip", trigger="tabs", mode="article", result="no_article")
    events.add("rescue", action="anyway")
    events.add("clip", trigger="tabs", mode="article", result="ok")
    events.assert_received()

    set_consent(browser, False)
    browser.visit(site.article_url)
    clip_by_shortcut(browser, site)
    set_consent(browser, True)
    browser.visit(site.article_url).select("#lead")
    browser.press("alt+k")
    events.add("clip", trigger="shortcut", mode="selection", result="ok")
    events.assert_received()

    for path, headers, _ in relay.received:
        assert path == "/api/event"
        assert {name.lower() for name in headers} <= STANDARD_HEADERS
        # An extension's id is the same for all users in Chrome, but not in Firefox.
        assert headers["Origin"] in (None, "null", browser.name == "chrome" and browser.origin)
        assert str(site.server.server_port) not in str(headers)


def test_report_reaches_the_dashboard_only_after_submission(browser, relay, site):
    browser.visit(f"{site.feed_url}?page=2&q=a%20b")
    popup = browser.open_popup()
    popup.click("#recovery-report")
    popup.wait_until("!$('#report').hidden")
    assert relay.received == []
    popup.click("#report-send")
    browser.switch_to_tab(f"{relay.origin}/report?lang=en#")
    browser.page.wait_until("$('#url')?.value")
    fields = browser.page.evaluate("Object.fromEntries([...new FormData($('form'))])")
    assert fields == {
        "url": f"{site.feed_url}?page=2&q=a%20b",
        "version": VERSION,
        "browser": browser.name,
        "mode": "article",
        "result": "no_article",
        "selectors": "",
        "comment": "",
    }
    assert "feed.html" not in str(
        [(path, str(headers), body) for path, headers, body in relay.received]
    )
    browser.page.click("form [type=submit]")
    wait_until(
        lambda: site.feed_url in relay.collector.get_dashboard().text, "the report to be listed"
    )


def test_private_window_sends_no_event_and_collector_failure_affects_no_clip(browser, relay, site):
    events = ExpectedEvents(browser, relay)
    set_consent(browser, True)
    # Allowing private windows reloads the extension and closes its pages.
    browser.visit(site.feed_url)
    browser.open_private_window(site.article_url)
    clip_by_shortcut(browser, site)
    browser.open_popup().click("#save")
    if browser.name == "chrome":
        browser.answer_save_dialog(True)
    assert browser.wait_for_file(f"{TITLE}.md") == site.note.encode()
    browser.close_popup()
    browser.close_private_window()
    browser.visit(site.feed_url)
    browser.press("alt+k")  # Whatever the private window sent has arrived before this event.
    events.add("clip", trigger="shortcut", mode="article", result="no_article")
    events.assert_received()

    relay.is_responding.clear()
    browser.visit(site.article_url)
    clip_by_shortcut(browser, site)
    assert browser.open_popup().get_text("#status").startswith("Copied")
    browser.close_popup()
    wait_until(lambda: len(relay.received) == 3, "two events that get no response")
    relay.collector.kill()
    relay.is_responding.set()
    browser.visit(site.article_url)
    clip_by_shortcut(browser, site)


@chrome_only
def test_report_from_a_private_window_opens_in_that_window(browser, relay, site):
    browser.visit(site.article_url)
    browser.open_private_window(site.feed_url)
    popup = browser.open_popup()
    popup.click("#recovery-report")
    # The popup closes when the tab opens, so the spy stores its argument.
    popup.evaluate("""((createTab) => chrome.tabs.create = async ({url, windowId}) => {
      await chrome.storage.session.set({report_window_id: windowId ?? null});
      return createTab({url, windowId});
    })(chrome.tabs.create.bind(chrome.tabs))""")
    popup.click("#report-send")
    browser.switch_to_tab(f"{relay.origin}/report")
    stored = browser.background.evaluate("chrome.storage.session.get('report_window_id')")
    tabs = browser.background.evaluate("chrome.tabs.query({})")
    private_tab_ids = [tab["id"] for tab in tabs if tab["incognito"]]
    browser.background.evaluate(f"chrome.tabs.remove({private_tab_ids})")
    browser.switch_to_tab("/pages/options.html")
    assert [tab["windowId"] for tab in tabs if tab["incognito"]] == [stored["report_window_id"]] * 2


def test_rescue_event_is_sent_only_when_the_report_form_is_opened(browser, relay, site):
    events = ExpectedEvents(browser, relay)
    set_consent(browser, True)
    browser.visit(site.feed_url)
    popup = browser.open_popup()
    popup.click("#recovery-report")
    popup.click("#report-back")
    popup.click("#mode-page")  # Any event from opening the panel arrives before this one.
    events.add("clip", trigger="popup", mode="article", result="no_article")
    events.add("clip", trigger="popup", mode="page", result="ok")
    events.assert_received()
    popup.click("#mode-article")
    popup.click("#recovery-report")
    popup.click("#report-send")
    events.add("clip", trigger="popup", mode="article", result="no_article")
    events.add("rescue", action="report")
    events.assert_received()


@chrome_only
def test_open_welcome_page_shows_consent_given_elsewhere(browser):
    page = browser.page
    page.wait_for_text("#statistics", "Yes")
    page.click("#no")
    page.wait_for_text("#answer", "Nothing will be sent")
    browser.store_settings({"statistics": True})
    page.wait_for_text("#answer", "Thank you")


@chrome_only
def test_open_options_page_shows_consent_given_elsewhere(browser):
    page = browser.visit("/pages/options.html")
    page.wait_until("!$('#statistics').hidden")
    browser.store_settings({"statistics": True})
    page.wait_until("$('#statistics-switch').checked")
