"""The import directions of docs/architecture.md, and that only dom/ touches the DOM."""

import ast

import pytest

from tools.bundle import SOURCE_DIRECTORY

BASE = ("api", "interop", "text", "browser.lang", "typing", "collections")
ALLOWED_IMPORTS = {
    "interop": ("browser.lang", "typing", "collections"),
    "text": BASE,
    "markdown": BASE,
    "adapters": (*BASE, "dom.node_types"),
    "dom": (*BASE, "adapters", "browser.dom"),
    "metadata": (*BASE, "dom"),
    "extraction": (*BASE, "adapters", "dom", "metadata"),
    "converter": (*BASE, "dom", "metadata", "extraction", "markdown"),
}
DOM_FIELDS = ("element", "document", "noscripts")


def walk_package(package):
    for path in sorted((SOURCE_DIRECTORY / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.name, node


@pytest.mark.parametrize("package", ALLOWED_IMPORTS)
def test_package_imports_only_from_the_layers_below(package):
    prefixes = tuple(f"{name}." for name in (package, *ALLOWED_IMPORTS[package]))
    imports = [
        (name, node.module)
        for name, node in walk_package(package)
        if isinstance(node, ast.ImportFrom)
    ]
    assert imports and [entry for entry in imports if not f"{entry[1]}.".startswith(prefixes)] == []


@pytest.mark.parametrize("package", ["metadata", "extraction", "converter"])
def test_only_the_dom_package_holds_dom_nodes(package):
    attributes = [
        (name, node.attr) for name, node in walk_package(package) if isinstance(node, ast.Attribute)
    ]
    assert [entry for entry in attributes if entry[1] in DOM_FIELDS] == []


def read_constant(path, name):
    module = ast.parse(path.read_text(encoding="utf-8"))
    assignments = [node for node in module.body if isinstance(node, ast.Assign)]
    return next(node.value.value for node in assignments if node.targets[0].id == name)


@pytest.mark.parametrize(
    ("module", "constant"),
    [("features.py", "SEGMENT_FEATURE_COUNT"), ("context_features.py", "CONTEXT_FEATURE_COUNT")],
)
def test_feature_count_is_the_length_of_the_feature_list(module, constant):
    [feature_list] = [
        node.body[-1].value
        for name, node in walk_package("extraction")
        if name == module and getattr(node, "name", "") == "compute_features"
    ]
    layout_path = SOURCE_DIRECTORY / "extraction" / "model_layout.py"
    assert len(feature_list.elts) == read_constant(layout_path, constant)


def test_only_the_decision_module_writes_dispositions():
    writers = {
        name
        for package in ALLOWED_IMPORTS
        for name, node in walk_package(package)
        if isinstance(node, ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).endswith((".dispositions", ".rule_ids"))
        or isinstance(node, ast.Attribute)
        and node.attr == "assign"
    }
    assert writers == {"decision.py"}
