"""The tabs page."""

import json
import re

from py_src.text.tokens import estimate_tokens
from tests.extension.keyboard import find_controls_missed_by_tab
from tests.extension.markers import chrome_only
from tests.extension.site import BODY, CLIPBOARD_SENTINEL, TITLE, WORD_COUNT
from tools.e2e.browser_driver import ALL_SITES, DOWNLOADS
from tools.e2e.pages import PROSE

GET_STATUSES = "[...document.querySelectorAll('.result')].map((result) => result.textContent)"
GET_STATUS_HEADS = f"{GET_STATUSES}.map((status) => status.split(' · ')[0])"
GET_CHECKED = "[...document.querySelectorAll('#rows input')].map((box) => box.checked)"
GET_TITLES = "[...document.querySelectorAll('.title')].map((title) => title.textContent).join()"
WATCH_SUMMARY = """new MutationObserver((changes) => {
  const texts = changes.flatMap((change) => [...change.addedNodes].map((node) => node.data));
  const {dataset} = document.body;
  dataset.steps = JSON.stringify([...JSON.parse(dataset.steps ?? "[]"), ...texts]);
}).observe($("#summary"), {childList: true})"""


def open_tabs(browser, first, *others):
    browser.grant_permissions(ALL_SITES)
    browser.visit(first)
    for url in others:
        browser.open_tab(url)
    return browser.open_tabs_page()


def add_footnote_page(site, name):
    body = f"""<p>The {name} count was repeated the next morning.<sup><a href="#fn1"
      role="doc-noteref">1</a></sup></p><pre><code>digits = "[^1]"</code></pre>
      <section role="doc-endnotes"><ol><li id="fn1">Seen by {name}.</li></ol></section>"""
    return site.add_article(name, name, body)


def test_host_permission_is_requested_once_and_can_be_declined_or_revoked(install, site):
    browser = install()
    browser.visit(site.article_url)
    page = browser.open_tabs_page()
    assert not page.evaluate("chrome.permissions.contains({origins: ['<all_urls>']})")
    browser.press("Return")
    browser.answer_prompt(False)
    page.wait_for_text("#declined", "Access was not given.")
    page.click("#allow")
    browser.answer_prompt(True)
    page.wait_until("$('#rows li') && document.hasFocus()")
    browser.visit(site.article_url)
    assert browser.open_tabs_page().get_text("#rows").startswith(TITLE)
    browser.visit("/pages/options.html").click("#revoke")
    page.wait_for_text("#access-state", "only the tab in which you call it")
    browser.visit(site.article_url)
    assert browser.open_tabs_page().get_text("#allow") == "Allow access"


def test_copy_as_one_joins_in_tab_order_and_skips_failed_tabs(browser, site):
    internal_url = {"chrome": "chrome://version", "firefox": "about:support"}[browser.name]
    marsh = site.add_article("marsh", "Marsh")
    page = open_tabs(browser, site.article_url, site.feed_url, internal_url, marsh)
    assert page.evaluate(GET_CHECKED) == [True] * 4
    browser.press("Return")
    page.wait_for_text("#summary", "Copied 2 of 4")
    first = BODY.replace("\n\n", f"\n\nSource: <{site.article_url}>\n\n", 1)
    second = f"# Marsh\n\nSource: <{marsh}>\n\n{PROSE}\n"
    assert page.evaluate(GET_STATUSES) == [
        f"✓ {WORD_COUNT} words · ≈ {estimate_tokens(first)} tokens",
        "No article",
        "Protected",
        f"✓ 28 words · ≈ {estimate_tokens(second)} tokens",
    ]
    assert browser.wait_for_clipboard(TITLE) == f"{first}\n---\n\n{second}"
    assert find_controls_missed_by_tab(browser) == []
    page.click("#rows li:nth-child(2) button")
    page.wait_for_text("#summary", "Copied 3 of 4")
    note = browser.wait_for_clipboard("Story 0")
    assert note.index(TITLE) < note.index("Story 0") < note.index("# Marsh")


def test_progress_is_shown_and_a_closed_tab_is_skipped(browser, site):
    page = open_tabs(
        browser,
        site.add_article("gone", "Gone"),
        site.article_url,
        site.add_article("marsh", "Marsh"),
    )
    page.evaluate("""chrome.tabs.query({index: 0}).then(([tab]) =>
      addEventListener("click", () => chrome.tabs.remove(tab.id), {capture: true, once: true}))""")
    page.evaluate(WATCH_SUMMARY)
    page.click("#copy")
    page.wait_for_text("#summary", "Copied 2 of 3")
    steps = json.loads(page.evaluate("document.body.dataset.steps"))
    assert steps[:-1] == [f"Clipping: {done} of 3" for done in range(4)]
    assert page.evaluate(GET_STATUS_HEADS) == ["Closed", f"✓ {WORD_COUNT} words", "✓ 28 words"]
    assert browser.wait_for_clipboard("# Marsh").startswith(f"# {TITLE}\n")


def test_combined_note_has_unique_footnote_labels(browser, site):
    open_tabs(browser, add_footnote_page(site, "Ann"), add_footnote_page(site, "Bob")).click(
        "#copy"
    )
    note = browser.wait_for_clipboard("# Ann")
    for label, name in (("[^1-1]", "Ann"), ("[^2-1]", "Bob")):
        assert f"The {name} count was repeated the next morning.{label}\n" in note
        assert f"\n{label}: Seen by {name}.\n" in note
    assert note.count('digits = "[^1]"') == 2


def test_only_highlighted_tabs_are_checked(browser, site):
    page = open_tabs(browser, site.article_url, site.feed_url, site.add_article("marsh", "Marsh"))
    page.evaluate("chrome.tabs.highlight({tabs: [0, 2]})")
    browser.open_popup().click("#tabs")
    browser.switch_to_tab(",")
    page.wait_until("$('#rows li')")
    assert page.evaluate(GET_CHECKED) == [True, False, True, False]


def test_discarded_tab_is_reloaded_only_on_request(browser, site):
    page = open_tabs(browser, site.add_article("sleeper", "Sleeper"), site.article_url)
    page.evaluate("chrome.tabs.query({index: 0}).then(([tab]) => chrome.tabs.discard(tab.id))")
    page.wait_for_text("#rows", "Asleep")
    load_count = site.server.requests.count("/sleeper.html")
    page.click("#copy")
    page.wait_for_text("#summary", "Copied 1 of 2")
    assert page.evaluate(GET_STATUSES)[0] == "Asleep"
    assert site.server.requests.count("/sleeper.html") == load_count
    page.click("#rows button")
    assert TITLE in browser.wait_for_clipboard("# Sleeper")


def test_thirty_tabs_are_saved_as_thirty_files(browser, site):
    page = open_tabs(browser, site.feed_url)
    urls = json.dumps([site.add_article(f"plot{n}", f"Plot {n}") for n in range(30)])
    page.evaluate(f"Promise.all({urls}.map((url) => chrome.tabs.create({{url, active: false}})))")
    page.wait_until("""chrome.tabs.query({status: "complete", title: "Plot *"})
      .then((tabs) => tabs.length == 30)""")
    page.wait_for_text("#checked-count", "31 of 31")
    page.click("#save")
    page.wait_for_text("#summary", "Asked the browser to download 30 of 31")
    for n in range(30):
        assert browser.wait_for_file(f"Plot {n}.md").endswith(f"# Plot {n}\n\n{PROSE}\n".encode())
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


def test_list_follows_navigated_new_moved_and_closed_tabs(browser, site):
    alpha, beta, gamma, delta = [
        site.add_article(name, name) for name in ("Alpha", "Beta", "Gamma", "Delta")
    ]
    page = open_tabs(browser, alpha, beta)
    for change, titles in [
        (f"update(tab.id, {{url: '{gamma}'}})", "Gamma,Beta"),
        (f"create({{url: '{delta}', active: false}})", "Gamma,Beta,Delta"),
        ("move(tab.id, {index: 1})", "Beta,Gamma,Delta"),
        ("remove(tab.id)", "Gamma,Delta"),
    ]:
        page.evaluate(f"chrome.tabs.query({{index: 0}}).then(([tab]) => chrome.tabs.{change})")
        page.wait_until(f"{GET_TITLES} == '{titles}'")
    page.click("#copy")
    assert re.findall("(?m)^# (.*)", browser.wait_for_clipboard("# Gamma")) == ["Gamma", "Delta"]


def test_unchecked_row_leaves_the_note(browser, site):
    page = open_tabs(browser, site.article_url, site.feed_url, site.add_article("marsh", "Marsh"))
    page.click("#copy")
    page.wait_for_text("#summary", "Copied 2 of 3")
    page.click("#rows input")
    page.click("#rows li:nth-child(2) button")
    note = browser.wait_for_clipboard("Story 0")
    assert TITLE not in note and "# Marsh" in note


def test_same_page_in_several_tabs_is_clipped_once(browser, site):
    url = site.article_url
    browser.grant_permissions(ALL_SITES)
    browser.visit(url).evaluate("$('#knot').textContent = 'Only this tab has this text'")
    for duplicate_url in (url, f"{url}#birds", f"{url}?utm_source=feed"):
        browser.open_tab(duplicate_url)
    page = browser.open_tabs_page()
    page.click("#copy")
    page.wait_for_text("#summary", "Copied 2 of 4")
    assert page.evaluate(GET_STATUS_HEADS)[1:] == [
        f"✓ {WORD_COUNT} words",
        "Duplicate",
        "Duplicate",
    ]
    note = browser.wait_for_clipboard(TITLE)
    assert note.count("Only this tab") == note.count("Knot along") == 1


def test_tabs_with_one_title_are_saved_as_separate_files(browser, site):
    browser.grant_permissions(DOWNLOADS)
    browser.store_settings({"folder": "Clips"})
    urls = [site.add_article(f"same{n}", "Same", f"<p>Plot {n}: {PROSE}</p>") for n in range(6)]
    page = open_tabs(browser, *urls)
    page.click("#save")
    page.wait_for_text("#summary", "Saved 6 of 6")
    assert len(list((browser.download_directory / "Clips").iterdir())) == 6
    for n, status in enumerate(page.evaluate(GET_STATUSES)):
        path = status.rpartition(" · ")[2]
        assert f"Plot {n}:" in (browser.download_directory / path).read_text()


@chrome_only
def test_frozen_tab_is_woken_without_losing_typed_text(browser, site):
    browser.grant_permissions(ALL_SITES)
    url = site.add_article("frozen", "Frozen", "<div contenteditable>Reply:</div>")
    browser.visit(url).click("[contenteditable]")
    browser.type_text(" unsent")
    browser.page.wait_for_text("[contenteditable]", "unsent")
    page = browser.open_tabs_page()
    browser.freeze_tab(url)
    page.wait_until("(await chrome.tabs.query({index: 0}))[0].frozen")
    page.click("#copy")
    page.wait_for_text("#summary", "No tab could be clipped")
    page.click("#rows button")
    assert PROSE in browser.wait_for_clipboard("# Frozen")
    page.wait_until("document.hasFocus()")
    browser.switch_to_tab(url)
    assert "unsent" in page.get_text("[contenteditable]")


def test_failed_row_can_be_reported(browser, site):
    page = open_tabs(browser, site.article_url, site.feed_url)
    page.click("#copy")
    page.wait_for_text("#summary", "Copied 1 of 2")
    page.click("#rows li:nth-child(2) .report")
    page.click("#report-send")
    report = browser.wait_for_clipboard("url:")
    assert report.startswith(f"url: {site.feed_url}\n") and report.endswith("result: no_article\n")
    page.click("#report-back")
    page.wait_for_text("#summary", "The note is no longer on the clipboard.")


@chrome_only
def test_tabs_are_copied_as_links_or_with_a_template(browser, site):
    browser.store_templates({}, {"name": "Short", "body": "{{title|upper}}"})
    page = open_tabs(browser, site.article_url, site.feed_url, "chrome://version")
    page.click("#copy-links")
    page.wait_for_text("#summary", "Copied links: 2 of 3")
    links = f"- [{TITLE}]({site.article_url})\n- [Latest stories]({site.feed_url})\n"
    assert browser.wait_for_clipboard(TITLE) == links
    page.evaluate("$('#layout').focus()")
    browser.press("End")
    page.click("#copy")
    assert browser.wait_for_clipboard("LATEST") == f"{TITLE.upper()}\n\n---\n\nLATEST STORIES\n"
