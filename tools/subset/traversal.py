"""The part of a syntax tree that becomes JavaScript."""

import ast
from collections.abc import Iterator

TYPE_ONLY_FIELDS = ("annotation", "returns", "type_params", "bases")


def get_compiled_children(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Call(ast.Name("cast"), [_, value]):
            return [value]
        case ast.ExceptHandler(body=body):
            return list(body)
        case ast.TypeAlias() | ast.If(ast.Name("TYPE_CHECKING")) | ast.ClassDef(bases=[_, *_]):
            return []
    fields = [value for name, value in ast.iter_fields(node) if name not in TYPE_ONLY_FIELDS]
    values = [item for value in fields for item in (value if isinstance(value, list) else [value])]
    return [value for value in values if isinstance(value, ast.AST)]


def walk_compiled_nodes(
    parent: ast.AST, stop_at: tuple[type, ...] = ()
) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yield each node with its parent, skipping annotations and other type-only code."""
    for node in get_compiled_children(parent):
        yield node, parent
        if not isinstance(node, stop_at):
            yield from walk_compiled_nodes(node, stop_at)


def contains_node(tree: ast.AST, *node_types: type[ast.AST]) -> bool:
    return any(isinstance(node, node_types) for node in ast.walk(tree))


def collect_names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def is_callee(node: ast.AST, parent: ast.AST) -> bool:
    return isinstance(parent, ast.Call) and parent.func is node
