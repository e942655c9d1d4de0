"""After in-page navigation, the head may still describe the article that was loaded first."""

import pytest

FIRST_URL = "https://example.com/news/first"
PROSE = """<p>Meadows once covered the whole bay below the tide line, sheltering young fish, feeding
geese and holding the sand in place through the winter gales.</p>"""
METAS = """<meta property="og:title" content="Sluice reopens">
<meta name="author" content="River Desk">
<meta property="article:published_time" content="2024-01-05">"""
JSON_LD = f"""<script type="application/ld+json">
{{"@type": "NewsArticle", "headline": "Sluice reopens",
"mainEntityOfPage": {{"@id": "{FIRST_URL}"}}, "author": {{"name": "River Desk"}},
"datePublished": "2024-01-05"}}</script>"""
SHOW_SECOND = f"""history.pushState(null, "", "/news/second"); document.body.innerHTML =
    `<article><h1>Eelgrass returns</h1><p>By Science Desk, March 9, 2024</p>{PROSE}</article>`"""


def create_page(head):
    return (
        f'<html lang="en"><title>Sluice reopens</title>{head}<body><h1>Sluice reopens</h1>{PROSE}'
    )


@pytest.mark.parametrize(
    "head",
    [
        f'<link rel="canonical" href="{FIRST_URL}">{METAS}',
        f'<meta property="og:url" content="{FIRST_URL}/">{METAS}',
        JSON_LD,
    ],
    ids=["canonical", "og:url", "json-ld"],
)
def test_metadata_that_names_the_loaded_url_is_ignored_after_push_state(clip_html, head):
    result = clip_html(create_page(head), url=FIRST_URL, setup=SHOW_SECOND, navigates=True)
    assert (result.title, result.author, result.published) == (
        "Eelgrass returns",
        "Science Desk",
        "2024-03-09",
    )


@pytest.mark.parametrize(
    ("canonical", "setup"),
    [
        ("https://example.org/original", ""),
        ("https://example.org/original", 'history.pushState(null, "", "/news/renamed")'),
        (FIRST_URL, 'history.replaceState(null, "", "?tab=photos#top")'),
    ],
)
def test_metadata_is_kept_without_proof_that_it_is_stale(clip_html, canonical, setup):
    head = f'<link rel="canonical" href="{canonical}">{METAS}'
    result = clip_html(create_page(head), url=FIRST_URL, setup=setup, navigates=True)
    assert (result.author, result.published) == ("River Desk", "2024-01-05")
