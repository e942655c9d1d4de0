"""Code that the transpiler would miscompile is reported with its file, line and alternative."""

from textwrap import indent

import pytest

from tools.subset import check_subset, find_violations

PREAMBLE = """\
from collections.abc import Callable, Sequence
from typing import Any, TypedDict, cast
from browser.lang import Map, Set
class Options(TypedDict, total=False):
    force: bool
class Box:
    def find(self) -> int: return 1
    def size(self) -> int: return 1
async def sample(
    items: list[int], pairs: list[tuple[int, int]], optional: list[int] | None, text: str, n: int,
    flag: bool, end: int | None, table: dict[str, int], options: Options, box: Box,
    names: Set[str], sequence: Sequence[int], untyped: Any,
) -> None:
"""
# The last line of each is the violation. A leading "!" puts it outside the function.
REJECTED = [
    ("if items: pass", "len(items) > 0"),
    ("while not sequence: pass", "len(items) > 0"),
    ("x = optional or [1]", "len(items) > 0"),
    ("x = 1 if flag and items else 2", "len(items) > 0"),
    ("x = bool(options)", "len(items) > 0"),
    ("x = [1 for row in [items] if row]", "len(items) > 0"),
    ("x = ['ёж😀', not items]", "len(items) > 0"),
    ("x = f'ёж {1 if items else 2}'", "len(items) > 0"),
    ("x = lambda: not items", "len(items) > 0"),
    ("x = items + items", "[*a, *b]"),
    ("items += [1]", "[*a, *b]"),
    ("x = [0] * n", "[*a, *b]"),
    ("x = table | table", "{**a, **b}"),
    ("x = '#' * n", "repeat("),
    ("x = '%s' % text", "f-string"),
    ("flag |= n > 1", "`or`"),
    ("x = 1 << 31", "32 bits"),
    ("x = n & 0xFFFFFFFF", "32 bits"),
    ("x = 2**3 + 9007199254740993", "2**53"),
    ("x = items == []", "identity"),
    ("x = (n, 1) < (2, n)", "identity"),
    ("x = (1, 2) in pairs", "identity"),
    ("x = flag == n", "int(flag)"),
    ("x = 'a' in table", "is not None"),
    ("items[box.size()] //= 2", "twice"),
    ("for key in table: pass", "Object.keys"),
    ("for name in names: pass", "list(values)"),
    ("for char in text: pass", "list(values)"),
    ("x = [a + b for a in text for b in text]", "list(values)"),
    ("x = len(options)", "Object.keys"),
    ("x = table.get('a')", "record[key]"),
    ("x = options.get('force')", "record[key]"),
    ("x = {(1, 2): 3}[1, 2]", "Map"),
    ("x = text.strip('/')", "RegExp"),
    ("x = text.split()", "split(separator)"),
    ("x = text.split(',', 1)", "split(separator)"),
    ("x = text.split(None)", "split_at"),
    ("x = text.replace('a', 'b', 1)", "RegExp"),
    ("x = text.rfind('a', 1)", "text[:end]"),
    ("x = text.isdigit()", "RegExp"),
    ("x = text.startswith(('a', 'b'))", "two calls"),
    ("x = ' '.join(names.values())", "list(values)"),
    ("x = items.pop(0)", "slice"),
    ("items.sort()", "sort_by"),
    ("items.extend(items)", "append"),
    ("x = n.bit_length()", "arithmetic"),
    ("x = box.find()", "js_find"),
    ("x = box.size", "lambda"),
    ("x = items.append", "lambda"),
    ("x = f'{flag}'", "a if value else b"),
    ("x = str(items)", "a if value else b"),
    ("x = f'{n:02}'", "pad_start"),
    ("x = f'{text!r}'", "format is dropped"),
    ("items[-1] = 0", "len(items) - 1"),
    ("items[1:] = []", "slice cannot be assigned"),
    ("x = items[::-1]", "reverse"),
    ("x = items[:end]", "len(items)"),
    ("del items[0]", "hole"),
    ("a, *b = items", "starred"),
    ("a, b = names.values()", "list(values)"),
    ("x = [items for items in items]", "another name"),
    ("x = [await each for each in untyped]", "loop"),
    ("x = list(each for each in items)", "list comprehension"),
    ("x = {1, 2}", "Set("),
    ("x = {each: 1 for each in items}", "Map"),
    ("x = (y := 1)", "own line"),
    ("with untyped: pass", "finally"),
    ("x = b'a'", "string"),
    ("x = untyped(a=1)", "by position"),
    ("def inner(*, a: int) -> None: pass", "positional"),
    ("x = [lambda i=i: i for i in items]", "factory"),
    ("x = max(items)", "loop"),
    ("x = max(text, 'a')", "numbers"),
    ("x = int(text, 16)", "parseInt"),
    ("x = round(1.25, 1)", "100"),
    ("x = list(range(n))", "only in a loop"),
    ("x = enumerate(items)", "range(len(items))"),
    ("x = isinstance(untyped, str)", "type_of"),
    ("x = untyped(len)", "lambda"),
    ("raise ValueError('a')", "`Error`"),
    ("max = untyped\nx = max(1, 2)", "another name"),
    ("default = 1", "another name"),
    ("x = Map[str, int]()", "without `new`"),
    ("make = Box\nx = make()", "without `new`"),
    ("def Shout() -> None: pass\nShout()", "lower case"),
    ("class Inner: pass", "top of its module"),
    ("!Rule = Callable[[], int]", "after `type`"),
    ("!import math", "from module import name"),
    ("!from re import compile", "browser.*"),
    ("!from . import other", "full name"),
    ("!from browser.lang import RegExp as Pattern", "as it is"),
    ("!class Crate(Box): pass", "plain class"),
    ("!class _Crate: pass", "capital"),
    ("!class Crate:\n    LIMIT = 1", "module constant"),
    ("!class Crate:\n    def size(box) -> int: return 1", "plain methods"),
    ("!class Crate:\n    def __len__(self) -> int: return 1", "plain name"),
    ("!class Crate:\n    def each(self) -> Any: yield 1", "return a list"),
]
# The first line of each is the violation.
REJECTED_BLOCKS = [
    ("match n:\n    case 1: pass", "elif"),
    ("try: pass\nexcept KeyError: pass", "except Exception"),
    ("try: pass\nexcept Exception: pass\nelse: pass", "after the `try`"),
    ("for i in range(n): pass\nelse: pass", "flag"),
]
ACCEPTED = [
    "x = optional or []",
    "x = text or 'none'",
    "x = end or 0",
    "if box and names and n & 4 and pairs[0]: pass",
    "if optional is not None and len(optional) > 0: pass",
    "x = items is optional",
    "x = cast(Any, items).splice(1, 2)",
    "x = cast(Callable[..., str], untyped)(1)",
    "x = untyped.get('a') or untyped['b'].strip()",
    "x = names.has is None",
    "x = max(*items)",
    "x: Map[str, int] = Map()",
    "type = id = filter = 1\nx = type + id + filter",
    "x = 0 < len(text) < 3",
    "x = untyped.default.new",
]
SNIPPETS = [*dict(REJECTED), *dict(REJECTED_BLOCKS), *ACCEPTED]
FIRST_LINE = PREAMBLE.count("\n") + 1


@pytest.fixture(scope="module")
def violations(tmp_path_factory):
    """Each snippet's violations, as "line: message". One run of mypy serves them all."""
    directory = tmp_path_factory.mktemp("subset") / "package"
    directory.mkdir()
    paths = {snippet: directory / f"sample{n}.py" for n, snippet in enumerate(SNIPPETS)}
    for snippet, path in paths.items():
        if snippet.startswith("!"):
            path.write_text(f"{PREAMBLE.rstrip()} pass\n{snippet[1:]}\n")
        else:
            path.write_text(f"{PREAMBLE}{indent(snippet, '    ')}\n")
    lines = list(find_violations(directory.parent))
    return {
        snippet: [line.removeprefix(f"{path}:") for line in lines if line.startswith(f"{path}:")]
        for snippet, path in paths.items()
    }


@pytest.mark.parametrize(("snippet", "expected_hint"), [*REJECTED, *REJECTED_BLOCKS])
def test_miscompiled_construct_is_reported_on_its_line(snippet, expected_hint, violations):
    line = FIRST_LINE + (snippet.count("\n") if (snippet, expected_hint) in REJECTED else 0)
    assert any(expected_hint in violation for violation in violations[snippet]), violations[snippet]
    assert all(violation.startswith(f"{line}: ") for violation in violations[snippet]), violations[
        snippet
    ]


@pytest.mark.parametrize("snippet", ACCEPTED)
def test_supported_construct_is_accepted(snippet, violations):
    assert violations[snippet] == []


def test_changed_type_is_detected_in_an_unchanged_importer(tmp_path):
    (tmp_path / "importer.py").write_text("from provider import VALUE\nx = not VALUE\n")
    (tmp_path / "provider.py").write_text("VALUE = ''\n")
    check_subset(tmp_path)
    (tmp_path / "provider.py").write_text("VALUE = ['']\n")
    for _ in ("fresh", "cached"):
        with pytest.raises(SystemExit, match="importer.py:2: an empty list"):
            check_subset(tmp_path)


def test_syntax_error_is_reported_with_its_line(tmp_path):
    (tmp_path / "broken.py").write_text("x = 1\ny = = 2\n")
    with pytest.raises(SystemExit, match="broken.py:2: invalid syntax"):
        check_subset(tmp_path)
