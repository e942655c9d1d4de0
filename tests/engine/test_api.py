"""The engine's result: its front matter, its byline, a forced clip and its explanation."""

import pytest

STORY = """<p>Meadows once covered the whole bay below the tide line, sheltering young fish, feeding
geese and holding the sand in context through the winter gales.</p>"""
CARD = """<article><h2><a href="/n/{0}">Headline of story number {0}</a></h2>
<p>It begins, {0}…</p></article>"""
FEED = "<html><title>The Courier</title><body><main>" + "".join(map(CARD.format, range(8)))


def create_story(line="", head="", lang="en"):
    return f"""<html lang="{lang}"><title>Eelgrass</title>{head}
        <body><article><h1>Eelgrass</h1><div>{line}</div>{STORY}"""


@pytest.mark.parametrize(
    ("line", "lang", "published"),
    [
        ("March 9, 2024", "en", "2024-03-09"),
        ("9th of MARCH 2024", "en", "2024-03-09"),
        ("Sat, 09 Mar. 2024 10:15", "en", "2024-03-09"),
        ("Sept 9, 2024", "en", "2024-09-09"),
        ("2024/3/9", "en", "2024-03-09"),
        ("9 марта 2024 г.", "ru", "2024-03-09"),
        ("18:40, 9 Мая 2024", "ru", "2024-05-09"),
        ("09.03.24", "ru", "2024-03-09"),
        ("9. März 2024", "de", "2024-03-09"),
        ("Publié le 1er août 2024", "fr", "2024-08-01"),
        ("Mis à jour le 2 juillet 2025, publié le 3 juin 2024", "fr", "2024-06-03"),
        ("09/03/2024", "fr", "2024-03-09"),
        ("03/25/2024", "en", "2024-03-25"),
        ("03/09/2024", "en", ""),
        ("February 30, 2024", "en", ""),
        ("March 2024", "en", ""),
    ],
)
def test_date_is_read_as_people_spell_it_or_not_at_all(clip_html, line, lang, published):
    assert clip_html(create_story(line, lang=lang)).published == published


def test_visible_date_overrides_utc_date(clip_html):
    head = '<meta property="article:published_time" content="2024-03-10T03:00:00Z">'
    assert clip_html(create_story("March 9, 2024", head)).published == "2024-03-09"


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("By Harbour Desk & Science Desk | March 9, 2024", "Harbour Desk, Science Desk"),
        ("WRITTEN BY: Harbour Desk", "Harbour Desk"),
        ("Текст: Отдел науки", "Отдел науки"),
        ("Von Ressort Wissen", "Ressort Wissen"),
        ("Reviewed by Science Desk", ""),
        ("By the end of the summer the meadows had gone from the bay.", ""),
    ],
)
def test_byline_names_only_the_authors(clip_html, line, author):
    assert clip_html(create_story(line)).author == author


def test_source_loses_tracking_parameters(clip_html):
    result = clip_html(create_story(), url="https://example.com/a?utm_source=x&id=7&fbclid=y")
    assert result.source == "https://example.com/a?id=7"
    assert result.markdown.startswith(
        '---\ntitle: "Eelgrass"\nsource: "https://example.com/a?id=7"\n'
    )


def test_force_overrides_no_article(clip_html):
    refused = clip_html(FEED, url="https://example.com/")
    assert (refused.status, refused.markdown) == ("no_article", "")
    forced = clip_html(FEED, url="https://example.com/", force=True)
    assert forced.status == "ok" and "Headline of story number 7" in forced.get_text()


def test_explanation_names_the_rule_of_each_excluded_block(clip_html):
    rows = clip_html(
        "<p><button>Mute</button></p><p>It was windy.</p><p hidden>Draft.</p><p>It rained.</p>",
        explain=True,
    ).explanation.splitlines()
    assert [row for row in rows if "Mute" in row][0].endswith("[control_label]")
    assert [row for row in rows if "Draft." in row][0].endswith("[hidden]")
    assert [row for row in rows if "We reached the mudflats" in row][0].startswith("keep")
    assert all(row.endswith("]") for row in rows if row.startswith("drop"))


def test_article_in_a_same_origin_frame_is_clipped(clip_html):
    setup = f"frames[0].document.body.innerHTML = `<h1>Eelgrass</h1>{STORY}`"
    result = clip_html("<html><title>Eelgrass</title><body><iframe></iframe>", setup=setup)
    assert result.content.startswith("Meadows once covered")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a #tag and #тег, not #4", "a \\#tag and \\#тег, not #4"),
        ("[[page]] ==mark== %%gone%%", "\\[\\[page]] \\=\\=mark\\=\\= \\%\\%gone\\%\\%"),
        ("see ^[this] and ^block-1", "see ^\\[this] and \\^block-1"),
        ("snake_case, 2 * 3, a < b, [sic], R&D, ~5", "snake_case, 2 * 3, a < b, [sic], R&D, ~5"),
    ],
)
def test_obsidians_syntax_is_escaped_and_nothing_else(clip_html, text, expected):
    assert f"\n{expected}\n" in clip_html(f"<p>{text.replace('<', '&lt;')}</p>").content
