"""The engine's blocks and the elements around them, as a tree with counts of dispositions."""

from api import ReviewBlock
from browser.lang import Map
from browser.ui import Element
from extension.overlay.blocks import get_rendered_parent
from extension.overlay.geometry import Box, measure_element, measure_run


class Region:
    """A block, or an element that contains blocks."""

    def __init__(self, node: Element, parent: Region | None) -> None:
        self.node = node
        self.parent = parent
        self.block: ReviewBlock | None = None
        self.is_run = False  # The block shares its element with others; `node` is its first node.
        self.first_index = 0  # In `RegionTree.blocks`.
        self.block_count = 0
        self.kept_count = 0
        self.excluded_count = 0


def get_region_element(region: Region) -> Element:
    return region.parent.node if region.is_run and region.parent is not None else region.node


def measure_region(region: Region) -> Box:
    if region.is_run and region.block is not None:
        return measure_run(region.node, region.block["last_node"])
    return measure_element(region.node)


def contains_region(outer: Region, inner: Region | None) -> bool:
    while inner is not None and inner is not outer:
        inner = inner.parent
    return inner is not None


def find_wider_region(region: Region) -> Region | None:
    """Return the nearest ancestor that has more blocks than `region`."""
    parent = region.parent
    while parent is not None and parent.block_count == region.block_count:
        parent = parent.parent
    return parent


class RegionTree:
    def __init__(self) -> None:
        self.by_node: Map[Element, Region] = Map()
        self.blocks: list[Region] = []  # In page order.
        self.root: Region | None = None

    def update(self, blocks: list[ReviewBlock]) -> None:
        """Existing regions keep their identity, so that the cursor and the choices stay valid."""
        for region in self.by_node.values():
            region.block = None
            region.block_count = region.kept_count = region.excluded_count = 0
        self.blocks = []
        for block in blocks:
            region = self.by_node.get(block["target"]) or self.add_block_region(block)
            if region.block is None:
                region.block = block
                self.count_block(region, block["disposition"])
                self.blocks.append(region)

    def count_block(self, block_region: Region, disposition: str) -> None:
        region: Region | None = block_region
        while region is not None:
            region.first_index = region.first_index if region.block_count else len(self.blocks)
            region.block_count += 1
            region.kept_count += 1 if disposition == "kept" else 0
            region.excluded_count += 1 if disposition == "excluded" else 0
            self.root = region
            region = region.parent

    def add_block_region(self, block: ReviewBlock) -> Region:
        target: Element = block["target"]
        if block["container"] == target:
            return self.add_element_region(target)
        region = Region(target, self.add_element_region(block["container"]))
        region.is_run = True
        self.by_node.set(target, region)
        return region

    def add_element_region(self, element: Element) -> Region:
        missing: list[Element] = []
        ancestor: Element | None = element
        while ancestor is not None and not self.by_node.has(ancestor):
            missing.append(ancestor)
            ancestor = get_rendered_parent(ancestor)
        region = None if ancestor is None else self.by_node.get(ancestor)
        while len(missing) > 0:
            region = Region(missing.pop(), region)
            self.by_node.set(region.node, region)
        assert region is not None
        return region

    def find_closest(self, element: Element | None) -> Region | None:
        while element is not None:
            region = self.by_node.get(element)
            if region is not None and region.block_count > 0:
                return region
            element = get_rendered_parent(element)
        return None
