"""Violations in name resolution: imports, builtins, reserved words and defaults."""

import ast
import builtins
from collections.abc import Collection, Iterator

from tools.subset.traversal import collect_names, is_callee, walk_compiled_nodes
from tools.transpile import NATIVE_FUNCTIONS, TYPE_ONLY_MODULES

type Violation = tuple[ast.AST, str]

FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPE_NODES = (*FUNCTION_NODES, ast.ListComp)
COMPILED_BUILTINS = {*NATIVE_FUNCTIONS, "len", "ord", "range"}
# JavaScript's reserved words, and the globals that compiled builtins rely on.
RESERVED_NAMES = """
arguments case catch const debugger default delete do enum eval export extends false
function implements instanceof interface let new null package private protected public static super
switch this throw true typeof undefined var void Array Boolean Math Number String""".split()
ALTERNATIVES = {
    "dict": "a dict literal, or `Map()`",
    "enumerate": "`for index in range(len(items))`",
    "getattr": "`cast(Any, record)[name]`",
    "isinstance": "`type_of(value)`, or a discriminator field",
    "property": "a plain method",
    "print": "`console.log`",
    "reversed": "`for index in range(len(items) - 1, -1, -1)`",
    "set": "`Set()`",
    "sorted": "`sort_by(items, key)`",
    "tuple": "a list",
    "zip": "`for index in range(len(items))`",
}


def check_names(tree: ast.Module, modules: Collection[str]) -> Iterator[Violation]:
    nodes = [node for node, _ in walk_compiled_nodes(tree)]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    type_only_names = {
        name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node not in imports or is_type_only_import(node))
        for name in get_bound_names(node)
    }
    yield from check_scope(tree, set(), type_only_names)
    for node in nodes:
        if isinstance(node, ast.Import):
            yield node, "`import module` is not compiled. Write `from module import name`"
        elif isinstance(node, ast.ImportFrom):
            yield from ((node, message) for message in check_import(node, modules))
        if not (isinstance(node, ast.ImportFrom) and is_erased(node)):
            for name in get_bound_names(node) & {*RESERVED_NAMES}:
                yield node, f"`{name}` is reserved in JavaScript. Write another name"


def is_erased(node: ast.ImportFrom) -> bool:
    return (node.module or "").startswith(TYPE_ONLY_MODULES)


def is_type_only_import(node: ast.ImportFrom) -> bool:
    return is_erased(node) and not (node.module or "").startswith("browser.")


def check_import(node: ast.ImportFrom, modules: Collection[str]) -> Iterator[str]:
    if node.level:
        yield "a relative import is not compiled. Write the module's full name"
    elif not is_erased(node) and node.module not in modules:
        yield f"`{node.module}` is not a compiled module. Write an import from one, or `browser.*`"
    elif is_erased(node) and any(alias.asname for alias in node.names):
        yield "this import is erased, with its `as`. Write the name as it is"


def get_bound_names(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(_, str(name)):
            return {name}
        case ast.FunctionDef(name, parameters) | ast.AsyncFunctionDef(name, parameters):
            is_method = any(parameter.arg == "self" for parameter in parameters.args[:1])
            return set() if is_method else {name}
        case ast.ClassDef(name):
            return {name}
        case ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name for alias in aliases}
    return set()


def check_scope(
    scope: ast.AST, outer_names: set[str], type_only_names: set[str]
) -> Iterator[Violation]:
    """`outer_names` holds the names that the enclosing scopes bind."""
    nodes = list(walk_compiled_nodes(scope, stop_at=SCOPE_NODES))
    local_names = {name for node, _ in nodes for name in get_bound_names(node)}
    visible_names = outer_names | local_names
    for node, parent in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            if message := check_name_load(
                node.id, is_callee(node, parent), visible_names, type_only_names
            ):
                yield node, message
        if isinstance(node, SCOPE_NODES):
            yield from check_scope(node, visible_names, type_only_names)
        if isinstance(node, FUNCTION_NODES):
            mutable_names = {
                parameter.arg for parameter in (*node.args.posonlyargs, *node.args.args)
            }
            mutable_names |= {name for name in local_names if not name.isupper()}
            if any(collect_names(default) & mutable_names for default in node.args.defaults):
                yield node, "a default is evaluated at each call. Write a factory function"


def check_name_load(
    name: str, is_call_target: bool, visible_names: set[str], type_only_names: set[str]
) -> str | None:
    if name in type_only_names:
        return f"`{name}` exists only for the type checker. Write it in annotations or after `type`"
    if name in COMPILED_BUILTINS:
        if is_call_target and name in visible_names:
            return f"this call would reach the builtin `{name}`. Write another name"
        if not is_call_target and name not in visible_names:
            return f"`{name}` can only be called. Write `lambda value: {name}(value)`"
    elif name not in visible_names and hasattr(builtins, name):
        is_error = name.endswith(("Error", "Exception"))
        alternative = (
            "`Error`, from `browser.lang`" if is_error else ALTERNATIVES.get(name, "a loop")
        )
        return f"the builtin `{name}` is not compiled. Write {alternative}"
    return None
