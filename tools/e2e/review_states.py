"""Visits the UI states of Review, for the screenshots and the accessibility test."""

from collections.abc import Iterator

from tools.browsers.server import PageServer
from tools.bundle import ROOT
from tools.e2e.chromium import ChromiumDriver
from tools.e2e.page_driver import PageDriver

# Makes every clip report two doubts, since which pages have any depends on the trained weights.
REPORT_DOUBTS = """((execute) => chrome.scripting.executeScript = async (details) => {
  const results = await execute(details);
  if (results[0]?.result?.clip) results[0].result.clip.doubt_count = 2;
  return results;
})(chrome.scripting.executeScript.bind(chrome.scripting))"""
SAMPLE_PAGE = ROOT / "tools" / "sample" / "index.html"
UPDATE_BOX = """<p class="update" style="width: 980px; margin: 28px auto 0">Update, 20 March: the
harbour has moved its gauge, so add ten minutes to the times given here.</p>"""
COURSE_BOX = """<div class="course"><p>The almanac also runs a weekend course on reading the tides,
which is held at the harbour office each spring and autumn.</p></div>"""


def visit_review_states(
    browser: ChromiumDriver, server: PageServer
) -> Iterator[tuple[str, PageDriver]]:
    html = SAMPLE_PAGE.read_text(encoding="utf-8").replace("<figure>", f"{COURSE_BOX}<figure>")
    html = html.replace("<main>", f"{UPDATE_BOX}<main>").replace('"cookie-notice"', '"" hidden')
    page = browser.visit(server.add_page("/review.html", html))
    browser.background.evaluate(REPORT_DOUBTS)
    browser.press("alt+k")
    page.hover(".toast .review")
    yield "toast-doubts", page
    browser.stop_background()
    popup = browser.open_popup()
    popup.evaluate(REPORT_DOUBTS)
    popup.click("#images")
    popup.wait_for_text("#doubt-count", "2")
    yield "popup-doubts", popup
    popup.click("#images")
    popup.click("#review")
    page.wait_until("$('.kept') && document.hasFocus()")
    page.click(".update")
    page.click(".course p")
    page.click(".remember")
    page.hover(".sidebar h2")
    page.wait_until("$('.chosen') && $('.notice code')")
    yield "review", page
    browser.press("Return")
    page.wait_until("$('.toast .message')?.textContent")
    yield "popup-reviewed", browser.open_popup()
    popup.click("#report-link")
    popup.click("#report-attach")
    popup.wait_until("$('#report-selectors').checkVisibility()")
    yield "popup-report-selectors", popup
