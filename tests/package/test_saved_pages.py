"""clip_file and clip_html, which share one browser."""

import gzip
import os
import select
from pathlib import Path

import pytest

from clean_web_clipper import OptionError, clip_file, clip_html
from clean_web_clipper.inputs import MAX_INPUT_BYTES
from py_src.text.tokens import estimate_tokens
from tests.package.pages import (
    FIRST_WORDS,
    FORMULA,
    LINK,
    SHOP,
    TITLE,
    create_article,
    create_mhtml,
)

pytestmark = pytest.mark.xdist_group("package-api")

BASE_URL = "https://example.com/blog/post"
RUSSIAN_TEXT = "Ёжики вышли к реке на рассвете, когда вода уже отступила от старой стены."
GERMAN_TEXT = "„Über die Größe der Vögel“ – das Heft kostet 5 € und liegt in der Station aus."


def write_page(directory, content, name="page.html"):
    path = directory / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_result_has_the_note_its_metadata_and_its_size():
    head = '<meta name="author" content="Field team"><meta name="date" content="2026-03-14">'
    result = clip_html(create_article(f"{FORMULA}<p>{RUSSIAN_TEXT} 😀</p>", head), BASE_URL)
    assert (result.status, result.error, result.source) == ("ok", None, BASE_URL)
    assert (result.title, result.author, result.published) == (TITLE, "Field team", "2026-03-14")
    assert result.content.startswith(FIRST_WORDS) and "$r^{2}$" in result.content
    assert result.markdown.startswith("---\n") and result.markdown.endswith(f"{result.content}\n")
    assert 140 < result.words < 180
    assert result.tokens == estimate_tokens(result.markdown)  # Compiled, and in CPython.


def test_saved_page_runs_no_script_and_opens_no_connection(tmp_path, listener, listener_url):
    head = """<meta http-equiv="refresh" content="0;url=URL/refresh">
    <link rel="stylesheet" href="URL/a.css"><link rel="preconnect" href="URL">
    <link rel="prefetch" href="URL/b"><link rel="preload" as="image" href="URL/c">
    <link rel="icon" href="URL/d"><link rel="manifest" href="URL/e"><script src="URL/f"></script>
    <style>@import "URL/g"; @font-face {font-family: a; src: url(URL/h)}
    body {font-family: a; background: url(URL/i)}</style>"""
    body = """<img src="URL/j" onerror="this.after('script ran')"><iframe src="URL/k"></iframe>
    <video src="URL/l" autoplay></video><object data="URL/m"></object><img src="relative.png">
    <iframe srcdoc="<script>parent.document.body.innerText = ''</script><img src=URL/n>"></iframe>
    <script>document.querySelector("p").append("script ran"); fetch("URL/o")</script>"""
    html = create_article(body, head).replace("URL", listener_url)
    for content in (html, create_mhtml(html, f"{listener_url}/post")):
        result = clip_file(write_page(tmp_path, content), base_url=f"{listener_url}/post")
        assert FIRST_WORDS in result.content and "script ran" not in result.content
    assert select.select([listener], [], [], 0.3)[0] == []


@pytest.mark.parametrize("refresh", ["0", "0;url=about:blank", "0;url=other.html"])
def test_meta_refresh_does_not_replace_the_page(tmp_path, refresh):
    write_page(tmp_path, "p {}", "style.css")
    head = f'<meta http-equiv="refresh" content="{refresh}"><link rel=stylesheet href=style.css>'
    assert FIRST_WORDS in clip_file(write_page(tmp_path, create_article(head=head))).content


def test_style_sheets_beside_the_file_apply(tmp_path):
    head = '<link rel="stylesheet" href="стр 1_files/a.css?v=2" crossorigin>'
    body = "".join(f'<p>Plot {name} is <b class="{name}">wet</b> today.</p>' for name in "abc")
    for directory, name in (("first", "a"), ("second", "c")):  # One URL, two style sheets.
        css = f'@import "../../shared.css"; .{name} {{display: none}}'
        write_page(tmp_path / directory, css, "стр 1_files/a.css")
        write_page(tmp_path, ".b {display: none}", "shared.css")
        content = clip_file(write_page(tmp_path / directory, create_article(body, head))).content
        assert content.count("wet") == 1
        assert f"Plot {name} is today." in content and "Plot b is today." in content


def test_page_can_frame_only_html_in_its_subdirectories(tmp_path):
    names = ("../outside.html", "neighbour.html", "page_files/notes.txt", "page_files/frame.html")
    for index, name in enumerate(names):
        write_page(tmp_path / "saved", f"<p>Frame {index}: {RUSSIAN_TEXT}</p>{LINK}", name)
    frames = "".join(f'<iframe src="{name}" width=600 height=400></iframe>' for name in names)
    path = write_page(tmp_path / "saved", create_article(frames))
    content = clip_file(path, BASE_URL, mode="page").content
    assert content.count("Frame ") == 1 and f"Frame 3: {RUSSIAN_TEXT}" in content
    assert "(https://example.com/blog/page_files/counts)" in content


def test_source_and_link_base_follow_the_documented_precedence(tmp_path):
    markers = {
        "comment": "<!-- saved from url=(0024)https://comment.example/ -->",
        "singlefile": "<!--\n Page saved with SingleFile \n url: https://singlefile.example/ \n-->",
        "canonical": '<link rel="canonical" href="https://canonical.example/">',
        "og": '<meta property="og:url" content="https://og.example/">',
    }
    html = create_article(LINK, "".join(markers.values()))
    archive = write_page(tmp_path, create_mhtml(html, "https://archive.example/"), "archive")
    results = {
        "option": clip_file(archive, "https://option.example/"),
        "archive": clip_file(archive),
    }
    for name, marker in markers.items():
        results[name] = clip_file(write_page(tmp_path, html))
        html = html.replace(marker, "")
    for name, result in results.items():
        assert result.source == f"https://{name}.example/"
        assert f"(https://{name}.example/counts)" in result.content
    path = write_page(tmp_path, create_article(LINK, '<link rel="canonical" href="javascript:x">'))
    result = clip_file(path)
    assert result.source == path.as_uri() and f"({tmp_path.as_uri()}/counts)" in result.content


def test_base_element_applies_despite_the_policy_of_the_page():
    head = (
        """<meta http-equiv="Content-Security-Policy" content="base-uri 'none'"><base href=/a/>"""
    )
    assert (
        "(https://example.com/a/counts)" in clip_html(create_article(LINK, head), BASE_URL).content
    )


def test_html_without_any_url_has_no_source_and_keeps_link_text_and_footnotes(caplog):
    footnote = (
        '<p>Curlews led.<sup><a href="#fn1">1</a></sup></p><ol><li id="fn1">At dusk.</li></ol>'
    )
    result = clip_html(create_article(LINK + footnote))
    assert result.source == "" and "source:" not in result.markdown
    assert "are in the archive of" in result.content and "[^1]: At dusk." in result.content
    assert "relative links and images are omitted" in caplog.text


@pytest.mark.parametrize(
    ("text", "encoding", "declared", "newline"),
    [
        (RUSSIAN_TEXT, "cp1251", "windows-1251", "\r\n"),
        (RUSSIAN_TEXT, "cp1251", "utf-8", "\n"),
        (RUSSIAN_TEXT, "koi8-r", "koi8-r", "\r"),
        (RUSSIAN_TEXT, "utf-8", "windows-1251", "\n"),
        (RUSSIAN_TEXT, "utf-8-sig", "", "\r\n"),
        (RUSSIAN_TEXT, "utf-16", "utf-8", "\r\n"),
        (RUSSIAN_TEXT, "utf-16-le", "", "\n"),
        (GERMAN_TEXT, "cp1252", "iso-8859-1", "\n"),
        ("Ein Café am Deich.", "utf-8", "iso-8859-1", "\n"),
    ],
)
def test_encoding_and_line_endings_do_not_change_the_note(
    tmp_path, text, encoding, declared, newline
):
    body = f"<p>{text}</p><pre>count()\n  twice</pre>"
    html = create_article(body, f'<meta charset="{declared}">').replace("\n", newline)
    result = clip_file(write_page(tmp_path, html.encode(encoding), "page"), BASE_URL)
    assert text in result.content
    assert result.content == clip_html(create_article(body), BASE_URL).content


@pytest.mark.parametrize(
    ("encoding", "newline"), [("ascii", "\r"), ("ascii", "  \r\n"), ("utf-16", "\r\n")]
)
def test_resaved_mhtml_gives_the_same_note(encoding, newline):
    html = create_article(f"<p>{RUSSIAN_TEXT}</p>")
    lines = create_mhtml(html, BASE_URL).decode().splitlines()
    archive = "".join(line + (newline if line else newline.lstrip(" ")) for line in lines)
    assert clip_html(archive.encode(encoding)).markdown == clip_html(html, BASE_URL).markdown


def test_one_invalid_byte_does_not_change_the_encoding_of_a_utf8_page():
    data = create_article(f"<p>{RUSSIAN_TEXT}</p><!--CUT-->").encode().replace(b"CUT", b"\xd0")
    assert RUSSIAN_TEXT in clip_html(data, BASE_URL).content


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (gzip.compress(create_article().encode(), mtime=0), "binary data"),
        (b"%PDF-1.4\n<a >", "binary data"),
        (b"# Notes\n\n1 < 2", "no HTML tags"),
        (create_mhtml(create_article(), BASE_URL)[:900], "truncated"),
        (b"Content-Type: multipart/related; boundary=a\n\n--a\n\ntext\n--a--\n", "no HTML part"),
    ],
    ids=["empty", "blank", "gzip", "pdf", "text", "truncated", "no-html-part"],
)
def test_unusable_content_is_an_error_that_names_the_cause(tmp_path, content, message):
    path = write_page(tmp_path, content)
    result = clip_file(path)
    assert (result.input, result.status, result.markdown) == (str(path), "error", "")
    assert message in result.error


def test_page_longer_than_one_transfer_chunk_arrives_whole(monkeypatch):
    html = create_article(f"<p>{RUSSIAN_TEXT} 😀</p>")
    expected = clip_html(html, BASE_URL)
    monkeypatch.setattr("clean_web_clipper.offline_tab.CHUNK_LENGTH", 100)
    assert clip_html(html, BASE_URL) == expected


def test_unreadable_and_oversized_files_are_reported(tmp_path):
    assert "No such file" in clip_file(tmp_path / "missing.html").error
    assert "Is a directory" in clip_file(tmp_path).error
    os.truncate(path := write_page(tmp_path, create_article()), MAX_INPUT_BYTES + 1)
    assert (clip_file(path).status, clip_file(Path("/dev/zero")).status) == ("too_large",) * 2


def test_unexpected_exception_fails_only_its_input(monkeypatch):
    monkeypatch.setattr("clean_web_clipper.inputs.is_mhtml", lambda data: 1 / 0)
    assert clip_html(create_article()).error.startswith("Internal error: ZeroDivisionError")


def test_content_options_change_the_note():
    image = '<figure><img src="a.jpg" width="640" height="480" alt="Mud"></figure>'
    html = create_article(LINK + image)

    def clip(**options):
        return clip_html(html, BASE_URL, **options)

    assert "](https://example.com/blog/counts)" in clip(images=False).content
    assert "a.jpg" not in clip(images=False).content
    assert "a.jpg" in clip(links=False).content and "counts)" not in clip(links=False).content
    assert clip(front_matter=False).markdown == f"# {TITLE}\n\n{clip().content}\n"
    assert "Privacy" in clip(mode="page").content and "Privacy" not in clip().content
    assert (
        clip(selector="header, footer", links=False).content == "Home Blog About\n\nPrivacy Terms"
    )
    for name in ("selector", "wait_for"):
        assert clip(**{name: "#absent"}).error == "No element matches the selector #absent"


def test_page_without_an_article_is_refused_unless_forced():
    result = clip_html(SHOP, BASE_URL, explain=True)
    assert (result.status, result.markdown) == ("no_article", "")
    assert "No article" in result.error and "Rubber boots" in result.explanation
    assert "Rubber boots, size 20" in clip_html(SHOP, BASE_URL, force=True).content


def test_loading_indicator_is_not_a_note():
    result = clip_html("<title>App</title><main><p>Loading…</p></main>", BASE_URL, mode="page")
    assert (result.status, result.error) == ("error", "The page shows only a loading indicator.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"selector": "p[" * 2}, "not a valid CSS selector"),
        ({"include": ["p", "p:nope"]}, "'p:nope' is not"),
        ({"exclude": "a >"}, "'a >' is not"),
        ({"wait_for": ""}, "'' is not"),
        ({"mode": "selection"}, "mode must be"),
        ({"mode": "page", "selector": "p"}, "cannot be combined"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"base_url": "example.com"}, "absolute http"),
    ],
)
def test_invalid_option_raises(options, message):
    with pytest.raises(OptionError, match=message):
        clip_html(create_article(), **options)


def test_misspelt_option_raises():
    with pytest.raises(TypeError, match="unknown option 'link'"):
        clip_html(create_article(), link=False)


def test_results_stay_correct_when_a_tab_is_replaced(monkeypatch):
    monkeypatch.setattr("clean_web_clipper.clipper.MAX_PAGES_PER_TAB", 2)
    for index in range(3):
        assert (
            f"Plot {index}." in clip_html(create_article(f"<p>Plot {index}.</p>"), BASE_URL).content
        )
