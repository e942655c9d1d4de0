"""The script that the popup loads to render TeX as MathML."""

from browser.lang import globalThis, require
from browser.ui import Element


def render_formula(element: Element) -> None:
    """Replace the TeX source in `element` with MathML. Invalid TeX stays as text."""
    tex = element.textContent
    options = {"displayMode": element.localName == "display-tex", "throwOnError": True}
    try:
        require("temml").render(tex, element, options)
    except Exception:
        element.textContent = tex
    # A page's \label could shadow the id of a popup control, and \ref creates a link.
    for descendant in element.querySelectorAll("[id], [href]"):
        descendant.removeAttribute("id")
        descendant.removeAttribute("href")


globalThis.CleanWebClipperRenderFormula = render_formula
