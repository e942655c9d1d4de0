"""Violations that need inferred types. Values of type Any are not checked."""

import ast
import builtins
from collections.abc import Iterator, Mapping

from mypy.types import ProperType, Type

from tools.subset.inference import Span
from tools.subset.methods import SUPPORTED_METHODS, check_builtin_method
from tools.subset.runtime_types import (
    can_be_empty,
    get_item_types,
    get_runtime_type,
    get_union_members,
    has_member,
    has_method,
)
from tools.subset.traversal import is_callee
from tools.transpile import NATIVE_FUNCTIONS, NATIVE_METHODS, may_be_iterator

CONTAINER_TYPES = {"list", "dict"}
RENAMED_BY_ARITY = {("join", 1), ("replace", 2)}


class TypeRules:
    def __init__(self, types: Mapping[Span, Type]) -> None:
        self.types = types

    def get_types(self, node: ast.expr) -> list[ProperType]:
        span = node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
        return get_union_members(self.types.get(span))

    def get_runtime_types(self, node: ast.expr) -> set[str]:
        return set(map(get_runtime_type, self.get_types(node)))

    def is_indexable(self, node: ast.expr) -> bool:
        return "str" not in self.get_runtime_types(node) and all(
            get_runtime_type(member_type) != "object" or has_member(member_type, "__getitem__")
            for member_type in self.get_types(node)
        )

    def check_node(self, node: ast.AST, parent: ast.AST) -> Iterator[str]:
        for condition in get_conditions(node):
            if any(map(can_be_empty, self.get_types(condition))):
                yield "an empty list or dict is true. Write `len(items) > 0`, or `is not None`"
        if any("dict" in self.get_runtime_types(iterable) for iterable in get_iterables(node)):
            yield "a dict cannot be iterated or measured. Write `Object.keys(record)`, or a `Map`"
        if not all(map(self.is_indexable, get_indexed_iterables(node))):
            yield "a loop reads by index. Write `list(values)`"
        match node:
            case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                yield from self.check_operator(
                    op, self.get_runtime_types(left), self.get_runtime_types(right)
                )
            case ast.Compare(first, ops, others):
                for left, comparison, right in zip([first, *others], ops, others, strict=False):
                    yield from self.check_comparison(left, comparison, right)
            case ast.FormattedValue(value) | ast.Call(ast.Name("str"), [value]):
                if self.get_runtime_types(value) & {"bool", *CONTAINER_TYPES}:
                    yield "bools and lists format wrongly. Write `a if value else b`, or `join`"
            case ast.Call(ast.Attribute(owner, name), args) if (
                "class" not in self.get_runtime_types(node.func)
            ):
                yield from self.check_method(owner, name, args)
            case ast.Call():
                yield from self.check_call(node)
            case ast.Subscript():
                yield from self.check_subscript(node)
            case ast.Attribute(owner, name) if not is_callee(node, parent):
                is_bound = any(
                    has_method(member_type, name) for member_type in self.get_types(owner)
                )
                if is_bound and not isinstance(parent, ast.Compare):
                    yield f"a method loses its receiver. Write `lambda x: {ast.unparse(node)}(x)`"
            case ast.Assign([ast.Tuple() | ast.List()], value) if not self.is_indexable(value):
                yield "unpacking reads by index. Write `list(values)`"

    def check_operator(self, op: ast.operator, left: set[str], right: set[str]) -> Iterator[str]:
        operand_types = left | right
        if operand_types & CONTAINER_TYPES:
            yield "operators stringify a list or dict. Write `[*a, *b]`, `{**a, **b}` or a loop"
        elif "str" in operand_types and not isinstance(op, ast.Add):
            yield "only `+` works on strings. Write `repeat(text, times)`, or an f-string"
        elif operand_types == {"bool"} and isinstance(op, ast.BitAnd | ast.BitOr | ast.BitXor):
            yield "bit operators turn bools into numbers. Write `and`, `or` or `!=`"

    def check_comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Iterator[str]:
        left_types, right_types = self.get_runtime_types(left), self.get_runtime_types(right)
        if isinstance(op, ast.In | ast.NotIn):
            if right_types & {"dict", "object"}:
                yield "`in` works on strings and lists. Write `record[key] is not None`, or `has`"
            items = [
                item
                for member_type in self.get_types(right)
                for item in get_item_types(member_type)
            ]
            right_types = set(map(get_runtime_type, items))
        if isinstance(op, ast.Is | ast.IsNot):
            return
        if left_types & CONTAINER_TYPES and right_types & CONTAINER_TYPES:
            yield "lists, tuples and dicts compare by identity. Write `is`, `len`, or compare items"
        elif (left_types, right_types) in (({"bool"}, {"number"}), ({"number"}, {"bool"})):
            if not isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                yield "a bool never equals a number. Write `int(flag)`"

    def check_method(self, owner: ast.expr, name: str, args: list[ast.expr]) -> Iterator[str]:
        receiver = self.get_runtime_types(owner)
        for runtime_type in receiver & SUPPORTED_METHODS.keys():
            if message := check_builtin_method(runtime_type, name, len(args)):
                yield message
        is_renamed = name in NATIVE_METHODS or (name, len(args)) in RENAMED_BY_ARITY
        if is_renamed and receiver & {"object", "class"}:
            yield f"`{name}` becomes the str or list method. Write `js_{name}`, or rename it"
        elif (
            name in ("startswith", "endswith")
            and args
            and "list" in self.get_runtime_types(args[0])
        ):
            yield f"`{name}` takes no tuple. Write two calls, or a RegExp"
        elif name == "split" and args and "None" in self.get_runtime_types(args[0]):
            yield "`split` needs a separator. Write `split_at` with a RegExp"
        elif (
            name == "join" and args and self.get_runtime_types(args[0]) & {"str", "dict", "object"}
        ):
            yield "`join` takes only a list. Write `list(values)`"

    def check_call(self, call: ast.Call) -> Iterator[str]:
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        callee = self.get_runtime_types(call.func)
        if name in ("max", "min"):
            if any(
                self.get_runtime_types(argument) & {"str", "list"}
                for argument in call.args
                if not is_spread(argument)
            ):
                yield f"`{name}` works on numbers. Write `a if a > b else b`"
        elif name[:1].isupper() and "function" in callee:
            yield "a capitalised name is called with `new`. Write the function's name in lower case"
        elif (
            "class" in callee
            and not name[:1].isupper()
            and name not in (*NATIVE_FUNCTIONS, "range")
        ):
            if not name or not hasattr(builtins, name):
                yield "this class is called without `new`. Write its bare, capitalised name"

    def check_subscript(self, node: ast.Subscript) -> Iterator[str]:
        owner, index = self.get_runtime_types(node.value), node.slice
        if isinstance(node.ctx, ast.Del) and "list" in owner:
            yield "`del` leaves a hole in a list. Write `pop()`, or slices"
        if isinstance(index, ast.Slice):
            if index.upper and "None" in self.get_runtime_types(index.upper):
                yield "None ends a slice at 0. Write `len(items)`"
        elif "dict" in owner and self.get_runtime_types(index) & {"list", "object"}:
            yield "a dict's key is converted to a string. Write a `Map`, or a string key"
        elif "dict" in owner and isinstance(index, ast.UnaryOp):
            yield "a negative key is read as an index. Write a `Map`"


def is_spread(node: ast.expr) -> bool:
    return isinstance(node, ast.Starred)


def get_conditions(node: ast.AST) -> list[ast.expr]:
    """Return the expressions whose truth value `node` tests."""
    match node:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return [test]
        case ast.UnaryOp(ast.Not(), test) | ast.Call(ast.Name("bool"), [test]):
            return [test]
        case ast.ListComp(_, generators):
            return [test for loop in generators for test in loop.ifs]
        case ast.BoolOp(ast.Or(), [*earlier, _, ast.List([]) | ast.Dict([])]):
            return earlier  # In `items or []`, either choice is empty.
        case ast.BoolOp(_, [*earlier, _]):
            return earlier
    return []


def get_indexed_iterables(node: ast.AST) -> list[ast.expr]:
    is_loop = isinstance(node, ast.For | ast.ListComp)
    is_mapped = isinstance(node, ast.ListComp) and len(node.generators) == 1
    return [
        iterable
        for iterable in get_iterables(node)
        if is_loop and not (is_mapped or may_be_iterator(iterable))
    ]


def get_iterables(node: ast.AST) -> list[ast.expr]:
    match node:
        case (
            ast.For(iter=iterable)
            | ast.Starred(iterable)
            | ast.Call(ast.Name("len" | "list"), [iterable])
        ):
            return [iterable]
        case ast.ListComp(_, generators):
            return [loop.iter for loop in generators]
    return []
