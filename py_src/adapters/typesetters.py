"""Libraries and converters that typeset formulas."""

from adapters.adapter import Adapter
from dom.node_types import (
    CELL,
    GENERATOR_CONTROL,
    IN_TABLE,
    MATH,
    MAYBE_MATH,
    ROW,
    SIDENOTE,
    TABLE,
)

KATEX: Adapter = {
    "class_types": [(MATH, "katex katex-display ql-formula"), (MAYBE_MATH, "katex-eq wp-katex-eq")]
}
MATHJAX: Adapter = {
    "class_types": [
        (MAYBE_MATH, "MathJax MathJax_Display MathJax_Preview MathJax_SVG MathJax_SVG_Display"),
        (MAYBE_MATH, "MathJax_CHTML MJXc-display mathjax-tex"),
        # Wrappers that Markdown renderers and editors put around the source.
        (MAYBE_MATH, "math arithmatex ztext-math math-tex stemblock math-inline math-display"),
        (MAYBE_MATH, "math-container"),
    ]
}
LATEXML: Adapter = {
    "class_types": [
        (MATH, "ltx_equation ltx_equationgroup"),
        (SIDENOTE, "ltx_note"),
        (TABLE | IN_TABLE, "ltx_tabular"),
        (ROW, "ltx_tr"),
        (CELL, "ltx_td"),
        (GENERATOR_CONTROL, "ltx_note_type ltx_tag_note"),
    ]
}
