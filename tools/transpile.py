"""Run Transcrypt so that it emits plain JavaScript, with no runtime library.

The overrides rely on compiler internals, so Transcrypt's version is pinned.
docs/python-subset.md lists what they translate; tools/subset rejects the rest.
"""

import ast
import json
import sys
from pathlib import Path

from transcrypt.__main__ import compiler, main

from tools.constants import evaluate_number, read_constants

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef

TYPE_ONLY_MODULES = ("browser.", "typing", "collections.abc")
NATIVE_FUNCTIONS = {
    "abs": "Math.abs",
    "bool": "Boolean",
    "chr": "String.fromCodePoint",
    "float": "Number",
    "int": "Math.trunc",
    "list": "Array.from",
    "max": "Math.max",
    "min": "Math.min",
    "round": "Math.round",
    "str": "String",
}
NATIVE_METHODS = {
    "append": "push",
    "endswith": "endsWith",
    "find": "indexOf",
    "lower": "toLowerCase",
    "lstrip": "trimStart",
    "rfind": "lastIndexOf",
    "rstrip": "trimEnd",
    "startswith": "startsWith",
    "strip": "trim",
    "upper": "toUpperCase",
}
# The engine's functions that most pages never call. bench/function_coverage.py writes the list.
RARE_FUNCTIONS = set(Path(__file__).with_name("rare_functions.txt").read_text().split())
EQUALITY_OPERATORS = {ast.Eq: "==", ast.Is: "==", ast.NotEq: "!=", ast.IsNot: "!="}


def may_be_iterator(items: ast.expr) -> bool:
    match items:
        case ast.Call(ast.Name() | ast.Attribute(attr="entries" | "keys" | "values")):
            return True
    return False


class Generator(compiler.Generator):  # type: ignore[misc]
    def emit_parts(self, *parts: str | ast.AST) -> None:
        """Emit JavaScript text and syntax nodes. The bundler removes redundant parentheses."""
        for part in parts:
            if isinstance(part, str):
                self.emit("{}", part)
            else:
                self.visit(part)

    def emit_list(self, start: str, nodes: list[ast.expr], end: str) -> None:
        self.emit_parts(start, *[part for node in nodes for part in (node, ", ")], end)

    def emit_block(self, prefix: str, body: list[ast.stmt]) -> None:
        self.emit_parts(prefix, " {\n")
        self.emitBody(body)
        self.emit_parts("}\n")

    def filterId(self, name: str) -> str:
        return name.removeprefix("js_")  # `js_append` reaches a member named in NATIVE_METHODS.

    def visit(self, node: ast.AST) -> None:
        is_arithmetic = isinstance(node, ast.Name | ast.BinOp | ast.UnaryOp)
        if is_arithmetic and (number := evaluate_number(node, self.constants)) is not None:
            self.emit_parts(f"({number})")
        elif isinstance(node, ast.BoolOp | ast.UnaryOp | ast.Await | ast.Yield | ast.YieldFrom):
            self.emit_parts("(")
            super().visit(node)
            self.emit_parts(")")
        else:
            super().visit(node)

    def visit_Module(self, node: ast.Module) -> None:
        if self.module.name.endswith("__runtime__"):
            node.body.clear()
        self.is_rare = False
        search_directories = tuple(self.module.program.moduleSearchDirs)
        self.constants = read_constants(self.module.name, search_directories)
        super().visit_Module(node)
        self.emit_parts("var $middle;\n")

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        if not (node.module or "").startswith(TYPE_ONLY_MODULES):
            super().visit_ImportFrom(node)
            self.importHoistMemos.insert(
                0, self.importHoistMemos.pop()
            )  # They are emitted reversed.

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            vars(node)["targets"] = [node.target]
            self.visit_Assign(node)
        elif isinstance(node.target, ast.Name):
            self.emit_parts("var ", self.filterId(node.target.id))

    def visit_TypeAlias(self, node: ast.TypeAlias) -> None:
        self.emit_parts("export var " if len(self.scopes) == 1 else "var ", node.name)

    def visit_arguments(self, node: ast.arguments) -> None:
        names = [*node.posonlyargs, *node.args]
        defaults = [None] * (len(names) - len(node.defaults)) + node.defaults
        self.emit_parts("(")
        for name, default in zip(names, defaults, strict=True):
            self.emit_parts(name, *((" = ", default) if default else ()), ", ")
        self.emit_parts(*(("...", node.vararg) if node.vararg else ()), ") {\n")
        self.indent()

    def emit_function(self, node: FunctionNode, name: str, prefix: str = "") -> None:
        """V8 compiles a function in parentheses at once, and others when they are called."""
        self.is_rare = f"{self.module.name}.{name}" in RARE_FUNCTIONS
        keyword = "async function" if isinstance(node, ast.AsyncFunctionDef) else "function"
        self.emit_parts("" if self.is_rare else "(", keyword, node.args, prefix)
        self.inscope(node)
        self.emitBody(node.body)
        self.descope()
        self.dedent()
        self.emit_parts("}" if self.is_rare else "})")
        self.is_rare = False

    def visit_FunctionDef(self, node: FunctionNode, anAsync: bool = False) -> None:
        is_generator = any(isinstance(child, ast.Yield | ast.YieldFrom) for child in ast.walk(node))
        if is_generator or getattr(node, "parentNode", None) is not self.module.parseTree:
            super().visit_FunctionDef(node, anAsync)
        else:
            self.emit_parts(f"export var {self.filterId(node.name)} = ")
            self.emit_function(node, node.name)
            self.allOwnNames.add(node.name)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        members = [] if node.bases else node.body  # A TypedDict or Protocol is empty.
        methods = {child.name: child for child in members if isinstance(child, FunctionNode)}
        self.emit_parts(
            f"export var {node.name} = ", "" if "__init__" in methods else "function () {}"
        )
        for name in sorted(methods, key=lambda name: name != "__init__"):
            if name != "__init__":
                self.emit_parts(f";\n{node.name}.prototype.{self.filterId(name)} = ")
            del (methods[name].args.posonlyargs or methods[name].args.args)[0]
            self.emit_function(methods[name], f"{node.name}.{name}", "var self = this;\n")

    def visit_If(self, node: ast.If) -> None:
        if ast.unparse(node.test) != "TYPE_CHECKING":
            super().visit_If(node)

    def visit_For(self, node: ast.For) -> None:
        """As in Python, `range` reads its bounds once and the body cannot change its counter."""
        match node.iter:
            case ast.Call(ast.Name("range"), [stop]):
                self.emit_range_loop(node, ast.Constant(0), stop, ast.Constant(1))
            case ast.Call(ast.Name("range"), [start, stop, *step]):
                self.emit_range_loop(node, start, stop, step[0] if step else ast.Constant(1))
            case items if node.orelse or self.is_rare or may_be_iterator(items):
                super().visit_For(node)
            case items:  # By index: in code that has never run, an iterator costs five times more.
                self.emit_parts("for (let $items = ", items)
                self.emit_loop(
                    node, ", $index = 0; $index < $items.length; $index++)", "$items[$index]"
                )

    def emit_loop(self, loop: ast.For, header_end: str, item: str) -> None:
        self.skipTemp("break")
        self.emit_block(header_end, [ast.Assign([loop.target], ast.Name(item)), *loop.body])
        self.prevTemp("break")

    def emit_range_loop(
        self, loop: ast.For, start: ast.expr, stop: ast.expr, step: ast.expr
    ) -> None:
        self.emit_parts("for (let $index = ", start, ", $stop = ", stop)
        if isinstance(step.operand if isinstance(step, ast.UnaryOp) else step, ast.Constant):
            self.emit_parts(
                "; $index ", "<" if ast.literal_eval(step) > 0 else ">", " $stop; $index += ", step
            )
        else:
            self.emit_parts(
                ", $step = ", step, "; $step > 0 ? $index < $stop : $index > $stop; $index += $step"
            )
        self.emit_loop(loop, ")", "$index")

    def visit_ListComp(self, node: ast.ListComp) -> None:
        loop, *inner_loops = node.generators
        if inner_loops or ast.unparse(loop.iter).startswith("range("):
            super().visit_ListComp(node)
            return
        self.emit_parts("[...", loop.iter, "]")
        for condition in loop.ifs:
            self.emit_parts(".filter((", loop.target, ") => (", condition, "))")
        if not isinstance(loop.target, ast.Name) or ast.unparse(node.elt) != loop.target.id:
            self.emit_parts(".map((", loop.target, ") => (", node.elt, "))")

    def visit_Try(self, node: ast.Try) -> None:
        self.emit_block("try", node.body)
        for handler in node.handlers:
            binding = ast.Assign([ast.Name(handler.name or "$unnamed")], ast.Name("$error"))
            self.emit_block("catch ($error)", [binding, *handler.body])
        self.emit_block("finally", node.finalbody)

    def visit_Raise(self, node: ast.Raise) -> None:
        self.emit_parts("throw ", node.exc or "$error")

    def visit_Assert(self, node: ast.Assert) -> None:
        self.emit_parts("if (!(", node.test, ")) throw new Error(", node.msg or "'assert'", ")")

    def visit_Constant(self, node: ast.Constant) -> None:
        self.emit_parts(json.dumps(node.value))

    def visit_Call(self, node: ast.Call) -> None:
        match node.func, node.args:
            case ast.Name("len"), [value]:
                self.emit_parts("(", value, ").length")
            case ast.Name("ord"), [value]:
                self.emit_parts("(", value, ").codePointAt(0)")
            case ast.Name("cast"), [_, value]:
                self.emit_parts("(", value, ")")
            case ast.Name("float"), [ast.Constant(str(text))]:  # JavaScript cannot parse "inf".
                self.emit_parts("(", ast.Constant(float(text)), ")")
            case ast.Name("__pragma__"), _:
                super().visit_Call(node)
            case ast.Name(name), args:
                is_class = name[0].isupper()
                self.emit_list(
                    f"({'new ' * is_class}{NATIVE_FUNCTIONS.get(name, name)}(", args, "))"
                )
            case ast.Attribute(separator, "join"), [items]:
                self.emit_parts("(", items, ").join(", separator, ")")
            case ast.Attribute(owner, "replace"), [old, new]:
                is_literal = isinstance(new, ast.Constant) and "$" not in str(new.value)
                escape_dollars = (
                    "" if is_literal else ".replaceAll('$', '$$$$')"
                )  # `$&` is a pattern.
                self.emit_parts(
                    "(", owner, ").replaceAll(", old, ", (", new, ")", escape_dollars, ")"
                )
            case ast.Attribute(owner, name), args:
                self.emit_parts("(", owner, ").", NATIVE_METHODS.get(name, self.filterId(name)))
                self.emit_list("(", args, ")")
            case function, args:
                self.emit_parts("(", function, ")")
                self.emit_list("(", args, ")")

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.emit_parts("(", node.value, ").", self.filterId(node.attr))

    def visit_Subscript(self, node: ast.Subscript) -> None:
        match node.slice:
            case ast.Slice(lower, upper):
                self.emit_parts("(", node.value)
                self.emit_list(").slice(", [lower or ast.Constant(0), *filter(None, [upper])], ")")
            case ast.UnaryOp(ast.USub()):
                self.emit_parts("(", node.value, ").at(", node.slice, ")")
            case index:
                self.emit_parts("(", node.value, ")[", index, "]")

    def visit_Compare(self, node: ast.Compare) -> None:
        left, op, right = node.left, node.ops[0], node.comparators[0]
        if len(node.ops) > 1:  # As in Python, the middle of a chain is evaluated once.
            middle = right if isinstance(right, ast.Name) else ast.Name("$middle")
            stored_middle = right if middle is right else ast.NamedExpr(middle, right)
            first = ast.Compare(left, [op], [stored_middle])
            rest = ast.Compare(middle, node.ops[1:], node.comparators[1:])
            self.emit_parts("(", first, " && ", rest, ")")
        elif isinstance(op, ast.In | ast.NotIn):
            self.emit_parts(
                "(!(" if isinstance(op, ast.NotIn) else "((", right, ").includes(", left, "))"
            )
        else:
            operator = EQUALITY_OPERATORS.get(type(op)) or self.operators[type(op)][0]
            if type(op) in EQUALITY_OPERATORS and "None" not in (
                ast.unparse(left),
                ast.unparse(right),
            ):
                operator += "="  # Only None is compared loosely, to match undefined too.
            self.emit_parts("((", left, f") {operator} (", right, "))")

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.emit_parts("(", node.target, " = ", node.value, ")")

    def visit_BinOp(self, node: ast.BinOp) -> None:
        if isinstance(node.op, ast.Mod):  # Python's remainder has the sign of the divisor.
            self.emit_list(
                "((a, b) => (a %= b) * b < 0 ? a + b : a)(", [node.left, node.right], ")"
            )
        elif isinstance(node.op, ast.FloorDiv | ast.Pow):
            super().visit_BinOp(node)
        else:
            self.emit_parts(
                "((", node.left, f") {self.operators[type(node.op)][0]} (", node.right, "))"
            )

    def visit_Tuple(self, node: ast.Tuple) -> None:
        self.emit_list("[", node.elts, "]")

    def visit_Starred(self, node: ast.Starred) -> None:
        self.emit_parts("...", node.value)

    def visit_Dict(self, node: ast.Dict) -> None:
        self.emit_parts("({")
        for key, value in zip(node.keys, node.values, strict=True):
            self.emit_parts(*(("[", key, "]: ") if key else ("...",)), value, ", ")
        self.emit_parts("})")

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        values = [
            child.value if isinstance(child, ast.FormattedValue) else child for child in node.values
        ]
        self.emit_parts("(''", *[part for value in values for part in (" + (", value, ")")], ")")


if __name__ == "__main__":
    # Transcrypt still reads these two attributes, which Python 3.14 removed.
    for attribute in ("s", "n"):
        setattr(ast.Constant, attribute, property(lambda node: node.value))
    compiler.Generator = Generator
    sys.exit(main())
