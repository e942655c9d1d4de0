"""The types that mypy infers, looked up by an expression's source span."""

import re
from collections.abc import Mapping
from pathlib import Path

from mypy import build
from mypy.errors import CompileError
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions
from mypy.types import Type

from tools.bundle import ROOT

type Span = tuple[int, int, int | None, int | None]


def infer_types(
    modules: Mapping[str, Path], source_texts: Mapping[str, str]
) -> dict[str, dict[Span, Type]]:
    """Type errors are left to `make lint`. Only the standard library's stubs are cached."""
    options = Options()
    options.export_types = options.preserve_asts = options.check_untyped_defs = True
    options.mypy_path = [str(ROOT / "stubs")]
    options.cache_dir = str(ROOT / ".mypy_cache" / "subset")
    sources = [
        BuildSource(str(path), name, replace_non_ascii(source_texts[name]))
        for name, path in modules.items()
    ]
    try:
        result = build.build(sources, options)
    except CompileError as error:
        raise SystemExit("\n".join(error.messages)) from error
    types: dict[str, dict[Span, Type]] = {name: {} for name in modules}
    for name, spans in types.items():
        for expression in get_subexpressions(result.files[name]):
            if expression in result.types:
                span = (
                    expression.line,
                    expression.column,
                    expression.end_line,
                    expression.end_column,
                )
                spans.setdefault(span, result.types[expression])
    return types


def replace_non_ascii(text: str) -> str:
    """Replace each non-ASCII byte with a letter, so that mypy and `ast` agree on columns."""
    return re.sub(rb"[\x80-\xff]", b"x", text.encode()).decode()
