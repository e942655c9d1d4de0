"""Writes typed properties as YAML. A value that does not fit its type is kept as a string."""

from browser.lang import RegExp
from interop.lang import find_all, substitute
from markdown.escape import escape_property_link, escape_yaml_string
from templates.front_matter import TAG_KEYS, convert_to_tags, format_list_property
from templates.model import Property
from templates.skeleton import Output, fill_placeholders, get_sole_output
from text.dates import parse_date

PLAIN_KEY = RegExp(
    r"^(?!(?:true|false|null|yes|no|on|off|y|n)$)[\p{L}_][\p{L}\p{N}_ ()./-]*$", "iu"
)
LIST_ITEM = RegExp(r"(?:\[\[[^[\]]{0,500}\]\]|[^,])+", "g")
QUOTED = RegExp(r'^"([^"]*)"$')
# One number among words or symbols, unless a letter follows it directly, as in "12k".
NUMBER = RegExp(
    r"^[^\d]*?((?<![\p{L}\d])[-−])?(\d{1,3}(?:[, \xa0\u202f]\d{3})+|\d+)(?:[.,](\d+))?"
    + r"(?![\p{L}\d])[^\d]*$",
    "u",
)
MAGNITUDE = RegExp(r"\d\s(?:[kmb]\b|[mb]illion|thousand|тыс|млн|млрд)", "i")
NON_DIGIT = RegExp(r"\D", "g")
LEADING_ZEROS = RegExp(r"^0+(?=\d)")
ISO_TIME = RegExp(r"^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?")
ISO_ZONE = RegExp(r"^(?:Z|[+-][01]\d:[0-5]\d)?$")
TRUE_WORDS = ["true", "yes", "1", "on", "да"]
FALSE_WORDS = ["false", "no", "0", "off", "нет", ""]


def get_property_text(output: Output) -> str:
    """`{{date}}` is a timestamp only for its filters and for the type datetime."""
    return output["text"][:10] if output["name"] == "date" else output["text"]


def guard_link(output: Output, text: str) -> str:
    """Only the template, through its text or a filter, can make a property a link."""
    return escape_property_link(text) if output["markdown"] is None else text


def split_items(text: str) -> list[str]:
    return [item.strip() for item in find_all(text, LIST_ITEM)]


def format_string(skeleton: str, outputs: list[Output]) -> str:
    text = fill_placeholders(skeleton, outputs, get_property_text)
    sole_output = get_sole_output(skeleton, outputs)
    if sole_output is not None:
        return guard_link(sole_output, text)
    return text if "[" in skeleton else escape_property_link(text)


def list_items(skeleton: str, outputs: list[Output]) -> list[str]:
    """Commas separate items, except in a wikilink and in the items of a list value."""
    items: list[str] = []
    for part in split_items(skeleton):
        part = substitute(part, QUOTED, "$1")
        output = get_sole_output(part, outputs)
        if output is None:
            items.append(format_string(part, outputs))
        else:
            listed = output["items"]
            for item in split_items(get_property_text(output)) if listed is None else listed:
                items.append(guard_link(output, item.strip()))
    return [item for item in items if item.strip() != ""]


def format_number(text: str) -> str:
    found = NUMBER.exec(text)
    if found is None or MAGNITUDE.test(text):
        return ""
    digits = substitute(substitute(found[2], NON_DIGIT, ""), LEADING_ZEROS, "")
    return ("-" if found[1] else "") + digits + ("." + found[3] if found[3] else "")


def format_date(text: str, has_time: bool) -> str:
    """The day and the time stay the publisher's own: no time zone moves them."""
    date, time = parse_date(text, ""), ISO_TIME.exec(text)
    if date and has_time and time is not None:
        return text if ISO_ZONE.test(text[len(time[0]) :]) else time[0]
    return date


def format_typed_scalar(item: Property, skeleton: str, outputs: list[Output]) -> str:
    """Return "" if the value does not have the type of `item`."""
    text = fill_placeholders(skeleton, outputs, lambda output: output["text"]).strip()
    if item["type"] == "number":
        return format_number(text)
    if item["type"] == "checkbox":
        word = text.lower()
        return "true" if word in TRUE_WORDS else "false" if word in FALSE_WORDS else ""
    if item["type"] == "text":
        return ""
    output = get_sole_output(skeleton, outputs)
    if output is not None and output["is_formatted_date"]:  # The template chose the format.
        return text if format_date(text, True) == text else ""
    return format_date(text, item["type"] == "datetime")


def format_property(item: Property, skeleton: str, outputs: list[Output]) -> str:
    name = item["name"].strip()
    key = name if PLAIN_KEY.test(name) else escape_yaml_string(name)
    if name.lower() in TAG_KEYS:
        return format_list_property(key, convert_to_tags(list_items(skeleton, outputs)))
    if item["type"] == "multitext":
        return format_list_property(key, list_items(skeleton, outputs))
    text = format_string(skeleton, outputs)
    scalar = format_typed_scalar(item, skeleton, outputs)
    return f"{key}: {scalar or escape_yaml_string(text)}" if scalar or text.strip() else f"{key}:"
