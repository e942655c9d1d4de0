"""Classifies where in a Markdown line each output of a template stands."""

from browser.lang import RegExp
from interop.lang import matches
from templates.skeleton import PLACEHOLDER

HTML_BLOCK_START = RegExp(r"^[\s>]*</?[a-z][a-z\d-]*(?:[\s/>]|$)", "i")
OPEN_TAG = RegExp(r"<[a-z][a-z\d-]*\s[^<>]*$", "i")
OPEN_DESTINATION = RegExp(r"\]\([^\s)]*$")
OPEN_LABEL = RegExp(r"\[[^[\]]*$")
TABLE_ROW = RegExp(r"^[\s>]*\|")
MAX_PREFIX_LENGTH = 500  # Keeps the time linear on a line that a loop has made long.


class Position:
    def __init__(self, line: str, offset: int, is_html_block: bool) -> None:
        self.prefix = line[max(0, offset - MAX_PREFIX_LENGTH) : offset]
        self.is_html = is_html_block or OPEN_TAG.test(self.prefix)
        self.is_destination = OPEN_DESTINATION.test(self.prefix)
        self.is_label = OPEN_LABEL.test(self.prefix)
        self.is_cell = TABLE_ROW.test(line)

    def is_plain(self) -> bool:
        """Return whether the filter `plain` changes nothing here."""
        is_inside_label = self.is_label and not self.prefix.endswith("[")
        return not (self.is_html or self.is_destination or self.is_cell or is_inside_label)


def list_positions(lines: list[str]) -> list[Position]:
    """Return the position of each placeholder in `lines`, in order."""
    positions: list[Position] = []
    is_html_block = False
    for line in lines:
        is_html_block = line.strip() != "" and (is_html_block or HTML_BLOCK_START.test(line))
        for found in matches(line, PLACEHOLDER):
            positions.append(Position(line, found.index, is_html_block))
    return positions
