"""Pages that put the extension into each of its states."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

PDF = b"""%PDF-1.1
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]>>endobj
trailer<</Root 1 0 R>>
"""
PROSE = (
    "We reached the mudflats shortly after dawn, when the tide had left the channels bare, and"
    " counted the waders along the northern shore until the water came back."
)


def render_document(title: str, body: str) -> str:
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="data:,"><body style="max-width: 640px; margin: 24px">{body}"""


def render_article(title: str, body: str = "", lead: str = PROSE) -> str:
    return render_document(
        title, f"<article><h1>{title}</h1><p id='lead'>{lead}</p>{body}</article>"
    )


FEED = render_document(
    "Latest stories",
    "<main><h1>Latest stories</h1><ul>"
    + "".join(f"<li><a href='/{n}'>Story {n} from along the coast</a></li>" for n in range(20))
    + "</ul></main>",
)
RUSSIAN_ARTICLE = render_article(
    "Почему прилив каждый день опаздывает",
    """<meta name="author" content="Морской альманах">
<meta property="article:published_time" content="2026-03-14">
<h2>Сумма волн</h2><p>Высота воды складывается из нескольких волн с разными периодами.</p>
<table><tr><th>Волна<th>Причина<th>Период, часы<tr><td>M2<td>Луна<td>12,42
<tr><td>S2<td>Солнце<td>12,00<tr><td>N2<td>Расстояние до Луны<td>12,66</table>
<p>Ветер и давление тоже двигают воду, поэтому перед выходом на отмель сверьтесь с таблицей.</p>""",
    """Если полная вода была в полдень, завтра ждите её <b>без десяти час</b>. Пока Земля делает
оборот, Луна уходит вперёд по орбите, и гавани нужно ещё пятьдесят минут, чтобы её догнать.""",
)
RICH_ARTICLE = render_article(
    "Before you walk out",
    r"""<div class="admonition warning"><p>The tide returns quickly.</p></div>
<ul><li><input type="checkbox" checked> Check the table<li><input type="checkbox"> Pack the boots
</ul><p>A table costs $5 or $6, and gives the mean height <script type="math/tex">h_0</script>.</p>
<script type="math/tex; mode=display">h(t) = h_0 + A \cos \frac{2 \pi t}{T}</script>
<p>The curve is steepest halfway between low and high water, so turn back well before then.</p>""",
)
LOADING_SHELL = render_document("A slow page", "<main><p>Loading…</p></main>")
LOADING_ARTICLE = render_article("A slow page", "<p id='indicator'>Loading…</p>")
TOO_LARGE = render_article(
    "Every grain of sand",
    """<div id="sand"></div><script>
    for (let index = 0; index < 1100; index++)
      sand.appendChild(document.createElement("div")).innerHTML = "<!---->".repeat(1000)
    </script>""",
)


@contextmanager
def serve_stalled_article(title: str) -> Iterator[str]:
    """Yield an article whose parser blocks on a script until the `with` block exits."""
    with socket.create_server(("127.0.0.1", 0)) as unresponsive_server:
        script = f"<script src='http://127.0.0.1:{unresponsive_server.getsockname()[1]}/slow.js'></script>"
        yield render_article(
            title, f"{script}<p>The late half of the survey came in by evening.</p>"
        )
