"""Decides whether an element with a formula's class or attribute is one."""

from browser.dom import Element
from browser.lang import RegExp
from dom.access import get_attribute
from dom.model import Node
from dom.node_types import IMAGE, MATH, SKIPPED

TEX_ATTRIBUTES = (
    "data-tex data-latex data-math data-formula data-equation data-expr data-katex"
    " data-original-tex data-tex-source alttext"
)
DELIMITED_TEX = RegExp(r"^(?:\\\(([^]*)\\\)|\\\[([^]*)\\\]|\$\$([^]*)\$\$|\$([^]*)\$)$")
BARE_TEX_CLASS = RegExp(r"katex-eq|(?:^|\s)(?:math-(?:tex|inline|display)|js-render-math)(?:\s|$)")
TYPESET_FORMULA = "math,mjx-container,.katex,.MathJax"
MAX_TEX_LENGTH = 1000


def get_tex_attribute(element: Element) -> str:
    for name in TEX_ATTRIBUTES.split(" "):
        tex = element.getAttribute(name)
        if tex:
            return tex
    return ""


def is_formula(node: Node) -> bool:
    element = node.element
    text = element.textContent.strip()
    tex = get_tex_attribute(element)
    if tex:
        # The attribute may instead be a switch ("true") on a whole article, or a cell's formula.
        is_typeset = element.querySelector(TYPESET_FORMULA + ",svg") is not None
        is_tex = is_typeset or "\\" in tex or "^" in tex or "math" in node.classes
        return is_tex and tex != "true" and element.querySelector("p,h1,h2,li") is None
    if element.querySelector(TYPESET_FORMULA + ",script,img") is not None:
        return False
    if "frac" in node.classes:
        return element.querySelector(".num ~ .den") is not None
    is_bare = BARE_TEX_CLASS.test(node.classes) or text.startswith("\\begin")
    is_bare = is_bare or (node.classes == "math" and "\\" in text and len(text) < MAX_TEX_LENGTH)
    return is_bare or DELIMITED_TEX.test(text)


def classify_formula(node: Node) -> None:
    element = node.element
    if node.kind == IMAGE or node.kind == MATH:
        return
    if "MathJax" not in node.classes and "MJXc" not in node.classes:
        node.kind = MATH if is_formula(node) else node.kind
        return
    # MathJax 2 leaves the source in a script, after the preview and the typeset copy.
    following = element.nextElementSibling
    has_source = following is not None and (
        "MathJax_Preview" in node.classes or get_attribute(following, "type").startswith("math/")
    )
    # The parser moves a display formula out of a <p>, and leaves its emptied preview behind.
    is_empty_preview = "MathJax_Preview" in node.classes and element.firstChild is None
    node.kind = SKIPPED if has_source or is_empty_preview else MATH
    node.text = "typeset_formula"
