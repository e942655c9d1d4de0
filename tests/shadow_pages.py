"""Markup with a closed shadow root on each kind of host, and the Markdown expected of it."""

CONTAINER_TAGS = "article aside blockquote div footer header main nav p section span tide-card"
HOST_TAGS = [*CONTAINER_TAGS.split(), *(f"h{level}" for level in range(1, 7))]


def render_host(tag, shadow_html, light_html=""):
    return f'<{tag}><template shadowrootmode="closed">{shadow_html}</template>{light_html}</{tag}>'


def render_slotted_host(tag):
    light_html = f'slotted {tag} words<i slot="absent">UNASSIGNED</i>'
    return f"<div>{render_host(tag, 'Before <slot></slot> and after.', light_html)}</div>"


NESTED_HOSTS = render_host(
    "section",
    f"<p>Outer root, {render_host('span', 'inner root, <slot></slot>', '<slot></slot>')}</p>",
    "light text.",
)
CODE_ROWS = """<div style="font-family: monospace; white-space: pre">if ebb:</div>
<div style="font-family: monospace; white-space: pre">    walk()</div>"""
CLOSED_ROOTS_HTML = f"""{"".join(map(render_slotted_host, HOST_TAGS))}{NESTED_HOSTS}
<pre>height = {render_host("span", "round(<slot></slot>)", "level")}</pre>
{render_host("div", CODE_ROWS)}
<pre>{render_host("span", "print(depths)")}</pre>
<div role="img"><template shadowrootmode="closed"><p>A labelled chart.</p></template></div>
<table><tr><th>Port<th>Delay<tr><td>Bar<td>{render_host("span", "20 minutes")}</table>
<svg width="10" height="10"><foreignObject><font-face></font-face></foreignObject></svg>
<p>A sample: <textarea><template shadowrootmode="closed"></textarea></p>"""
EXPECTED_TEXTS = [
    *(f"Before slotted {tag} words and after." for tag in HOST_TAGS),
    "Outer root, inner root, light text.",
    "```\nheight = round(level)\n```",
    "```\nif ebb:\n    walk()\n```",
    "```\nprint(depths)\n```",
    "A labelled chart.",
    "20 minutes |",
    'shadowrootmode="closed"',
]


def assert_closed_roots_are_read(markdown):
    missing_texts = [text for text in EXPECTED_TEXTS if text not in markdown]
    assert missing_texts == [], f"The note lacks {missing_texts}"
    assert "UNASSIGNED" not in markdown, "The note has a child that no slot shows"
