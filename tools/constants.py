"""Evaluate a module's numeric constants at build time, so that the transpiler can inline them."""

import ast
from functools import cache
from pathlib import Path

type Constants = dict[str, float]

MAX_MAGNITUDE = 2**31  # JavaScript's bit operators wrap here, and Python's do not.


def evaluate_number(node: ast.AST, constants: Constants) -> float | None:
    """Return the value of `node` if it is arithmetic on number literals and `constants`."""
    for child in ast.walk(node):
        match child:
            case ast.Name(name, ast.Load()) if name in constants:
                pass
            case ast.Constant(value) if type(value) in (int, float):
                pass
            case ast.Div() | ast.FloorDiv() | ast.Mod() | ast.Not():
                return None  # The divisor may be 0, and `not` gives a bool.
            case ast.BinOp() | ast.UnaryOp() | ast.operator() | ast.unaryop() | ast.Load():
                pass
            case _:
                return None
    number: float = eval(ast.unparse(node), {}, constants)
    return number if abs(number) < MAX_MAGNITUDE else None


@cache
def read_constants(module_name: str, search_directories: tuple[str, ...]) -> Constants:
    """Return the upper-case names that the module defines or imports, and that are numbers."""
    relative_path = module_name.replace(".", "/") + ".py"
    paths = (Path(directory, relative_path) for directory in search_directories)
    path = next((path for path in paths if path.is_file()), None)
    constants: Constants = {}
    for statement in ast.parse(path.read_bytes()).body if path else []:
        match statement:
            case ast.ImportFrom(str(source), aliases) if any(a.name.isupper() for a in aliases):
                imported = read_constants(source, search_directories)
                for alias in aliases:
                    if alias.name in imported:
                        constants[alias.asname or alias.name] = imported[alias.name]
            case ast.Assign([ast.Name(name)], value) if name.isupper():
                if (number := evaluate_number(value, constants)) is not None:
                    constants[name] = number
    return constants
