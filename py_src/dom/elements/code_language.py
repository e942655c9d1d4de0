"""The language that a page's markup names for a code block. It is never guessed from the code."""

from browser.dom import Element
from browser.lang import RegExp
from dom.access import get_attribute, guard_if_form
from dom.model import Node
from interop.lang import matches

LANGUAGE_ATTRIBUTE = RegExp(
    r"^(?:data-(?:[\w-]+-)?(?:lang|language|lexer|syntax|mode-id)|language|syntax)$"
)
PREFIXED_CLASS = RegExp(
    r"(?:^|\s)(?:(language-|lang[-:_]|brush:\s?|highlight-(?:source|text)-|mw-highlight-lang-)"
    r"|highlight-|hl-|src-|source-|code-|sh_|type-|enlighter-l-|cm-s-|syntax-)([\w+#.-]{1,24})(?=[\s;]|$)",
    "g",
)
LANGUAGE_NAME = RegExp(r"^[\w+#.-]{1,24}$")
NO_LANGUAGE = (
    " none default text txt plain plaintext nohighlight undefined null auto generic unknown "
)
# Only these count where the markup does not say that the word is a language.
KNOWN_LANGUAGES = (
    " 1c ada apache applescript asm awk bash bat batch c c# c++ clojure cmake cmd coffeescript"
    " console cpp cs csharp css csv cuda d dart delphi diff docker dockerfile elisp elixir elm"
    " emacs-lisp erlang fish fortran fsharp go golang graphql groovy haskell hcl html http ini"
    " ipython ipython3 java javascript js json jsonc jsx julia kotlin kt latex lisp lua make"
    " makefile markdown matlab md mermaid mysql nginx nim nix objc objectivec ocaml pascal perl"
    " pgsql php postgresql powershell prolog proto protobuf ps1 py pycon python python3 r racket"
    " rb rs rst ruby rust sass scala scheme scss sh shell shell-session solidity sql svelte swift"
    " tcl terraform tex toml ts tsx typescript vb vbnet verilog vim vue xml yaml yml zig zsh "
)
MAX_WRAPPER_DEPTH = 4


def is_known_language(name: str) -> bool:
    return name != "" and f" {name.lower()} " in KNOWN_LANGUAGES


def get_declared_language(element: Element, is_own: bool) -> str:
    """Unless `is_own`, `element` is a wrapper, whose "lang-en" may describe the page."""
    classes = get_attribute(element, "class")[:500]
    classes = get_attribute(element, "data-syntaxhighlighter-params")[:500] or classes
    is_trusted = is_own or "highlight" in classes or "ode" in classes
    for name in element.getAttributeNames():
        if name == "lang" or LANGUAGE_ATTRIBUTE.test(name):
            value = get_attribute(element, name).strip()
            if is_known_language(value) or (
                name != "lang" and is_trusted and LANGUAGE_NAME.test(value)
            ):
                return value
    for found in matches(classes, PREFIXED_CLASS):
        is_sphinx = "notranslate" in classes and "highlight-" in found[0]
        if is_known_language(found[2]) or (is_trusted and (found[1] or is_sphinx)):
            return found[2]
    if is_own or "highlight" in classes or "sourceCode" in classes or "codecolorer" in classes:
        for name in classes.split(" "):
            if is_known_language(name) and (
                len(name) > 2
                or len(classes) < 5
                or "hljs" in classes
                or "ighlight" in classes
                or "ode" in classes
                or "rush" in classes
            ):
                return name
    for name in classes.split(" ") if is_own else []:
        suffix = name[name.rfind("-") + 1 :]
        if len(suffix) > 2 and is_known_language(suffix):  # Shorter ones are sizes: "rounded-md".
            return suffix
    return ""


def get_code_language(node: Node) -> str:
    root = node.element
    inner = root.querySelectorAll("[data-language],[data-lang],.highlight,code,pre")
    name = ""
    for element in list(inner)[:4]:
        name = name or get_declared_language(element, True)
    name = name or get_declared_language(root, True)
    cell = root.closest("td.code")
    wrapper = ((None if cell is None else cell.closest("table")) or root).parentElement
    for _ in range(MAX_WRAPPER_DEPTH):
        if wrapper is not None and not name:
            wrapper = guard_if_form(wrapper)
            name = (
                ""
                if wrapper.localName in ["body", "html"]
                else get_declared_language(wrapper, False)
            )
            wrapper = wrapper.parentElement
    name = name.lower()
    return "" if f" {name} " in NO_LANGUAGE else name
