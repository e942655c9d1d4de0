"""Reads the TeX of a formula from the markup of whatever typeset it."""

from typing import Any

from browser.dom import DOMParser, Element, Style
from browser.lang import RegExp, globalThis, parseFloat
from dom.access import TEXT_NODE, get_attribute, get_computed_style, get_text
from dom.elements.math_detection import DELIMITED_TEX, get_tex_attribute
from dom.elements.typeset_math import read_typeset_tree
from dom.model import Node, Snapshot
from dom.node_types import CONTAINER
from interop.lang import substitute
from text.urls import decode_percent
from text.whitespace import normalize_whitespace, remove_invisible_characters

STYLE_WRAPPER = RegExp(r"^\{\\(?:display|text)style\s*([^]*)\}$")
# KaTeX rejects these between single dollar signs.
DISPLAY_ENVIRONMENT = RegExp(
    r"^\\begin\{(?:equation|(?:fl)?align(?:at)?|gather|multline|eqnarray)\*?\}"
)
IMAGE_CLASS = RegExp(
    r"(?:^|\s)(?:formula\w*|latex|tex|math(?:-inline|-block)?|ql-img-\S+|mwe-math-\S+)(?:\s|$)"
)
IMAGE_SERVICE = RegExp(
    r"(?:latex\.php\?latex=|latex\.codecogs\.com/[^?]*\?|/equation\?tex=|[?&]cht=tx&chl=)([^&]*)"
)
TEX_COMMAND = RegExp(r"(?:^|[^\w:\\])\\[a-zA-Z]{2,}(?:[{_^]|\b[^\\.]*[=^_])|[_^]\{")
DISPLAY_FORMULA = (
    '[display="block"],[display="true"],.katex-display,.mwe-math-fallback-image-display'
)
TYPESETTER = "script[src*=mathjax i],script[src*=katex i],script[type*=mathjax i],#MathJax-script"
MAX_FRACTION_LENGTH = 40


class Formula:
    def __init__(self, tex: str, is_display: bool) -> None:
        self.tex = tex
        self.is_display = is_display
        self.fallback_text = (
            ""  # A description or a source other than TeX, for when there is no TeX.
        )
        self.needs_converter = False


def parse_delimited_tex(source: str, is_display: bool) -> Formula:
    tex = remove_invisible_characters(source).strip()
    delimited = DELIMITED_TEX.exec(tex)
    if delimited is not None:
        is_display = is_display or tex.startswith("\\[") or tex.startswith("$$")
        tex = delimited[1] or delimited[2] or delimited[3] or delimited[4] or ""
    tex = substitute(tex, STYLE_WRAPPER, "$1").strip()
    return Formula(tex, is_display or DISPLAY_ENVIRONMENT.test(tex))


def read_mathml(math: Element, is_display: bool) -> Formula:
    annotation = math.querySelector('annotation[encoding*="tex" i]')
    tex = get_tex_attribute(math) if annotation is None else annotation.textContent
    if tex.strip():
        return parse_delimited_tex(tex, is_display)
    converter: Any = globalThis.CleanWebClipper.mathmlToTex
    formula = Formula("" if converter is None else converter(math), is_display)
    formula.needs_converter = converter is None
    formula.fallback_text = get_text(math)
    return formula


def format_equation_tag(label: str) -> str:
    return " \\tag{" + label.replace("(", "").replace(")", "") + "}" if label else ""


def read_equation_table(table: Element) -> Formula:
    """LaTeXML sets a numbered equation as a table, with a part of it in each cell."""
    rows: list[str] = []
    needs_converter = False
    for row in table.querySelectorAll("tr"):
        parts = [read_mathml(math, True) for math in row.querySelectorAll("math")]
        needs_converter = (
            needs_converter or len([part for part in parts if part.needs_converter]) > 0
        )
        if len(parts) > 0:
            rows.append(" & ".join([part.tex for part in parts]))
    tex = " \\\\\n".join(rows)
    if len(rows) > 1 or " & " in tex:
        tex = "\\begin{aligned}\n" + tex + "\n\\end{aligned}"
    labels = [get_text(label) for label in table.querySelectorAll(".ltx_tag_equation")]
    formula = Formula(tex + format_equation_tag(", ".join(labels)) if tex else "", True)
    formula.needs_converter = needs_converter
    formula.fallback_text = get_text(table)
    return formula


def read_mixed_number(element: Element) -> Formula:
    """MediaWiki's "1½", whose parts only a style sheet tells apart."""
    first = element.firstChild
    whole = first.data.replace("\u2060", "") if first and first.nodeType == TEXT_NODE else ""
    parts = ["{" + get_text(part) + "}" for part in element.querySelectorAll(".num,.den")]
    return Formula(normalize_whitespace(whole) + "\\frac" + "".join(parts[:2]), False)


def parse_mathml(source: str) -> Element | None:
    return (
        DOMParser().parseFromString(source.replace("mml:", ""), "text/html").querySelector("math")
    )


def read_math_script(script: Element) -> Formula:
    source = script.textContent
    if script.type.startswith("math/mml"):
        math = parse_mathml(source)
        if math is not None:
            return read_mathml(math, "display" in script.type or math.matches(DISPLAY_FORMULA))
    formula = parse_delimited_tex(source.replace("%]]>", ""), "display" in script.type)
    if not script.type.startswith("math/tex"):
        formula.fallback_text = formula.tex
        formula.tex = ""
    return formula


def read_formula(node: Node) -> Formula:
    element = node.element
    if node.tag == "script":
        return read_math_script(element)
    tex = get_tex_attribute(element) or get_attribute(element, "data-value")
    if node.tag == "table" and not tex:
        return read_equation_table(element)
    if "frac" in node.classes and not tex:
        return read_mixed_number(element)
    is_display = (
        node.tag in ["div", "pre"]
        or "isplay" in node.classes
        or element.matches(f"{DISPLAY_FORMULA},[block],[data-katex-display=true]")
        or element.querySelector(DISPLAY_FORMULA) is not None
    )
    is_mathml = node.tag == "math" or node.tag == "mml:math"
    math = element if is_mathml else element.querySelector("math")
    if math is None and element.hasAttribute("data-mathml"):
        math = parse_mathml(get_attribute(element, "data-mathml"))
    if math is not None and not tex:
        return read_mathml(math, is_display)
    source = element.querySelector("img[alt],[data-latex]")
    if source is not None:
        tex = tex or get_tex_attribute(source) or get_attribute(source, "alt")
    is_typeset = element.querySelector("mjx-math,svg,.katex-html,.mrow,.mjx-math") is not None
    if tex or not is_typeset:
        return parse_delimited_tex(tex or element.textContent, is_display)
    formula = Formula(read_typeset_tree(element), is_display)
    formula.fallback_text = get_attribute(element, "aria-label")
    return formula


def read_image_formula(node: Node) -> Formula | None:
    """Return the formula that the image `node` shows, if it carries the TeX."""
    element = node.element
    alt = get_attribute(element, "alt").strip()
    container = node.container
    is_in_math = container.classes == "math" or (
        container.tag == "p" and container.parent.classes == "math"
    )
    source = get_attribute(element, "src")
    served = IMAGE_SERVICE.exec(source) if "?" in source else None
    tex = get_tex_attribute(element) if "data-" in " ".join(element.getAttributeNames()) else ""
    is_tex_alt = ("\\" in alt or "{" in alt or "$" in alt) and (
        TEX_COMMAND.test(alt) or DELIMITED_TEX.test(alt)
    )
    if served is None and not (tex or is_tex_alt or is_in_math):
        if not node.classes or not IMAGE_CLASS.test(node.classes):
            return None
    tex = get_attribute(element, "source") or tex or alt
    if served is not None and not tex:
        tex = decode_percent(served[1])
    is_alone = node.parent.kind >= CONTAINER and node.parent.element.textContent.strip() == ""
    is_display = "display" in node.classes or is_in_math or "formulaDsp" in node.classes
    is_display = is_display or (node.classes == "formula" and node.parent.kind >= CONTAINER)
    is_display = is_display or (
        is_alone and node.parent.tag != "td" and "inline" not in node.classes
    )
    return parse_delimited_tex(tex, is_display) if tex.strip() else None


def read_stacked_fraction(node: Node, style: Style) -> Formula | None:
    """Return the fraction that a style sheet draws as two rows with a border between them."""
    if not style.display.startswith("inline-"):
        return None
    rows = [row for row in list(node.element.children) if row.checkVisibility() and get_text(row)]
    if len(rows) != 2 or len(get_text(node.element)) > MAX_FRACTION_LENGTH:
        return None
    top, bottom = [get_computed_style(row) for row in rows]
    has_bar = parseFloat(top.borderBottomWidth) + parseFloat(bottom.borderTopWidth) > 0
    is_stacked = rows[0].getBoundingClientRect().bottom <= rows[1].getBoundingClientRect().top + 2
    if not has_bar or not is_stacked or parseFloat(top.borderLeftWidth) > 0:
        return None
    tex = read_typeset_tree(rows[0]), read_typeset_tree(rows[1])
    return Formula("\\frac{" + tex[0] + "}{" + tex[1] + "}", False) if tex[0] and tex[1] else None


def has_tex_typesetter(snapshot: Snapshot) -> bool:
    return snapshot.document.querySelector(TYPESETTER) is not None
