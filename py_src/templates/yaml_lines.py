"""Quotes the outputs in front matter that a template's body spells out as YAML."""

from markdown.escape import escape_yaml_string
from templates.front_matter import TAG_KEYS, convert_to_tag_level
from templates.properties import format_date, format_string, get_property_text
from templates.skeleton import Output, get_sole_output

FENCE = "---"
DATE_VARIABLES = ["published", "created", "date"]


def find_body_start(lines: list[str]) -> int:
    """Return the index of the first line after the front matter, or 0 if there is none."""
    if lines[0].rstrip() == FENCE:
        for index in range(1, len(lines)):
            if lines[index].rstrip() == FENCE:
                return index + 1
    return 0


def find_value_start(line: str) -> int:
    """Return the value's offset in `key: value` or `- value`, or -1 if `line` is neither."""
    prefix = line[: line.find("\ufdd0")]
    if prefix.lstrip().startswith("-"):
        return prefix.find("-") + 1
    colon = prefix.find(":")
    return -1 if colon < 0 else colon + 1


def get_property_key(lines: list[str], index: int) -> str:
    """Return the top-level key that the line at `index` belongs to."""
    while index > 0 and lines[index][:1] in " -#":
        index -= 1
    return lines[index].split(":")[0].strip().lower()


def convert_to_tag(output: Output) -> Output:
    return {**output, "text": convert_to_tag_level(get_property_text(output))}


def format_yaml_line(lines: list[str], index: int, outputs: list[Output]) -> str:
    if get_property_key(lines, index) in TAG_KEYS:
        outputs = [convert_to_tag(output) for output in outputs]
    start = find_value_start(lines[index])
    key, value = lines[index][:start], lines[index][start:].strip()
    if value.startswith("[") and value.endswith("]") and not value.startswith("[["):
        items = [format_scalar(item.strip(), outputs) for item in value[1:-1].split(",")]
        joined_items = ", ".join([item for item in items if item not in ["", '""']])
        return f"{key} [{joined_items}]"
    return f"{key} {format_scalar(value, outputs)}"


def format_scalar(value: str, outputs: list[Output]) -> str:
    """Return `value` as one YAML scalar, whether or not the template quotes it."""
    if len(value) > 1 and value[0] in "\"'" and value.endswith(value[0]):
        value = value[1:-1]
    text, output = format_string(value, outputs), get_sole_output(value, outputs)
    is_date = output is not None and output["name"] in DATE_VARIABLES
    return text if is_date and format_date(text, False) == text else escape_yaml_string(text)
