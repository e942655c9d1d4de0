"""Loads the math renderer at the first formula, since it is as large as the rest of the popup."""

from browser.lang import globalThis
from browser.tasks import Promise
from browser.ui import Element, document
from extension.dom import create_element

renderer_loading: Promise[object] | None = None


async def render_formulas(elements: list[Element]) -> None:
    global renderer_loading
    if len(elements) > 0:
        renderer_loading = renderer_loading or load_script("/preview_math.js")
        await renderer_loading
        for element in elements:
            globalThis.CleanWebClipperRenderFormula(element)


def load_script(path: str) -> Promise[object]:
    script = create_element("script", "", [])
    script.setAttribute("src", path)
    document.body.js_append(script)
    return Promise(lambda resolve: script.addEventListener("load", resolve))
