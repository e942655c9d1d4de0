"""The preview's Markdown parser. Its HTML has no attributes, since the sanitizer removes them."""

from typing import Any

from browser.lang import require
from extension.i18n import get_message

CALLOUT_TYPES = ["note", "tip", "important", "warning", "caution"]


def create_markdown_parser() -> Any:
    parser = require("markdown-it")({"html": True})
    add_footnotes(parser)
    add_callouts(parser)
    add_task_lists(parser)
    add_formulas(parser)
    return parser


def add_footnotes(parser: Any) -> None:
    """Render the definitions in place, with their original labels."""
    parser.use(require("markdown-it-footnote")).disable(["footnote_tail", "footnote_inline"])

    def get_label(tokens: list[Any], index: int) -> str:
        return str(parser.utils.escapeHtml(tokens[index].meta.label))

    rules = parser.renderer.rules
    rules.footnote_ref = lambda tokens, index: f"<sup>{get_label(tokens, index)}</sup>"
    rules.footnote_reference_open = lambda tokens, index: f"<dl><dt>{get_label(tokens, index)}<dd>"
    rules.footnote_reference_close = lambda: "</dl>"


def add_callouts(parser: Any) -> None:
    def render_title(tokens: list[Any], index: int) -> str:
        return f"<b>{get_message('callout_' + tokens[index].markup)}</b>"

    options = {
        "alertNames": CALLOUT_TYPES,
        "deep": True,
        "openRenderer": lambda: "<section>",
        "titleRenderer": render_title,
        "closeRenderer": lambda: "</section>",
    }
    parser.use(require("@mdit/plugin-alert").alert, options)


def add_task_lists(parser: Any) -> None:
    parser.use(require("@mdit/plugin-tasklist").tasklist, {"label": False})
    parser.renderer.rules.checkbox_input = lambda tokens, index: (
        "☑ " if tokens[index].attrGet("checked") else "☐ "
    )


def add_formulas(parser: Any) -> None:
    """Wrap the TeX source in an element that `render_formulas` fills after sanitizing."""

    def render_source(tex: str, is_display: bool) -> str:
        tag = "display-tex" if is_display else "inline-tex"
        return f"<{tag}>{parser.utils.escapeHtml(tex)}</{tag}>"

    parser.use(require("@mdit/plugin-tex").tex, {"render": render_source})
