"""Violations that the syntax tree shows without type information."""

import ast
from collections.abc import Iterator

from tools.subset.traversal import collect_names, contains_node

UNSUPPORTED_NODES: dict[type[ast.AST], str] = {
    ast.AsyncFor: "`async for` is not compiled. Write `while` with `await`",
    ast.AsyncWith: "`async with` is not compiled. Write `try` and `finally`",
    ast.DictComp: "a dict comprehension is not compiled. Write a loop that fills a `Map`",
    ast.GeneratorExp: "a generator expression is not compiled. Write a list comprehension",
    ast.Match: "`match` is not compiled. Write `if` and `elif`",
    ast.NamedExpr: "`:=` declares no variable. Write the assignment on its own line",
    ast.Set: "a set is not compiled. Write `Set([...])`, or a tuple after `in`",
    ast.SetComp: "a set is not compiled. Write `Set([...])`",
    ast.TemplateStr: "a t-string is not compiled. Write an f-string",
    ast.TryStar: "`except*` is not compiled. Write `except Exception`",
    ast.With: "`with` is not compiled. Write `try` and `finally`",
    ast.keyword: "a keyword argument is dropped. Write it by position, or write a dict literal",
}
ARGUMENT_COUNTS = {
    **dict.fromkeys(("abs", "bool", "chr", "float", "len", "ord", "str"), "one argument"),
    "int": "one argument, or `parseInt(text, radix)`",
    "list": "one argument, or `[]`",
    "round": "one argument, or `round(x * 100) / 100`",
}
BIT_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift)


def check_syntax(node: ast.AST, parent: ast.AST) -> Iterator[str]:
    if type(node) in UNSUPPORTED_NODES:
        yield UNSUPPORTED_NODES[type(node)]
    elif isinstance(node, ast.ClassDef):
        yield from check_class(node, parent)
    elif isinstance(node, ast.stmt):
        yield from check_statement(node)
        if isinstance(parent, ast.ClassDef):
            yield from check_member(node)
    else:
        yield from check_expression(node, parent)


def check_class(node: ast.ClassDef, parent: ast.AST) -> Iterator[str]:
    if not isinstance(parent, ast.Module):
        yield "a nested class is not compiled. Write it at the top of its module"
    if node.bases and not is_type_only_class(node):
        yield "a class with a base is emptied. Write a plain class that holds the other"
    if node.decorator_list:
        yield "a class's decorator is dropped. Write a plain class with `__init__`"
    if not node.name[0].isupper():
        yield "this class would be called without `new`. Write its name with a capital first"


def is_type_only_class(node: ast.ClassDef) -> bool:
    """Return whether `node` is a TypedDict, a Protocol or a subclass that only adds fields."""
    if any(ast.unparse(base).startswith(("TypedDict", "Protocol")) for base in node.bases):
        return True
    fields = node.body[1:] if ast.get_docstring(node) else node.body
    return all(isinstance(field, ast.AnnAssign) and not field.value for field in fields)


def check_member(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name, parameters) | ast.AsyncFunctionDef(name, parameters):
            first = [parameter.arg for parameter in (*parameters.posonlyargs, *parameters.args)][:1]
            if node.decorator_list or first != ["self"]:
                yield "only plain methods are compiled. Write one that takes `self`, or a function"
            if name.startswith("__") and name.endswith("__") and name != "__init__":
                yield f"`{name}` is never called. Write a method with a plain name"
            if contains_node(node, ast.Yield, ast.YieldFrom):
                yield "a method cannot yield. Write a function, or return a list"
        case ast.Assign() | ast.AnnAssign(value=ast.expr()):
            yield "a class attribute is dropped. Write it in `__init__`, or as a module constant"


def check_statement(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.Try(handlers=handlers, orelse=orelse):
            exception_types = [
                ast.unparse(handler.type) if handler.type else "Exception" for handler in handlers
            ]
            if exception_types not in ([], ["Exception"]):
                yield "a handler catches every error. Write a single `except Exception`"
            if orelse:
                yield "the `else` of a `try` is dropped. Write its lines after the `try`"
        case ast.For(iter=ast.Call(ast.Name("range")), orelse=[_, *_]):
            yield "the `else` of a loop over `range` is dropped. Write a flag, or return early"
        case ast.If(ast.Name("TYPE_CHECKING"), orelse=[_, *_]):
            yield "the `else` of `if TYPE_CHECKING` is dropped. Write its lines after the `if`"
        case ast.Assign(targets) if any(contains_node(target, ast.Starred) for target in targets):
            yield "a starred target is not compiled. Write an index and a slice"
        case ast.AugAssign(target, ast.FloorDiv() | ast.Mod() | ast.Pow()) if has_side_effects(
            target
        ):
            yield "the target is evaluated twice. Write the call on its own line"


def check_expression(node: ast.AST, parent: ast.AST) -> Iterator[str]:
    match node:
        case ast.arg() if isinstance(parent, ast.arguments):
            if node in (*parent.kwonlyargs, parent.kwarg):
                yield "a keyword parameter is never bound. Write a positional one"
        case ast.Constant(value) if not isinstance(value, str | int | float | None):
            yield f"{ast.unparse(node)} is not compiled. Write a string, a number or `pass`"
        case ast.Constant(int(value)) if value > 2**53:
            yield "an integer past 2**53 is rounded. Write a smaller one"
        case ast.FormattedValue(_, conversion, spec) if spec or conversion != -1:
            yield "the format is dropped. Write `{value}`, with `pad_start` or `round`"
        case ast.Slice(step=ast.expr()):
            yield "a slice's step is dropped. Write `.reverse()` on a copy, or a loop"
        case ast.Subscript(_, ast.Slice(), ast.Store() | ast.Del()):
            yield "a slice cannot be assigned. Write `items = [*items[:a], *new, *items[b:]]`"
        case ast.Subscript(_, ast.UnaryOp(ast.USub()), ast.Store() | ast.Del()):
            yield "a negative index can only be read. Write `items[len(items) - 1]`"
        case ast.BinOp(left, op, right) if isinstance(op, BIT_OPERATORS):
            if exceeds_int32(left, op, right):
                yield "bit operators wrap at 32 bits. Write values below `1 << 31`"
        case ast.ListComp():
            yield from check_comprehension(node)
        case ast.Call(ast.Name(name), args):
            yield from check_builtin_call(name, args, node, parent)


def check_comprehension(node: ast.ListComp) -> Iterator[str]:
    if contains_node(node, ast.Await) or any(loop.is_async for loop in node.generators):
        yield "a comprehension cannot await. Write a loop"
    targets = {name for loop in node.generators for name in collect_names(loop.target)}
    for name in targets & collect_names(node.generators[0].iter):
        yield f"the loop variable shadows the outer `{name}` too early. Write another name"


def check_builtin_call(
    name: str, args: list[ast.expr], call: ast.AST, parent: ast.AST
) -> Iterator[str]:
    is_spread = any(isinstance(argument, ast.Starred) for argument in args)
    if name in ARGUMENT_COUNTS and (len(args) != 1 or is_spread):
        yield f"this form of `{name}` is not compiled. Write {ARGUMENT_COUNTS[name]}"
    elif name in ("max", "min") and len(args) == 1 and not is_spread:
        yield f"`{name}` of a list gives NaN. Write a loop with `{name}(best, item)`"
    elif name == "range" and (is_spread or getattr(parent, "iter", None) is not call):
        yield "`range` works only in a loop. Write `[i for i in range(n)]`"


def has_side_effects(tree: ast.AST) -> bool:
    """Return whether `tree` contains a call that is not known to be pure."""
    callees = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return any(ast.unparse(callee) not in (*ARGUMENT_COUNTS, "cast") for callee in callees)


def exceeds_int32(left: ast.expr, op: ast.operator, right: ast.expr) -> bool:
    values = [getattr(side, "value", None) for side in (left, right)]
    first, second = (value if isinstance(value, int) else 1 for value in values)
    return (first << min(second, 32) if isinstance(op, ast.LShift) else first | second) >= 2**31
