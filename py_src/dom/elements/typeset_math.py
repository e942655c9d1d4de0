"""Rebuilds TeX from the tree that MathJax or KaTeX rendered, when the page has no source."""

from browser.dom import Element
from browser.lang import RegExp, parseInt
from dom.access import TEXT_NODE, get_attribute
from interop.lang import normalize_compatibility, substitute

MATHML_KIND = RegExp(
    r"^(?:m(?:[inos]|text|row|frac|sqrt|root|su[bp]|subsup|under|over|underover|table|tr|td|style"
    r"|labeledtr|multiscripts|enclose)|texatom)$"
)
TEX_SPECIAL = RegExp(r"[{}%#&_$]", "g")
ITALIC_LETTER = RegExp(r"\ud835[\udc34-\udc67\udee2-\udf1b]|ℎ", "g")
FUNCTION_NAME = RegExp(r"^[a-z]{2,}$")
UNKNOWN = "\0"  # Marks a construct that cannot be rebuilt, which voids the whole formula.
MAX_DEPTH = 100


def read_glyphs(element: Element) -> str:
    """MathJax may draw each character from its code point, with no text."""
    text = ""
    for glyph in element.querySelectorAll("mjx-c,[data-c]"):
        code = get_attribute(glyph, "data-c") or get_attribute(glyph, "class")[5:]
        code_point = parseInt(code, 16)
        text += chr(code_point) if 0 < code_point < 0x110000 else glyph.textContent
    text = (text or element.textContent).replace("\u200b", "")
    return substitute(text, ITALIC_LETTER, lambda letter: normalize_compatibility(letter)).strip()


def get_mathml_kind(element: Element) -> str:
    kind = (
        get_attribute(element, "data-mml-node") or element.localName.replace("mjx-", "")
    ).lower()
    return kind if MATHML_KIND.test(kind) else ""


def find_operands(element: Element) -> list[Element]:
    """Return the nearest descendants that stand for MathML elements."""
    operands: list[Element] = []
    pending = list(element.children)
    pending.reverse()
    while len(pending) > 0:
        child = pending.pop()
        if get_mathml_kind(child):
            operands.append(child)
        elif child.localName != "mjx-labels":
            children = list(child.children)
            while len(children) > 0:
                pending.append(children.pop())
    return operands


def format_scripts(base: str, subscript: str, superscript: str) -> str:
    base = "{" + base + "}" if len(list(base)) > 1 and base[0] != "\\" else base
    return (
        base
        + ("_{" + subscript + "}" if subscript else "")
        + ("^{" + superscript + "}" if superscript else "")
    )


def format_root(radicand: str, index: str) -> str:
    return "\\sqrt" + (f"[{index}]" if index else "") + "{" + (radicand or UNKNOWN) + "}"


def format_token(text: str, kind: str) -> str:
    text = substitute(text.replace("−", "-"), TEX_SPECIAL, "\\$&")
    if kind == "mtext":
        return "\\text{" + text + "}"
    return "\\operatorname{" + text + "}" if FUNCTION_NAME.test(text) else text


def read_mathjax(element: Element, depth: int) -> str:
    kind = get_mathml_kind(element)
    if depth > MAX_DEPTH or kind == "mmultiscripts" or kind == "menclose":
        return UNKNOWN
    if len(kind) == 2 or kind == "mtext":
        return format_token(read_glyphs(element), kind)
    parts = [read_mathjax(operand, depth + 1) for operand in find_operands(element)]
    # The two output formats order the operands of limits and roots differently.
    is_svg = element.hasAttribute("data-mml-node")
    is_script = not is_svg and element.querySelector(":scope > mjx-script") is not None
    if kind == "msqrt" or kind == "mroot":
        parts = [part for part in parts if part != "√"]
        if kind == "msqrt" or len(parts) != 2:
            return format_root("".join(parts), "") if kind == "msqrt" else UNKNOWN
        return format_root(parts[0], parts[1]) if is_svg else format_root(parts[1], parts[0])
    if kind == "mfrac":
        return "\\frac{" + "}{".join(parts) + "}" if len(parts) == 2 else UNKNOWN
    if kind == "msub" or kind == "munder":
        return format_scripts(parts[0], parts[1], "") if len(parts) == 2 else UNKNOWN
    if kind == "msup" or (kind == "mover" and is_script):
        return format_scripts(parts[0], "", parts[1]) if len(parts) == 2 else UNKNOWN
    if kind == "mover":
        parts = [parts[1], parts[0]] if is_svg else parts
        return "\\overset{" + "}{".join(parts) + "}" if len(parts) == 2 else UNKNOWN
    if kind == "msubsup" or kind == "munderover":
        if len(parts) != 3:
            return UNKNOWN
        if kind == "msubsup" or is_script:
            return format_scripts(parts[0], parts[2], parts[1])
        return (
            format_scripts(parts[0], parts[1], parts[2])
            if is_svg
            else format_scripts(parts[1], parts[2], parts[0])
        )
    if kind == "mtable":
        label = element.querySelector("mjx-labels")
        tag = "" if label is None else read_glyphs(label).replace("(", "").replace(")", "")
        rows = " \\\\ ".join(parts)
        rows = "\\begin{matrix}" + rows + "\\end{matrix}" if len(parts) > 1 or "&" in rows else rows
        return rows + (" \\tag{" + tag + "}" if tag else "")
    return (" & " if kind == "mtr" or kind == "mlabeledtr" else "").join(parts)


def read_stack(element: Element, depth: int) -> list[str]:
    """Return the non-empty rows of a KaTeX vertical list, the lowest first."""
    stack = element.querySelector(".vlist")
    rows = [] if stack is None else [read_html(row, depth + 1) for row in list(stack.children)]
    return [row for row in rows if row]


def read_html(element: Element, depth: int) -> str:
    """Read KaTeX's spans, or plain HTML with <sub> and <sup>."""
    if element.nodeType == TEXT_NODE:
        return format_token(element.data.replace("\u200b", "").replace("\xa0", " "), "")
    if element.localName is None or element.localName == "svg":
        return ""
    classes = element.classList
    if depth > MAX_DEPTH or classes.contains("vlist"):
        return UNKNOWN
    if classes.contains("mfrac"):
        rows = read_stack(element, depth)
        has_bar = len(rows) == 2 and element.querySelector(".frac-line") is not None
        return "\\frac{" + rows[1] + "}{" + rows[0] + "}" if has_bar else UNKNOWN
    if classes.contains("msupsub"):
        rows = read_stack(element, depth)
        has_subscript = element.querySelector(":scope > .vlist-t2") is not None
        return (
            format_scripts("", rows[0], rows[1])
            if has_subscript or len(rows) > 1
            else format_scripts("", "", rows[0])
        )
    if classes.contains("sqrt") and element.querySelector(".root") is None:
        return format_root("".join(read_stack(element, depth)), "")
    tex = "".join([read_html(child, depth + 1) for child in list(element.childNodes)])
    if classes.contains("tag"):
        return " \\tag{" + read_glyphs(element).replace("(", "").replace(")", "") + "}"
    if element.localName == "sub" or element.localName == "sup":
        return (
            format_scripts("", tex, "")
            if element.localName == "sub"
            else format_scripts("", "", tex)
        )
    return tex


def read_typeset_tree(element: Element) -> str:
    """Return "" if a construct is not understood, since a wrong formula is worse than a gap."""
    root = element.querySelector("mjx-math,[data-mml-node=math]")
    if root is None and element.querySelector("svg:not(.katex *),.mrow,.mjx-math") is not None:
        return ""
    tex = read_html(element, 0) if root is None else read_mathjax(root, 0)
    return "" if UNKNOWN in tex else tex.strip()
