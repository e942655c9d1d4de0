"""Wikis and documentation generators."""

from adapters.adapter import Adapter
from dom.node_types import (
    CALLOUT,
    CODE,
    CONTAINER,
    GENERATOR_CONTROL,
    IN_CALLOUT,
    IN_CAPTION,
    MATH,
    MAYBE_MATH,
    PANEL,
)

MEDIAWIKI: Adapter = {
    "class_types": [
        (MATH, "mwe-math-element"),
        (MAYBE_MATH, "frac sfrac"),
        (IN_CAPTION, "thumbcaption"),
        (GENERATOR_CONTROL, "mw-editsection editsection mw-cite-backlink mw-jump-link"),
        (GENERATOR_CONTROL, "mw-collapsible-toggle printfooter navbox catlinks"),
    ],
    "manual_generators": "mediawiki dokuwiki",
}
SPHINX: Adapter = {
    "class_types": [
        (CALLOUT | IN_CALLOUT, "admonition"),
        (GENERATOR_CONTROL, "headerlink viewcode-link"),
    ],
    "manual_generators": "docutils sphinx",
}
DOCBOOK: Adapter = {
    "class_types": [(CALLOUT | IN_CALLOUT, "admonitionblock note warning tip caution important")],
    "manual_generators": "docbook asciidoctor javadoc texinfo",
}
DOXYGEN: Adapter = {
    "class_types": [(CODE, "memname")],  # A signature, laid out as a table.
    "manual_generators": "doxygen",
}
RUSTDOC: Adapter = {"class_types": [(GENERATOR_CONTROL, "srclink")], "manual_generators": "rustdoc"}
RUSTDOC_SOURCE_CLASSES = ["src", "src rightside"]  # Other generators give "src" to code.
SCRIBBLE: Adapter = {
    "class_types": [
        (CODE, "RktBlk SVerbatim RForeground"),
        (CALLOUT | IN_CALLOUT, "refpara"),
        # Scribble writes a <blockquote> for each box.
        (CONTAINER, "SCodeFlow SVInsetFlow SubFlow refcolumn refcontent"),
    ]
}
STATIC_SITE_GENERATORS: Adapter = {
    "class_types": [
        (CALLOUT | IN_CALLOUT, "markdown-alert theme-admonition callout custom-block notecard"),
        (CALLOUT | IN_CALLOUT, "custom-container starlight-aside nextra-callout hint"),
        (CALLOUT | IN_CALLOUT, "confluence-information-macro blockquote-tag"),
        (PANEL, "tabbed-block"),
        (GENERATOR_CONTROL, "hash-link"),
    ],
    "manual_generators": "mkdocs docusaurus vitepress",
}
# Callouts whose classes are too common to count without the structure around them.
TITLED_CALLOUT_SELECTOR = (
    ".sidebarblock,div.sidebar:has(>.titlepage,>.sidebar-title),"
    "details:is(.abstract,.info,.success,.question,.failure,.danger,.bug,.example,.quote)"
    ":is(.md-typeset *)"
)

WIKI_TAGLINE_ID = "siteSub"  # MediaWiki's "From the free encyclopedia", under every title.
