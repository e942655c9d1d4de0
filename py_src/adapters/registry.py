"""Merges the adapters into the tables that the engine consults."""

from adapters.documentation import (
    DOCBOOK,
    DOXYGEN,
    MEDIAWIKI,
    RUSTDOC,
    SCRIBBLE,
    SPHINX,
    STATIC_SITE_GENERATORS,
)
from adapters.highlighters import HIGHLIGHTERS
from adapters.publishing import BLOG_ENGINES, FORUMS, INTERFACE_LIBRARIES
from adapters.typesetters import KATEX, LATEXML, MATHJAX
from interop.lang import create_word_table

ADAPTERS = [
    HIGHLIGHTERS,
    KATEX,
    MATHJAX,
    LATEXML,
    MEDIAWIKI,
    SPHINX,
    DOCBOOK,
    DOXYGEN,
    RUSTDOC,
    SCRIBBLE,
    STATIC_SITE_GENERATORS,
    BLOG_ENGINES,
    FORUMS,
    INTERFACE_LIBRARIES,
]
TYPES_BY_CLASS = create_word_table(
    [row for adapter in ADAPTERS for row in adapter["class_types"] or []]
)
MANUAL_GENERATORS = " ".join([adapter["manual_generators"] or "-" for adapter in ADAPTERS])
THREAD_GENERATORS = " ".join([adapter["thread_generators"] or "-" for adapter in ADAPTERS])
