"""Outlines the blocks in view. Only these are measured, so a long page draws as fast."""

from collections.abc import Callable

from browser.lang import Map, Set
from browser.ui import Element, IntersectionEntry, IntersectionObserver, window
from extension.overlay.backdrop import create_outline
from extension.overlay.blocks import find_block_at, get_rendered_parent
from extension.overlay.geometry import (
    Box,
    ClipCache,
    contains_point,
    find_clipping_parent,
    get_area,
    intersect_boxes,
)
from extension.overlay.review.reasons import get_block_state
from extension.overlay.review.regions import (
    Region,
    RegionTree,
    contains_region,
    get_region_element,
    measure_region,
)
from interop.lang import sort_by

VISIBILITY_OPTIONS = {"visibilityProperty": True}
# Each state has its own line style, so that colour is never the only difference.
OUTLINE_STYLE = """
.kept { outline: 2px solid #0f9484; background: #14a89614 }
.outlines > :is(.kept, .moved, .doubtful) { outline-offset: 1px }
.moved { outline: 2px dotted #0f9484 }
.excluded {
  outline: 1px dashed #7d8583;
  background: repeating-linear-gradient(135deg, #80808047 0 2px, #80808014 2px 8px);
}
.doubtful {
  outline: 2px dashed #c77700;
  background: repeating-linear-gradient(135deg, #f0a02059 0 2px, #f0a0201f 2px 8px);
}
.outlines > .doubtful::after, .outlines > .chosen::after {
  content: "?"; position: absolute; top: -9px; right: -9px; width: 18px; border-radius: 50%;
  font: 700 13px/18px system-ui, sans-serif; text-align: center; color: #fff; background: #8a5000;
}
.outlines > .chosen::after { content: "−"; background: #4b5553 }
.outlines > .chosen.kept::after { content: "+"; background: #0b7368 }
.outline::before {
  content: ""; position: absolute; inset: -7px; border: 2px solid #1b2221; border-radius: 7px;
  outline: 1px solid #fff;
}
"""


def find_boxed_element(region: Region) -> Element:
    element = get_region_element(region)
    while window.getComputedStyle(element).display == "contents":
        parent = get_rendered_parent(element)
        if parent is None:
            break
        element = parent
    return element


def is_rendered(region: Region) -> bool:
    return (
        region.node.isConnected
        and find_boxed_element(region).checkVisibility(VISIBILITY_OPTIONS)
        and get_area(measure_region(region)) > 1
    )


def measure_visible_part(region: Region, clips: ClipCache) -> Box:
    element = get_region_element(region)
    clip = clips.get_content_clip(element if region.is_run else find_clipping_parent(element))
    return intersect_boxes(measure_region(region), clip)


class BlockOutlines:
    def __init__(self, tree: RegionTree, on_change: Callable[[], object]) -> None:
        self.tree = tree
        self.on_change = on_change
        self.observed_regions: Set[Region] = Set()
        self.regions_by_element: Map[Element, list[Region]] = Map()
        self.visible_elements: Set[Element] = Set()
        self.observer = IntersectionObserver(lambda entries: self.on_intersection(entries))

    def observe_blocks(self) -> None:
        for region in self.tree.blocks:
            if not self.observed_regions.has(region):
                self.observed_regions.add(region)
                element = find_boxed_element(region)
                regions = self.regions_by_element.get(element) or []
                regions.append(region)
                self.regions_by_element.set(element, regions)
                self.observer.observe(element)

    def on_intersection(self, entries: list[IntersectionEntry]) -> None:
        for entry in entries:
            if entry.isIntersecting:
                self.visible_elements.add(entry.target)
            else:
                self.visible_elements.delete(entry.target)
        self.on_change()

    def measure_visible_blocks(self) -> list[tuple[Region, Box]]:
        clips = ClipCache()
        visible_blocks: list[tuple[Region, Box]] = []
        for element in self.visible_elements.values():
            if element.checkVisibility(VISIBILITY_OPTIONS):
                for region in self.regions_by_element.get(element) or []:
                    if region.block is not None and region.node.isConnected:
                        visible_blocks.append((region, measure_visible_part(region, clips)))
        return [item for item in visible_blocks if get_area(item[1]) > 1]

    def create_outlines(self, is_chosen: Callable[[Region], bool]) -> list[Element]:
        return [
            create_outline(box, get_block_state(region) + (" chosen" if is_chosen(region) else ""))
            for region, box in self.measure_visible_blocks()
        ]

    def find_region_at(self, x: float, y: float) -> Region | None:
        """Geometry comes first: hit testing misses inert blocks and `pointer-events: none`."""
        hit = self.tree.find_closest(find_block_at(x, y))
        items = [item for item in self.measure_visible_blocks() if contains_point(item[1], x, y)]
        regions = [item[0] for item in sort_by(items, lambda pair: get_area(pair[1]))]
        for region in regions:  # Of overlapping blocks, prefer the one that is on top.
            if hit is not None and contains_region(hit, region):
                return region
        if len(regions) > 0:
            return regions[0]
        # A gap between two paragraphs must not stand for the whole article.
        root = self.tree.root
        is_box = hit is not None and root is not None and hit.kept_count <= root.kept_count / 2
        return hit if is_box and hit is not root else None
