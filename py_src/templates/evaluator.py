"""Runs knap on the fields of one template, and collects the requests for the page."""

from typing import Any

from browser.lang import JSON, Array, Error, Map, Object, RegExp, Set, require
from interop.lang import substitute, to_well_formed
from markdown.escape import escape_link_destination
from templates.diagnostics import Diagnostic
from templates.escaping import escape_for_filter, escape_label
from templates.filters import FilterCall, run_filter
from templates.lookup import follow_path
from templates.render_request import RenderRequest
from templates.skeleton import Output, create_placeholder
from templates.syntax import (
    LIST_FILTER,
    LOOKUP,
    OUTPUT_FILTER,
    VARIABLE_NAMES,
    Source,
    add_knap_error,
    check_variables,
    find_uninstrumented_line,
    get_base_name,
    get_operands,
    instrument_source,
)
from templates.values import ValueTracker, format_value, is_collection, parse_json

MAX_LENGTH = 50_000_000
LIMITS = {"maxOperations": 1_000_000, "maxValueLength": MAX_LENGTH}
MARKDOWN_VARIABLES = ["content", "selection"]
HTML_FILTERS = ["markdown", "remove_html", "html_to_json"]
PLACEHOLDER_CHARACTERS = RegExp(r"[\ufdd0-\ufdd2]", "g")
# knap passes on only the message of an exception.
PAGE_DIAGNOSTIC = RegExp(r"\ufdd0(.*)$")
LIMIT_MESSAGE = "\ufdd0" + '["limit"]'


class Evaluator:
    def __init__(self, render_request: RenderRequest) -> None:
        self.variables: Map[str, Any] = Map(Object.entries(render_request["variables"]))
        self.responses = Map(render_request["responses"])
        self.marks_empty_outputs = render_request["template"]["omits_empty"]
        self.requests: Set[str] = Set()
        self.uses_content = False
        self.outputs: list[Output] = []
        self.output_length = 0
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.tracker = ValueTracker()
        self.literals: Set[Any] = Set()
        self.engine = require("knap").createEngine(
            {"filters": create_filters(self), "limits": LIMITS}
        )

    async def evaluate(self, field: str, text: str) -> str:
        """Return the skeleton of `text`, and add its outputs and errors to this object's."""
        source = Source(field, substitute(text, PLACEHOLDER_CHARACTERS, ""))
        self.add_errors(source, self.engine.validate(source.text))
        if source.is_parsed:
            check_variables(source)
        skeleton = "" if len(source.errors) > 0 else await self.render_source(source)
        self.errors = [*self.errors, *source.errors[:1]]
        self.warnings = [*self.warnings, *source.warnings]
        return skeleton

    async def render_source(self, source: Source) -> str:
        instrumented = instrument_source(source)
        malformed_line = find_uninstrumented_line(instrumented)
        if malformed_line > 0:
            source.add_error(malformed_line, "unclosed", "}")
            return ""
        self.add_literals(source)
        result = await self.engine.render(
            instrumented, {"variables": {}, "resolveVariable": lambda name: self.resolve(name)}
        )
        self.add_errors(source, result.errors)
        return str(result.output)

    def add_errors(self, source: Source, errors: list[Any]) -> None:
        names = [name for name in Object.keys(self.engine.filters) if not name.startswith("_")]
        for error in errors:
            page_diagnostic = PAGE_DIAGNOSTIC.exec(error.message)
            if page_diagnostic is None:
                add_knap_error(source, error, names)
            else:
                details = JSON.parse(page_diagnostic[1])
                source.add_error(error.line, details[0], *details[1:])

    def add_literals(self, source: Source) -> None:
        """A string that the template outputs or assigns is the author's own Markdown."""
        for node in source.nodes:
            if node.type == "literal":
                self.literals.add(node.unquotedValue or node.value)
            elif node.type == "identifier":
                self.literals.add(node.name)
            elif node.type == "set":
                for operand in get_operands(node.value):
                    if operand.type == "literal":
                        self.tracker.add_markdown(operand.value, operand.value)
        self.literals.add("")

    def query_page(self, request_type: str, text: str, option: str) -> Any:
        """Raise an error if there is no response yet, which skips the rest of the expression."""
        request = JSON.stringify([request_type, text, option])
        response = self.responses.get(request)
        if response is None:
            self.requests.add(request)
            raise Error("The page request is pending.")
        if response["diagnostic"] is not None:
            raise Error("\ufdd0" + JSON.stringify(response["diagnostic"]))
        return response["value"]

    def resolve(self, reference: str) -> Any:
        name = get_base_name(reference)
        if name not in VARIABLE_NAMES and not LOOKUP.test(name):
            return Array()[0]  # For `undefined`, knap passes a bare argument as a string.
        self.uses_content = self.uses_content or name in ["content", "contentHtml"]
        value = (
            self.variables.get(name)
            if self.variables.has(name)
            else self.query_page("variable", name, "")
        )
        if name in MARKDOWN_VARIABLES:
            self.tracker.add_markdown(value, value)
        else:
            self.tracker.add_page_text(value)
        return value if name == reference else follow_path(value, reference[len(name) :], [])

    def run_html_filter(self, name: str, value: Any, parameter: str) -> Any:
        if name == "markdown" and Array.isArray(value):
            value = "\n".join([format_value(item) for item in value])
        items = value if Array.isArray(value) else [value]
        outputs = self.query_page(
            name, JSON.stringify([format_value(item) for item in items]), parameter
        )
        if name == "markdown":
            self.tracker.add_markdown(outputs, outputs)
        return outputs if Array.isArray(value) else outputs[0]

    def add_fragment_links(self, value: Any, label: str) -> Any:
        """Follow each text, or each highlight's text, with a link to it on the page."""
        items = value if Array.isArray(value) else [value]
        texts = [format_value(item.text if is_collection(item) else item) for item in items]
        urls = self.query_page("fragment_link", JSON.stringify(texts), "")
        outputs: list[Any] = []
        for index in range(len(items)):
            text = texts[index]
            link = f" [{escape_label(label)}]({escape_link_destination(urls[index])})"
            markdown = self.tracker.get_markdown(text) or escape_for_filter(text, False)
            linked = text and text + link
            self.tracker.add_markdown(linked, text and markdown + link)
            outputs.append(
                {**items[index], "text": linked} if is_collection(items[index]) else linked
            )
        return outputs if Array.isArray(value) else outputs[0]

    def add_output(self, value: Any, name: str, has_fallback: bool) -> str:
        is_list = Array.isArray(value)
        items = [to_well_formed(format_value(item)) for item in list_output_items(value)]
        items = [item for item in items if item != ""]
        text = ("\n\n" if is_list and is_highlight(value[0]) else ", ").join(items)
        is_falsy = text == "" or value == 0 or value is False
        if (has_fallback and is_falsy) or (text == "" and not self.marks_empty_outputs):
            return ""
        self.output_length += len(text)
        if self.output_length > MAX_LENGTH:
            raise Error(LIMIT_MESSAGE)
        self.outputs.append(
            {
                "name": name,
                "text": text,
                "items": items if is_list else None,
                "markdown": self.format_markdown(value, name),
                "is_page_url": text in [self.variables.get("source"), self.variables.get("url")],
                "is_formatted_date": self.tracker.formatted_dates.has(text),
            }
        )
        return create_placeholder(len(self.outputs) - 1)

    def format_markdown(self, value: Any, name: str) -> str | None:
        if name == "content" and value == self.variables.get("content"):
            return str(value)
        if not self.tracker.has_markdown(value):
            return None
        forms = [
            self.tracker.get_markdown(item) or escape_for_filter(format_value(item), False)
            for item in list_output_items(value)
        ]
        separator = "\n\n" if is_highlight(value[0]) or "\n" in "".join(forms) else ", "
        return to_well_formed(separator.join([form for form in forms if form != ""]))


def is_highlight(value: Any) -> bool:
    return is_collection(value) and value.timestamp is not None and value.text is not None


def list_output_items(value: Any) -> list[Any]:
    items = value if Array.isArray(value) else [value]
    return [item.text if is_highlight(item) else item for item in items]


def convert_to_list(value: Any) -> Any:
    if value is None or Array.isArray(value):
        return value
    parsed = parse_json(format_value(value))
    return parsed if Array.isArray(parsed) else [] if value == "" else [value]


def create_filters(evaluator: Evaluator) -> Any:
    def wrap_standard_filter(name: str, run: Any) -> Any:
        def wrapper(_text: str, parameter: str | None, context: Any) -> Any:
            call = FilterCall(name, run, parameter, context)
            return run_filter(call, evaluator.tracker, evaluator.literals)

        return Object.assign(wrapper, {"metadata": run.metadata})

    def wrap_html_filter(name: str) -> Any:
        return lambda _, parameter, context: evaluator.run_html_filter(
            name, context.rawValue, parameter or ""
        )

    standard_filters = Object.entries(require("knap").standardFilters)
    return {
        **Object.fromEntries(
            [(name, wrap_standard_filter(name, run)) for name, run in standard_filters]
        ),
        **Object.fromEntries([(name, wrap_html_filter(name)) for name in HTML_FILTERS]),
        "fragment_link": lambda _, __, context: evaluator.add_fragment_links(
            context.rawValue, format_value(context.rawArguments[0] or "link")
        ),
        "plain": lambda _, __, context: context.rawValue,
        LIST_FILTER: lambda _, __, context: convert_to_list(context.rawValue),
        OUTPUT_FILTER: lambda _, __, context: evaluator.add_output(
            context.rawValue, context.rawArguments[0], bool(context.rawArguments[1])
        ),
    }
