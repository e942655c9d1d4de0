"""Runs one of knap's filters on a value, and again on that value's Markdown form."""

from collections.abc import Callable
from typing import Any

from browser.lang import JSON, Array, Error, RegExp, Set
from interop.lang import create_word_set, has_any, substitute
from markdown.escape import escape_fence_language, escape_tex, replace_unprintable
from markdown.template import join_lines
from templates.escaping import escape_for_filter, escape_label, sanitize_wikilink
from templates.values import (
    ValueTracker,
    format_value,
    is_collection,
    is_string,
    map_strings,
    parse_json,
)

# These format each item of a list. They would parse a lone text such as `1.50` or `"a"` as JSON.
ITEM_FILTERS = create_word_set(
    "blockquote list wikilink embed link image bold italic strike highlight h1 h2 h3 h4 h5 h6 hr"
    + " hard_break code code_block math math_block comment escape_md"
)
OTHER_MARKDOWN_FILTERS = create_word_set("callout table table_pretty footnote join template")
MULTILINE_FILTERS = create_word_set("blockquote callout hard_break hr comment join template")
SELF_ESCAPING_FILTERS = create_word_set("link image code code_block escape_md")
# The output of these is text, even if the input is Markdown.
TEXT_FILTERS = create_word_set(
    "strip_md stripmd unescape decode_uri encode_uri parse_json length safe_name date yaml"
    + " yaml_property html_to_json"
)
COLLECTION_FILTERS = create_word_set("split merge map object html_to_json")
ARGUMENT_PLACEHOLDER = RegExp(r"\ufdd2(\d+)\ufdd2", "g")


class FilterCall:
    def __init__(self, name: str, run: Any, parameter: str | None, context: Any) -> None:
        self.name = name
        self.run = run
        self.parameter = parameter
        self.context = context

    def apply(self, value: Any, parameter: str | None, may_be_collection: bool) -> Any:
        """Return the filter's output for `value`, with a JSON collection decoded."""
        is_wrapped = ITEM_FILTERS.has(self.name) and not is_collection(value)
        if is_wrapped and format_value(value).strip() == "":
            return ""
        value = [format_value(value)] if is_wrapped else value
        context = {**self.context, "rawValue": value, "reportWarning": raise_if_invalid_pattern}
        output = self.run(format_value(value), parameter, context)
        is_encoded = may_be_collection or (is_wrapped and self.name in ["wikilink", "embed"])
        if is_encoded and is_string(output) and is_collection(parse_json(output)):
            output = parse_json(output)
        return output[0] if is_wrapped and Array.isArray(output) else output

    def produces_markdown(self) -> bool:
        is_formatting_map = self.name == "map" and "${" in (self.parameter or "")
        return (
            ITEM_FILTERS.has(self.name)
            or OTHER_MARKDOWN_FILTERS.has(self.name)
            or is_formatting_map
        )


def raise_if_invalid_pattern(warning: Any) -> None:
    """Other warnings are about page values, which the filters then return unchanged."""
    if warning.message.startswith("Invalid regular expression"):
        raise Error(warning.message)


def run_filter(call: FilterCall, tracker: ValueTracker, literals: Set[Any]) -> Any:
    """`literals` holds the template's own strings. Any other argument is page text."""
    value = call.context.rawValue
    if call.name in ["wikilink", "embed"]:
        value = map_strings(value, sanitize_wikilink, sanitize_wikilink)
    may_be_collection = is_collection(value) or COLLECTION_FILTERS.has(call.name)
    output = call.apply(value, call.parameter, may_be_collection)
    if call.name == "date" and output != value:
        tracker.formatted_dates.add(output)

    def is_page_text(argument: Any) -> bool:
        return is_collection(argument) or (is_string(argument) and not literals.has(argument))

    if call.produces_markdown():
        markdown = apply_to_markdown(call, convert_to_markdown(call, tracker, value), is_page_text)
        tracker.add_markdown(output, markdown)
    elif not TEXT_FILTERS.has(call.name) and tracker.has_markdown(value):
        if not has_any(call.context.rawArguments, is_page_text):
            markdown = convert_to_markdown(call, tracker, value)
            tracker.add_markdown(output, call.apply(markdown, call.parameter, may_be_collection))
    return output


def convert_to_markdown(call: FilterCall, tracker: ValueTracker, value: Any) -> Any:
    def escape(text: str) -> str:
        if call.name in ["math", "math_block"]:
            return escape_tex(join_lines(text), False)
        if SELF_ESCAPING_FILTERS.has(call.name) or call.name in ["wikilink", "embed"]:
            return replace_unprintable(text).replace("\r\n", "\n").replace("\r", "\n")
        return escape_for_filter(text, MULTILINE_FILTERS.has(call.name))

    def convert(text: str) -> str:
        is_verbatim = call.name in ["code", "code_block", "escape_md"]
        return (None if is_verbatim else tracker.get_markdown(text)) or escape(text)

    markdown = map_strings(value, convert, None if call.name in ["template", "map"] else escape)
    # A filter that parses JSON would turn an escape such as \u003c into live syntax.
    is_json = is_string(markdown) and markdown[:1] in '"[{' and parse_json(markdown) is not None
    return "\\" + markdown if is_json and not ITEM_FILTERS.has(call.name) else markdown


def apply_to_markdown(call: FilterCall, value: Any, is_page_text: Callable[[Any], bool]) -> Any:
    """Arguments that are page text pass through the filter as placeholders."""
    values: list[Any] = call.context.rawArguments
    may_be_collection = is_collection(value) or call.name == "map"
    if not has_any(values, is_page_text):
        return call.apply(value, call.parameter, may_be_collection)
    parameters = [
        JSON.stringify(f"\ufdd2{index}\ufdd2" if is_page_text(values[index]) else values[index])
        for index in range(len(values))
    ]

    def escape_argument(_placeholder: str, index: str) -> str:
        text = format_value(values[int(index)])
        if call.name in ["wikilink", "embed"]:
            return sanitize_wikilink(text)
        if call.name in ["code", "code_block"]:
            return escape_fence_language(text)
        return escape_label(text)

    output = call.apply(value, ",".join(parameters), may_be_collection)
    return map_strings(output, lambda text: substitute(text, ARGUMENT_PLACEHOLDER, escape_argument))
