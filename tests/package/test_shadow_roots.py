"""Closed shadow roots in saved pages, live pages and open pages."""

import json
from html import escape
from time import monotonic

import pytest

from clean_web_clipper import clip_file, clip_html, clip_page, clip_url
from clean_web_clipper.browser import open_browser
from tests.package.pages import FIRST_WORDS, create_article, run_command, run_in_thread
from tests.shadow_pages import CLOSED_ROOTS_HTML, assert_closed_roots_are_read, render_host

pytestmark = pytest.mark.xdist_group("package-api")

PAGE = create_article(CLOSED_ROOTS_HTML)


def test_command_reads_closed_roots_of_a_saved_page():
    result = run_command("-", "--mode", "page", stdin=PAGE.encode())
    assert_closed_roots_are_read(result.stdout)


def test_saved_page_with_closed_roots_is_not_refreshed():
    refresh = '<meta http-equiv="refresh" content="0;url=about:blank">'
    result = clip_html(create_article(CLOSED_ROOTS_HTML, refresh), mode="page")
    assert_closed_roots_are_read(result.content)


def test_closed_roots_in_saved_frames_are_read(tmp_path):
    host = render_host("p", "Words in a frame.")
    (tmp_path / "page_files").mkdir()
    (tmp_path / "page_files" / "frame.html").write_text(host)
    for source in ('src="page_files/frame.html"', f'srcdoc="{escape(host)}"'):
        path = tmp_path / "page.html"
        path.write_text(create_article(f'<iframe {source} width="600" height="400"></iframe>'))
        assert "Words in a frame." in clip_file(path, mode="page").content


def test_more_closed_roots_than_one_batch_are_read():
    hosts = "".join(render_host("p", f"Reading {index}.") for index in range(1100))
    assert clip_html(create_article(hosts), mode="page").content.count("Reading ") == 1100


def test_closed_roots_of_a_url_are_read(server):
    assert_closed_roots_are_read(clip_url(server.add_page("/closed", PAGE), mode="page").content)


def test_article_that_a_script_renders_into_a_closed_root_is_awaited(server):
    script = f"""const root = document.body.attachShadow({{mode: "closed"}});
    setTimeout(() => root.innerHTML = {json.dumps(create_article())}, 800)"""
    url = server.add_page("/closed-body", f"<body><script>{script}</script>")
    start_time = monotonic()
    assert FIRST_WORDS in clip_url(url, timeout=60).content
    assert monotonic() - start_time < 60


def test_open_page_and_its_archive_are_read_and_its_roots_stay_closed(server):
    find_exposed_hosts = """[...document.querySelectorAll("*")]
        .filter(element => element.shadowRoot || Object.keys(element).length).length"""

    def clip_and_archive():
        with open_browser() as browser:
            page = browser.new_page()
            page.goto(server.add_page("/closed", PAGE))
            assert_closed_roots_are_read(clip_page(page, mode="page").content)
            assert page.evaluate(find_exposed_hosts) == 0
            return page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]

    assert_closed_roots_are_read(clip_html(run_in_thread(clip_and_archive), mode="page").content)


def test_listings_in_closed_roots_are_part_of_an_article():
    content = clip_html(PAGE).content
    assert "if ebb:\n    walk()" in content and "print(depths)" in content
