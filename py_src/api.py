"""The options and the result of the engine's call."""

from typing import Any, TypedDict

OWN_UI_TAG = "clean-web-clipper-ui"  # The engine skips such elements: the toast and the overlays.


class ClipOptions(TypedDict, total=False):
    force: bool  # Clip even where there is no article.
    mode: str  # "article" (the default), "selection", "page" or "element".
    elements: list[Any]  # For the mode "element": elements and disjoint ranges, in page order.
    links: bool  # False keeps only the text of links.
    images: bool  # False keeps only the captions.
    explain: bool
    # These override the engine's decision for what they match. The innermost match decides.
    include_selectors: list[str]  # An invalid CSS selector throws an Error that names it.
    exclude_selectors: list[str]
    include_nodes: list[Any]  # Elements, or the `choice_nodes` of a ReviewBlock.
    exclude_nodes: list[Any]


class ClipResult(TypedDict):
    status: str  # "ok", "no_article" or "too_large".
    markdown: str  # The whole note, by the default template.
    content: str  # The body alone: no front matter, no title, no final newline.
    title: str
    author: str
    published: str  # YYYY-MM-DD or "".
    source: str  # The page's URL, without credentials and tracking parameters.
    words: int
    has_headline: bool  # The headline was among the clipped text, and has moved to `title`.
    doubt_count: int  # Excluded paragraphs whose score says that they may belong to the article.
    override_count: int  # DOM nodes that the include and exclude options matched.
    needs_math: bool  # Inject mathml.js and call again: a formula has no TeX source.
    is_loading: bool  # The article ends in, or consists of, a loading indicator.
    explanation: str  # With `explain`: what was kept and excluded, and why.


class ReviewBlock(TypedDict):
    """One unit that the user can toggle: a block, a data table or a skipped subtree."""

    target: Any  # The element that holds exactly this unit, or else its first text node or image.
    last_node: Any  # With `target`, the ends of a DOM range that covers the unit.
    container: Any  # The block-level element that is or holds `target`.
    choice_nodes: list[Any]  # What `include_nodes` or `exclude_nodes` needs to toggle the unit.
    disposition: str  # "kept", "moved" or "excluded".
    rule_id: str
    is_doubtful: bool
