"""Reject the Python that tools/transpile.py would miscompile."""

import ast
from collections.abc import Iterator
from pathlib import Path

from tools.subset.inference import infer_types
from tools.subset.names import check_names
from tools.subset.syntax import check_syntax
from tools.subset.traversal import walk_compiled_nodes
from tools.subset.type_rules import TypeRules


def find_modules(directory: Path) -> dict[str, Path]:
    return {
        ".".join(path.relative_to(directory).with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted(directory.rglob("*.py"))
    }


def find_violations(*directories: Path) -> Iterator[str]:
    """Yield one line per violation: "file:line: the miscompilation. Write the alternative"."""
    modules = {
        name: path for directory in directories for name, path in find_modules(directory).items()
    }
    sources = {name: path.read_text(encoding="utf-8") for name, path in modules.items()}
    try:
        trees = {name: ast.parse(sources[name], path) for name, path in modules.items()}
    except SyntaxError as error:
        yield f"{error.filename}:{error.lineno}: {error.msg}"
        return
    types = infer_types(modules, sources)
    for name, tree in trees.items():
        type_rules = TypeRules(types[name])
        violations = list(check_names(tree, modules.keys()))
        for node, parent in walk_compiled_nodes(tree):
            messages = (*check_syntax(node, parent), *type_rules.check_node(node, parent))
            violations += [(node, message) for message in messages]
        for line, message in sorted(
            {(vars(node)["lineno"], message) for node, message in violations}
        ):
            yield f"{modules[name]}:{line}: {message}"


def check_subset(*directories: Path) -> None:
    if violations := list(find_violations(*directories)):
        raise SystemExit(
            "\n".join(
                [*violations, "The code is outside the compiled subset: see docs/python-subset.md."]
            )
        )
