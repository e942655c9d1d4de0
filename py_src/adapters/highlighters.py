"""Syntax highlighters and editors that wrap code in their own markup."""

from adapters.adapter import Adapter
from dom.node_types import CODE, GENERATOR_CONTROL

HIGHLIGHTERS: Adapter = {
    "class_types": [
        (CODE, "cm-editor CodeMirror monaco-editor ace_editor syntaxhighlighter crayon-syntax"),
        (CODE, "urvanov-syntax-highlighter-syntax enlighter dp-highlighter w3-code blob-wrapper"),
        (CODE, "highlighttable lntable rouge-table hljs-ln codecolorer-container code-java"),
        (GENERATOR_CONTROL, "enlighter-origin line-numbers-wrapper"),
    ]
}
