"""The toast, and the badge that replaces it on restricted pages."""

from tests.extension.site import CLIPBOARD_SENTINEL, TITLE, WORD_COUNT
from tests.extension.toasts import watch_toasts
from tools.browsers.processes import wait_until
from tools.e2e.pages import FEED, LOADING_ARTICLE, LOADING_SHELL, PROSE, serve_stalled_article

GET_BADGES = """chrome.tabs.query({}).then((tabs) => Promise.all(tabs.map(async ({id: tabId}) =>
  [await chrome.action.getBadgeText({tabId}), await chrome.action.getTitle({tabId})])))"""


def show_no_article_toast(browser):
    browser.press("alt+k")
    browser.page.wait_for_text(".toast", "No article")


def test_toast_lists_disabled_toggles_takes_no_focus_and_closes(browser, site):
    browser.store_settings({"format": 1, "links": False, "front_matter": False})
    page = browser.visit(site.article_url)
    get_toast = watch_toasts(page)
    browser.press("alt+k")
    assert get_toast() == f"Copied article · {WORD_COUNT} words · no links · no front matter"
    assert page.evaluate("document.hasFocus() && document.activeElement == document.body")
    note = browser.wait_for_clipboard(TITLE)
    assert note.startswith(f"# {TITLE}\n") and "The tide table gave" in note
    page.wait_until("!$('clean-web-clipper-ui')")


def test_no_article_leaves_the_clipboard_unchanged_and_offers_clip_anyway(browser, site):
    page = browser.visit(site.feed_url)
    browser.press("alt+k")
    page.wait_for_text(".toast", "No article on this page.\nYour clipboard is unchanged.")
    page.evaluate("$('.anyway').click()")  # The page's own script must not be able to.
    assert page.get_text(".anyway") == "Clip anyway"
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    browser.stop_background()
    page.click(".anyway")
    assert "[Story 19 from along the coast]" in browser.wait_for_clipboard("Story 0")


def test_error_toast_is_excluded_from_clips_and_closes_on_escape(browser, site):
    page = browser.visit(site.feed_url)
    browser.press("alt+k")
    page.wait_for_text(".toast", "No article")
    browser.open_popup().click("#mode-page")
    assert "clipboard" not in browser.wait_for_clipboard("Story 0")
    browser.close_popup()
    page.wait_until("document.hasFocus()")
    browser.press("Escape")
    page.wait_until("!$('.toast')")


def test_toast_works_under_a_strict_csp_and_above_a_modal_dialog(browser, site):
    body = "<dialog>We value your privacy</dialog>"
    policy = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
    page = browser.visit(
        site.server.add_page(
            "/strict.html", site.server.pages["/feed.html"][0] + body.encode(), policy
        )
    )
    page.evaluate("$('dialog').showModal()")
    browser.press("alt+k")
    page.wait_for_text(".toast", "No article")
    assert page.evaluate("getComputedStyle($('.toast')).borderRadius") == "12px"
    page.click(".dismiss")
    page.wait_until("!$('.toast')")


def test_loading_document_is_copied_with_a_warning(browser, site):
    with serve_stalled_article("A slow page") as html:
        browser.create_tab(site.server.add_page("/slow.html", html))
        browser.page.wait_until("$('#lead')")
        browser.press("alt+k")
        browser.page.wait_for_text(".toast", "the page is still loading")
        assert "late half" not in browser.wait_for_clipboard(PROSE)
    browser.page.wait_until("document.readyState == 'complete'")
    browser.page.click(".again")
    assert PROSE in browser.wait_for_clipboard("late half")


def test_badge_shows_the_error_where_no_toast_can_be_injected(browser):
    browser.open_tab({"chrome": "chrome://version", "firefox": "about:support"}[browser.name])
    browser.press("alt+k")
    page = browser.open_tab("/pages/options.html")
    tooltips = wait_until(
        lambda: [tooltip for badge, tooltip in page.evaluate(GET_BADGES) if badge == "!"],
        "the badge",
    )
    assert tooltips[0].startswith("The browser does not let extensions read this page.")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL


def test_first_tab_key_focuses_the_error_toast_and_closing_it_restores_focus(browser, site):
    page = browser.visit(site.feed_url)
    page.evaluate("$('li a').focus()")
    show_no_article_toast(browser)
    browser.press("Tab", "Return")
    assert "[Story 19 from along the coast]" in browser.wait_for_clipboard("Story 0")
    assert page.evaluate("document.activeElement == $('li a')")


def test_toast_is_clickable_above_stacked_modal_dialogs(browser, site):
    dialogs = "<dialog id='a'>A</dialog><dialog id='b'>B</dialog><dialog id='c'>C</dialog>"
    page = browser.visit(site.server.add_page("/modals.html", FEED + dialogs))
    page.evaluate("['#a', '#c', '#b'].forEach((selector) => $(selector).showModal())")
    show_no_article_toast(browser)
    page.click(".anyway")
    assert "Story 19" in browser.wait_for_clipboard("Story 0")


def test_error_toast_closes_on_in_app_navigation(browser, site):
    page = browser.visit(site.feed_url)
    show_no_article_toast(browser)
    page.evaluate("history.pushState(null, '', '/story')")
    page.wait_until("!$('.toast')")


def test_loading_indicator_gives_a_retry_and_then_a_warning(browser, site):
    page = browser.visit(site.server.add_page("/shell.html", LOADING_SHELL))
    browser.press("alt+k")
    page.wait_for_text(".toast", "This page is still loading.\nYour clipboard is unchanged.")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
    page.evaluate(f"$('body').innerHTML = {LOADING_ARTICLE!r}")
    page.click(".retry")
    page.wait_for_text(".toast", "the page is still loading")
    assert PROSE in browser.wait_for_clipboard("A slow page")
    page.evaluate("$('#indicator').textContent = 'The late half of the survey came in at dusk.'")
    page.click(".again")
    assert PROSE in browser.wait_for_clipboard("late half")


def test_no_article_toast_opens_the_report_and_copies_nothing(browser, site):
    browser.visit(site.feed_url)
    show_no_article_toast(browser)
    browser.page.click(".report")
    popup = browser.wait_for_popup()
    values = "[...document.querySelectorAll('#report input')].map((input) => input.value)"
    url, _, _, mode, result = popup.evaluate(values)
    assert (url, mode, result) == (site.feed_url, "article", "no_article")
    popup.click("#report-back")
    popup.wait_for_text("#error", "No article on this page.")
    assert browser.display.get_clipboard() == CLIPBOARD_SENTINEL
