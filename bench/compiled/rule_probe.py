"""Runs Review's selector search in a page, for bench/site_rules.py. Load the engine first."""

from typing import Any

from api import ReviewBlock
from browser.lang import Map, RegExp, Set, globalThis
from browser.ui import Element, document
from extension.overlay.review.outlines import is_rendered
from extension.overlay.review.regions import Region, RegionTree, get_region_element
from extension.overlay.review.selectors import SelectorFinder, list_inline_wrappers
from interop.lang import has_any, substitute

NON_LETTERS = RegExp(r"[^\p{L}\p{N}]+", "gu")
LABEL_PREFIX_LENGTH = 16  # A block's end may have text that the label omits, such as a caption.
MAX_KEY_LENGTH = 300


def reduce_to_letters(text: str) -> str:
    return substitute(text.lower(), NON_LETTERS, "")


class LabelledPage:
    def __init__(self, truth: Any) -> None:
        self.review_blocks: list[ReviewBlock] = globalThis.CleanWebClipper.review(document, {})
        self.tree = RegionTree()
        self.tree.update(self.review_blocks)
        self.article_regions: Set[Region] = Set()  # Those that have labelled text.
        self.blocks_by_wrapper: Map[Element, list[Region]] = Map()
        letters = reduce_to_letters(truth["text"])
        roots = list(document.querySelectorAll(truth["content_selector"]))
        for block in self.tree.blocks:
            for wrapper in list_inline_wrappers(block):
                self.blocks_by_wrapper.set(wrapper, [block])
            text = reduce_to_letters(block.node.innerText or block.node.textContent)
            if is_inside(block, roots) and text[:LABEL_PREFIX_LENGTH] in letters:
                region: Region | None = block
                while region is not None:
                    self.article_regions.add(region)
                    region = region.parent
        self.parts = [region for region in list(self.tree.by_node.values()) if self.is_part(region)]

    def get_blocks(self, region: Region) -> list[Region]:
        return self.tree.blocks[region.first_index : region.first_index + region.block_count]

    def is_part(self, region: Region) -> bool:
        """Return whether the cursor can stop at `region`, and it has no article text or title."""
        inner: Region | None = self.tree.blocks[region.first_index]
        while inner is not None and inner.block_count < region.block_count:
            inner = inner.parent
        return (
            inner is region
            and not self.article_regions.has(region)
            and region.kept_count + region.excluded_count == region.block_count
            and is_rendered(region)
        )

    def is_outermost(self, part: Region) -> bool:
        outer = part.parent
        while outer is not None and outer.block_count == part.block_count:
            outer = outer.parent
        return outer is None or not self.is_part(outer)

    def find_selector(self, part: Region, is_kept: bool) -> str | None:
        """Search as if the user had just given `part` the disposition `is_kept`."""
        targets = Set([block.node for block in self.get_blocks(part)])
        disposition = "kept" if is_kept else "excluded"
        self.tree.update(
            [
                {**block, "disposition": disposition} if targets.has(block["target"]) else block
                for block in self.review_blocks
            ]
        )
        return SelectorFinder(self.tree, Map([(part.node, is_kept)]), is_kept).find_selector(part)


def is_inside(block: Region, elements: list[Element]) -> bool:
    return has_any(elements, lambda element: element.contains(block.node))


def get_markup_key(part: Region) -> str:
    """Return the tags from the root down with the last one's class and id, if it has either."""
    element = get_region_element(part)
    names = f"{element.getAttribute('class') or ''}#{element.getAttribute('id') or ''}"
    path = ""
    ancestor: Element | None = element
    while ancestor is not None:
        path = f"{ancestor.localName}/{path}"
        ancestor = ancestor.parentElement
    return "" if names == "#" or part.is_run else path + names


def describe_parts(truth: Any, max_inner_parts: int) -> object:
    page = LabelledPage(truth)
    outermost = Set([part for part in page.parts if page.is_outermost(part)])
    step = 1 + len(page.parts) // max_inner_parts
    rows: list[Any] = []
    for index in range(len(page.parts)):
        part = page.parts[index]
        is_tried = outermost.has(part) or index % step == 0
        rows.append(
            {
                "text": reduce_to_letters(part.node.textContent)[:MAX_KEY_LENGTH],
                "markup": get_markup_key(part),
                "is_outermost": outermost.has(part),
                "is_tried": is_tried,
                "include": page.find_selector(part, True) if is_tried else None,
                "exclude": page.find_selector(part, False) if is_tried else None,
            }
        )
    return rows


def apply_selectors(truth: Any, selectors: list[str]) -> object:
    """For each selector, return the parts that it covers and the kept article text that it hits."""
    page = LabelledPage(truth)
    rows: list[Any] = []
    for selector in selectors:
        elements = list(document.querySelectorAll(selector))
        covered: Set[Region] = Set()
        damaged_texts: list[str] = []
        for element in elements:
            region = page.tree.find_closest(element)
            if region is not None and region.node == element:
                for block in page.get_blocks(region):
                    covered.add(block)
            for block in page.blocks_by_wrapper.get(element) or []:
                covered.add(block)
            if region is not None and (region.node == element or region.block is not None):
                blocks = page.get_blocks(region)
                is_article = has_any(
                    blocks, lambda item: item.kept_count > 0 and page.article_regions.has(item)
                )
                if is_article and element.checkVisibility():
                    damaged_texts.append(element.textContent.strip()[:80])
        rows.append({"parts": list_covered_parts(page, covered), "damaged": damaged_texts})
    return rows


def list_covered_parts(page: LabelledPage, covered: Set[Region]) -> list[int]:
    indexes: list[int] = []
    for index in range(len(page.parts) if covered.size > 0 else 0):
        if not has_any(page.get_blocks(page.parts[index]), lambda block: not covered.has(block)):
            indexes.append(index)
    return indexes


globalThis.RuleProbe = {"describeParts": describe_parts, "applySelectors": apply_selectors}
