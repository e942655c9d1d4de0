"""The methods of builtin types that have a native equivalent, and alternatives to the others."""

# The argument counts for which the native method behaves as Python's does.
SUPPORTED_METHODS: dict[str, dict[str, tuple[int, ...]]] = {
    "str": {
        **dict.fromkeys(("lower", "upper", "strip", "lstrip", "rstrip"), (0,)),
        **dict.fromkeys(("endswith", "join", "rfind", "split"), (1,)),
        **dict.fromkeys(("find", "startswith"), (1, 2)),
        "replace": (2,),
    },
    "list": {"append": (1,), "pop": (0,), "reverse": (0,)},
    "dict": {},
    "number": {},
}
ALTERNATIVES = {
    "str": {
        "count": "`len(text.split(part)) - 1`",
        "endswith": "`text[:end].endswith(part)`",
        "format": "an f-string",
        "index": "`find`",
        "rfind": "`text[:end].rfind(part)`",
        "split": "`split(separator)`, or `split_at` with a RegExp",
        "zfill": "`pad_start`",
        "": "a RegExp, or `find` and a slice",
    },
    "list": {
        "clear": "`items = []`",
        "copy": "`[*items]`",
        "extend": "a loop with `append`",
        "pop": "`pop()`, or a slice",
        "sort": "`sort_by(items, key)`",
        "": "a loop, or slices",
    },
    "dict": {"": "`record[key]` and `is None`, `Object.keys(record)`, or a `Map`"},
    "number": {"": "arithmetic"},
}


def check_builtin_method(runtime_type: str, name: str, argument_count: int) -> str | None:
    if argument_count in SUPPORTED_METHODS[runtime_type].get(name, ()):
        return None
    qualifier = "this form of " if name in SUPPORTED_METHODS[runtime_type] else ""
    alternative = ALTERNATIVES[runtime_type].get(name, ALTERNATIVES[runtime_type][""])
    return f"{qualifier}`{runtime_type}.{name}` is not compiled. Write {alternative}"
