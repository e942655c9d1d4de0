"""The notes that need no template renderer: the default one, links and the tabs page's."""

from api import ClipResult
from browser.lang import RegExp
from extension.fences import get_open_fence
from interop.lang import substitute
from markdown.escape import escape_link_destination
from markdown.template import (
    format_heading,
    format_part,
    get_domain,
    join_blocks,
    render_default_note,
)
from templates.escaping import escape_label

CODE_OR_FOOTNOTE = RegExp(r"\\.|(`+).*?\1|\[\^([^\]\s]+)\]", "g")


def render_plain_note(clip: ClipResult, has_front_matter: bool) -> str:
    if has_front_matter:
        return render_default_note(clip)
    return join_blocks([format_heading(clip["title"]), clip["content"]])


def render_bare_selection(clip: ClipResult) -> str:
    return format_part(clip) + "\n"


def format_link(title: str, url: str) -> str:
    label = title.strip() or get_domain(url) or url
    return f"[{escape_label(label)}]({escape_link_destination(url)})"


def render_tab_section(clip: ClipResult, source_label: str) -> str:
    source_line = f"{source_label} <{escape_link_destination(clip['source'])}>"
    return join_blocks([format_heading(clip["title"]), source_line, clip["content"]])


def combine_notes(notes: list[str]) -> str:
    if len(notes) > 1:
        notes = [prefix_footnote_labels(notes[index], index + 1) for index in range(len(notes))]
    # Front matter begins with a rule of its own.
    separators = ["\n" if note.startswith("---\n") else "\n---\n\n" for note in notes]
    return notes[0] + "".join([separators[index] + notes[index] for index in range(1, len(notes))])


def prefix_footnote_labels(content: str, note_number: int) -> str:
    """Each note numbers from [^1], and a Markdown parser keeps one definition per label."""

    def prefix_label(matched_text: str, _ticks: str, label: str | None) -> str:
        return matched_text if label is None else f"[^{note_number}-{label}]"

    lines: list[str] = []
    fence = ""
    for line in content.split("\n"):
        has_reference = fence == "" and "[^" in line
        lines.append(substitute(line, CODE_OR_FOOTNOTE, prefix_label) if has_reference else line)
        fence = get_open_fence(line, fence)
    return "\n".join(lines)
