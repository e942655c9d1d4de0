"""Map mypy's types to the few runtime types that JavaScript treats differently."""

from mypy.nodes import FuncDef, OverloadedFuncDef
from mypy.types import (
    FunctionLike,
    Instance,
    LiteralType,
    NoneType,
    ProperType,
    TupleType,
    Type,
    TypedDictType,
    TypeType,
    TypeVarType,
    UnionType,
    get_proper_type,
)

RUNTIME_TYPES = {
    "builtins.bool": "bool",
    "builtins.int": "number",
    "builtins.float": "number",
    "builtins.str": "str",
    "typing.Mapping": "dict",
    "typing.Sequence": "list",
    "builtins.object": "unknown",
}


def get_union_members(inferred: Type | None) -> list[ProperType]:
    """Return the members of a union, or the type itself."""
    match get_proper_type(inferred):
        case None:
            return []
        case UnionType() as union:
            return [
                member_type for member in union.items for member_type in get_union_members(member)
            ]
        case LiteralType() as literal:
            return [literal.fallback]
        case TypeVarType() as variable:
            return get_union_members(variable.upper_bound)
        case proper:
            return [proper]


def get_runtime_type(member_type: ProperType) -> str:
    """A tuple is a "list" and a TypedDict a "dict", as they are once compiled."""
    match member_type:
        case NoneType():
            return "None"
        case TupleType():
            return "list"
        case TypedDictType():
            return "dict"
        case TypeType():
            return "class"
        case FunctionLike():
            return "class" if member_type.is_type_obj() else "function"
        case Instance():
            bases = member_type.type.mro[:-1] or member_type.type.mro  # All but `object`.
            return next(
                (RUNTIME_TYPES[base.fullname] for base in bases if base.fullname in RUNTIME_TYPES),
                "object",
            )
    return "unknown"


def can_be_empty(member_type: ProperType) -> bool:
    """Return whether a value of this type can be falsy in Python and truthy in JavaScript."""
    match member_type:
        case TupleType():
            return not member_type.items
        case TypedDictType():
            return not member_type.required_keys
    return get_runtime_type(member_type) != "str" and has_member(member_type, "__len__")


def get_item_types(member_type: ProperType) -> list[ProperType]:
    match member_type:
        case TupleType():
            return [
                item_type for item in member_type.items for item_type in get_union_members(item)
            ]
        case Instance() if member_type.args:
            return get_union_members(member_type.args[0])
    return []


def has_member(member_type: ProperType, name: str) -> bool:
    return isinstance(member_type, Instance) and member_type.type.get(name) is not None


def has_method(member_type: ProperType, name: str) -> bool:
    symbol = member_type.type.get(name) if isinstance(member_type, Instance) else None
    return symbol is not None and isinstance(symbol.node, FuncDef | OverloadedFuncDef)
