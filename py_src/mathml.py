"""The entry point of mathml.js, which is injected only into pages that have MathML but no TeX."""

from browser.dom import Element
from browser.lang import RegExp, globalThis, require
from interop.lang import substitute

CYRILLIC_WORD = RegExp(r"[Ѐ-ӿ]+", "g")
PLACEHOLDER = RegExp(r"Q ?Q ?(\d+) ?Q ?Q", "g")
ROW_LABEL = RegExp(r"<mlabeledtr\b[^>]*>\s*<mtd\b[^>]*>([^]*?)</mtd>", "g")
TAG_OR_PARENTHESIS = RegExp(r"<[^>]*>|[()]", "g")
TABLE_TAG = RegExp(r"</?(?:mtable|mtr|mtd)\b[^>]*>", "g")


def create_placeholder(words: list[str], word: str) -> str:
    words.append(word)
    return f"QQ{len(words)}QQ"


def extract_row_label(labels: list[str], label_markup: str) -> str:
    labels.append(substitute(label_markup, TAG_OR_PARENTHESIS, "").strip())
    return "<mtr>"


def convert_mathml_to_tex(math: Element) -> str:
    """Return "" for MathML that the library cannot read."""
    try:
        # Required here, so that the library initializes only when a formula needs it.
        converter = require("mathml-to-latex").MathMLToLaTeX
        markup = math.outerHTML.replace("&nbsp;", " ").replace("mml:", "")
        # The library reads an equation's number as a factor, and some Cyrillic letters as Latin.
        labels: list[str] = []
        markup = substitute(markup, ROW_LABEL, lambda _, label: extract_row_label(labels, label))
        markup = markup.replace("</mlabeledtr>", "</mtr>")
        if len(labels) == 1 and len(math.querySelectorAll("mtr,mlabeledtr")) == 1:
            markup = substitute(markup, TABLE_TAG, "")
        words: list[str] = []
        markup = substitute(markup, CYRILLIC_WORD, lambda word: create_placeholder(words, word))
        tex = str(converter.convert(markup))
        tex = substitute(tex, PLACEHOLDER, lambda _, number: words[int(number) - 1])
        return tex + " \\tag{" + ", ".join(labels) + "}" if len(labels) > 0 else tex
    except Exception:
        return ""


globalThis.CleanWebClipper.mathmlToTex = convert_mathml_to_tex
