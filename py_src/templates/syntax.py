"""Checks a field's source with knap's parser, and routes each output through a filter of ours.

knap has no hook for output, so `instrument_source` inserts the filter into the source.
"""

from typing import Any

from browser.lang import Array, Object, RegExp, Set, require
from interop.lang import get_type_name, sort_by, substitute
from templates.diagnostics import Diagnostic, create_diagnostic

OUTPUT_FILTER = "_output"
LIST_FILTER = "_list"  # Lets a loop run over a selector that has one match.
VARIABLES = """title author published url source domain site description image favicon language
words date time created noteName content contentHtml fullHtml selection selectionHtml highlights"""
VARIABLE_NAMES = VARIABLES.replace("\n", " ").split(" ")
LOOKUP = RegExp(r"^(?:meta:(?:name|property)|selector|selectorHtml|schema):.")
LOOKUP_EXAMPLES = ["meta:name:…", "meta:property:…", "selector:…", "selectorHtml:…", "schema:…"]
UNSUPPORTED_VARIABLES = ["transcript", "model", "modelId", "modelProvider"]
PROMPT = RegExp(r"^\{\{\s*(?:prompt:|(?:\x22[^\x22]*|'[^']*)\p{L})", "u")
NOT_NEWLINE = RegExp(r"[^\n]", "g")
MISSING_CLOSER = RegExp(r"^(?:Missing|Unclosed|Malformed).*?(\{% end\w+ %\}|\}\}|%\}|#\})")
UNKNOWN_FILTER = RegExp(r'^Unknown filter "([^"]*)"')


class Source:
    """One field of a template, parsed."""

    def __init__(self, field: str, text: str) -> None:
        self.field = field
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.text = remove_prompts(self, text)
        self.nodes: list[Any] = []  # All statements and expressions.
        self.argument_nodes: Set[Any] = Set()
        parsed = require("knap").parse(self.text)
        collect_nodes(self, parsed.ast, False)
        self.is_parsed = len(parsed.errors) == 0

    def add_error(self, line: int, code: str, *values: str) -> None:
        self.errors.append(create_diagnostic(self.field, line, code, *values))


def collect_nodes(source: Source, value: Any, is_argument: bool) -> None:
    if value is not None and get_type_name(value) == "object":
        if not Array.isArray(value) and value.type is not None:
            source.nodes.append(value)
            if is_argument:
                source.argument_nodes.add(value)
        for key, child in Object.entries(value):
            collect_nodes(source, child, is_argument or key == "args")


def get_line_offsets(text: str) -> list[int]:
    offsets = [0]
    for line in text.split("\n"):
        offsets.append(offsets[-1] + len(line) + 1)
    return offsets


def get_offset(line_offsets: list[int], token: Any) -> int:
    return int(line_offsets[token.line - 1] + token.column - 1)


def remove_prompts(source: Source, text: str) -> str:
    """Replace each prompt for a language model by an empty string of the same extent."""
    line_offsets = get_line_offsets(text)
    start, start_line = 0, 0
    for token in require("knap").tokenize(text).tokens:
        offset = get_offset(line_offsets, token)
        if token.type == "variable_start":
            start, start_line = offset, token.line
        elif token.type == "variable_end" and PROMPT.test(text[start:offset]):
            source.warnings.append(create_diagnostic(source.field, start_line, "prompt"))
            blank = substitute(text[start + 4 : offset], NOT_NEWLINE, " ")
            text = text[:start] + '{{""' + blank + text[offset:]
    return text


def get_base_name(name: str) -> str:
    return name if ":" in name else name.split(".")[0]


def find_closest_name(name: str, candidates: list[str]) -> str:
    distance = require("fastest-levenshtein").distance
    return sort_by(candidates, lambda candidate: distance(name.lower(), candidate.lower()))[0]


def add_knap_error(source: Source, error: Any, filter_names: list[str]) -> None:
    missing, unknown = MISSING_CLOSER.exec(error.message), UNKNOWN_FILTER.exec(error.message)
    if error.code == "LIMIT_EXCEEDED":
        source.add_error(0, "limit")
    elif missing is not None:
        source.add_error(error.line, "unclosed", missing[1])
    elif unknown is not None:
        closest = find_closest_name(unknown[1], filter_names)
        source.add_error(error.line, "unknown_filter", unknown[1], closest)
    else:
        source.add_error(error.line, "syntax", error.message)


def check_variables(source: Source) -> None:
    """A bare word among a filter's arguments is a string to knap, so it is not checked."""
    names = [*VARIABLE_NAMES]
    for node in source.nodes:
        if node.type == "set":
            names.append(node.variable)
        elif node.type == "for":
            names = [*names, node.iterator, f"{node.iterator}_index", "loop"]
    for node in source.nodes:
        if node.type != "identifier" or source.argument_nodes.has(node):
            continue
        name = get_base_name(node.name)
        if name in names or LOOKUP.test(name):
            continue
        if name in UNSUPPORTED_VARIABLES:
            source.warnings.append(create_diagnostic(source.field, node.line, "unsupported", name))
        else:
            closest = (
                find_closest_name(name[: name.find(":")] + ":…", LOOKUP_EXAMPLES)
                if ":" in name
                else find_closest_name(name, names)
            )
            source.add_error(node.line, "unknown_variable", name, closest)


def is_fallback(expression: Any) -> bool:
    return bool(expression.type == "binary" and expression.operator == "??")


def get_operands(expression: Any) -> list[Any]:
    """Return the expressions that `expression` may evaluate to."""
    if is_fallback(expression):
        return [*get_operands(expression.left), expression.right]
    return [expression]


def get_output_name(expression: Any) -> str:
    """Return the name of a bare variable, "plain" after that filter, or else "value"."""
    is_variable = expression.type == "identifier" and expression.name in VARIABLE_NAMES
    is_plain = expression.type == "filter" and expression.name == "plain"
    return str(expression.name) if is_variable or is_plain else "value"


def instrument_source(source: Source) -> str:
    """Return the source with OUTPUT_FILTER on each output, and LIST_FILTER on each iterable."""
    line_offsets = get_line_offsets(source.text)
    expressions = [node.expression for node in source.nodes if node.type == "variable"]
    expressions.reverse()
    insertions: list[tuple[int, str]] = []
    is_loop = False
    for token in require("knap").tokenize(source.text).tokens:
        offset = get_offset(line_offsets, token)
        if token.type == "keyword_for" or token.type == "tag_end":
            if is_loop:
                insertions.append((offset, f" |{LIST_FILTER} "))
            is_loop = token.type == "keyword_for"
        elif token.type == "variable_end":
            expression = expressions.pop()
            last = get_operands(expression)[-1]
            if last.type != "literal":
                insertions.append((offset, f' |{OUTPUT_FILTER}:"{get_output_name(last)}"'))
            while is_fallback(expression):  # A filter binds more tightly than `??`.
                name = get_output_name(get_operands(expression.left)[-1])
                call = f' |{OUTPUT_FILTER}:"{name}",true '
                insertions.append((get_offset(line_offsets, expression), call))
                expression = expression.left
    text = source.text
    for offset, insertion in sort_by(insertions, lambda item: -item[0]):
        text = text[:offset] + insertion + text[offset:]
    return text


def find_uninstrumented_line(instrumented: str) -> int:
    """Return the line of an output whose malformed arguments absorbed OUTPUT_FILTER, or 0."""
    for node in Source("", instrumented).nodes:
        for operand in get_operands(node.expression) if node.type == "variable" else []:
            if operand.type != "literal" and operand.name != OUTPUT_FILTER:
                return int(node.line)
    return 0
