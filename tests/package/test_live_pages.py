"""clip_url, clip_page and clip_page_async."""

import asyncio
import json

import pytest
from playwright.async_api import async_playwright

from clean_web_clipper import OptionError, clip_html, clip_page, clip_page_async, clip_url
from clean_web_clipper.browser import launch_chromium, open_browser
from tests.package.pages import FIRST_WORDS, FORMULA, LINK, SHOP, create_article, run_in_thread

pytestmark = pytest.mark.xdist_group("package-api")

STRICT_POLICY = {
    "Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"
}
RENDER_ARTICLE = f"document.documentElement.innerHTML = {json.dumps(create_article())}"
LATE_TEXT = "This paragraph arrived after the others, and it belongs in the note all the same."
APPEND_TEXT = f"""document.querySelector("article p").insertAdjacentHTML("afterend",
    "<p id=late>{LATE_TEXT}</p>")"""
GENEROUS_TIMEOUT = 60


def create_script(statement, delay_ms):
    return f"<script>setTimeout(() => {{ {statement} }}, {delay_ms})</script>"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Please wait" + create_script(RENDER_ARTICLE, 1000),
        f"<nav>{'<a href=/>Home</a> ' * 30}</nav><main><p>Loading…</p></main>"
        + create_script(RENDER_ARTICLE, 1000),
        "<p>Moved" + create_script("location = '/redirect-target'", 300),
    ],
    ids=["few-words", "loading-indicator", "script-redirect"],
)
def test_url_is_clipped_after_it_renders(server, html):
    server.add_page("/redirect-target", create_article())
    assert FIRST_WORDS in clip_url(server.add_page("/late", html), timeout=GENEROUS_TIMEOUT).content


def test_url_waits_for_a_pending_fetch(server):
    server.delay_seconds["/slow-data"] = 1
    script = f"<script>fetch('/slow-data').then(() => {APPEND_TEXT})</script>"
    url = server.add_page("/fetching", create_article(script))
    assert LATE_TEXT in clip_url(url, timeout=GENEROUS_TIMEOUT).content


def test_wait_for_delays_the_clip_until_the_element_exists(server):
    url = server.add_page("/wait-for", create_article(create_script(APPEND_TEXT, 1200)))
    assert LATE_TEXT in clip_url(url, wait_for="#late", timeout=GENEROUS_TIMEOUT).content


def test_clock_and_stalled_image_do_not_keep_a_page_unstable(server, listener_url, caplog):
    clock = "<time id=t></time><script>setInterval(() => t.innerText = Date.now(), 20)</script>"
    url = server.add_page("/clock", create_article(f"{clock}<img src={listener_url}>"))
    assert FIRST_WORDS in clip_url(url, timeout=GENEROUS_TIMEOUT).content
    assert caplog.text == ""


def test_text_that_never_settles_is_clipped_with_a_warning(server, caplog):
    url = server.add_page(
        "/stream", create_article(f"<script>setInterval(() => {APPEND_TEXT}, 50)</script>")
    )
    assert LATE_TEXT in clip_url(url, timeout=3).content
    assert f"{url}: The text had not settled" in caplog.text


def test_load_failures_name_their_cause(server, listener_url):
    attachment = {"Content-Disposition": "attachment"}
    redirect = server.add_page("/to-missing", create_script("location = '/missing'", 100))
    for url, timeout, message in [
        (f"{server.origin}/missing", GENEROUS_TIMEOUT, "HTTP status 404"),
        (redirect, GENEROUS_TIMEOUT, "HTTP status 404"),
        (server.add_page("/file.zip", b"PK", attachment), GENEROUS_TIMEOUT, "is a download"),
        (server.add_page("/paper.pdf", b"%PDF-1.4"), GENEROUS_TIMEOUT, "not a web page"),
        ("http://127.0.0.1:99999/", GENEROUS_TIMEOUT, "not a valid http(s) URL"),
        ("file:///notes.html", GENEROUS_TIMEOUT, "not a valid http(s) URL"),
        (listener_url, 0.3, "Timed out"),
        (server.add_page("/busy", create_script("for (;;);", 0)), 0.5, "Timed out"),
    ]:
        result = clip_url(url, timeout=timeout)
        assert (result.input, result.status) == (url, "error")
        assert message in result.error, url


def test_credentials_of_the_url_are_in_no_field(server):
    url = server.add_page("/private", create_article(LINK)).replace("//", "//me:hunter2@")
    result = clip_url(f"{url}?access_token=hunter2&id=5", timeout=GENEROUS_TIMEOUT)
    assert result.input == result.source == f"{server.origin}/private?id=5"
    assert "hunter2" not in repr(result)


def test_clip_page_works_under_a_strict_policy_and_leaves_the_page_unchanged(server):
    url = server.add_page("/strict", create_article(FORMULA), STRICT_POLICY)
    snapshot = (
        "[location.href, performance.timeOrigin, document.body.outerHTML, Object.keys(window)]"
    )

    def check():
        with open_browser() as browser:
            page = browser.new_page()
            page.goto(url)
            expected = page.evaluate(snapshot)
            result = clip_page(page, wait_for="math")
            assert (result.input, result.source) == (url, url) and "$r^{2}$" in result.content
            assert page.evaluate(snapshot) == expected
            with pytest.raises(OptionError):
                clip_page(page, selector="p:nope")
            assert "Timeout" in clip_page(page, wait_for="#absent", timeout=0.1).error
            # The other functions also work while this thread runs Playwright's event loop.
            assert clip_html(page.content(), url).content == result.content
            page.goto(server.add_page("/shop", SHOP))
            assert clip_page(page).status == "no_article"
            page.close()
            assert clip_page(page).status == "error"

    run_in_thread(check)


def test_clip_page_async_and_an_archive_of_the_page_give_the_same_note(server):
    server.add_page("/archived.css", ".linked {display: none}")
    server.add_page("/archived-frame", f"<p>Кадр. {LATE_TEXT}</p>")
    body = f"""{FORMULA}{LINK}
    <p>Ёж <b class="linked">hidden</b><b class="inline">hidden</b> = 1.</p>
    <div><template shadowrootmode="open"><p>Shadow. {LATE_TEXT}</p></template></div>
    <iframe src="archived-frame" width="600" height="400"></iframe>"""
    head = '<link rel="stylesheet" href="archived.css"><style>.inline {display: none}</style>'
    url = server.add_page("/archived", create_article(body, head))

    async def clip_and_archive():
        async with async_playwright() as playwright:
            page = await (await launch_chromium(playwright)).new_page()
            await page.goto(url)
            with pytest.raises(TypeError, match="use clip_page_async"):
                clip_page(page)
            session = await page.context.new_cdp_session(page)
            archive = await session.send("Page.captureSnapshot")
            return await clip_page_async(page, mode="page"), archive["data"]

    expected, archive = run_in_thread(lambda: asyncio.run(clip_and_archive()))
    assert all(text in expected.content for text in ("$r^{2}$", "Ёж = 1.", "Shadow.", "Кадр."))
    for data in (archive, archive.encode(), "\ufeff" + archive.replace("\r\n", "\n")):
        result = clip_html(data, mode="page")
        assert (result.source, result.content) == (url, expected.content)
