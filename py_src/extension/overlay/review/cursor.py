"""The region that Space toggles, and its movement by keyboard."""

from browser.ui import document, window
from extension.overlay.blocks import find_scroll_container
from extension.overlay.geometry import Box, ClipCache, get_area, intersect_boxes
from extension.overlay.review.outlines import find_boxed_element, is_rendered, measure_visible_part
from extension.overlay.review.reasons import get_block_state
from extension.overlay.review.regions import Region, RegionTree, find_wider_region, measure_region
from interop.lang import find_first


class Cursor:
    def __init__(self, tree: RegionTree) -> None:
        self.tree = tree
        self.descent_path: list[Region] = []  # The regions that ↑ left, for ↓ to return to.
        self.region = (
            find_first(tree.blocks, lambda block: is_in_state(block, "doubtful"))
            or find_first(tree.blocks, is_kept_in_view)
            or tree.blocks[0]
        )

    def jump_to(self, region: Region) -> None:
        self.region = region
        self.descent_path = []

    def move(self, code: str) -> None:
        """`code` is the `event.code` of an arrow key or N."""
        region = self.region
        if code == "ArrowUp":
            wider_region = find_wider_region(region)
            if wider_region is not None:
                self.descent_path.append(region)
                self.region = wider_region
        elif code == "ArrowDown":
            self.region = self.descent_path.pop() or self.tree.blocks[region.first_index] or region
        elif code == "KeyN":
            self.jump_to(self.find_next("doubtful") or self.find_next("excluded") or region)
        else:
            self.jump_to(self.find_neighbor(1 if code == "ArrowRight" else -1) or region)

    def get_end_index(self) -> int:
        return self.region.first_index + (
            self.region.block_count if self.region.block is None else 1
        )

    def find_neighbor(self, step: int) -> Region | None:
        index = self.get_end_index() if step > 0 else self.region.first_index - 1
        while 0 <= index < len(self.tree.blocks):
            if is_rendered(self.tree.blocks[index]):
                return self.tree.blocks[index]
            index += step
        return None

    def find_next(self, state: str) -> Region | None:
        """Search from the cursor to the end of the page, and then from its start."""
        blocks, index = self.tree.blocks, self.get_end_index()
        return find_first(
            [*blocks[index:], *blocks[:index]], lambda block: is_in_state(block, state)
        )

    def scroll_into_view(self, panel_box: Box) -> None:
        box = measure_region(self.region)
        visible_box = measure_visible_part(self.region, ClipCache())
        is_tall = box.bottom - box.top > window.innerHeight / 2
        is_cut = visible_box.top > box.top + 1 or visible_box.bottom < box.bottom - 1
        is_covered = get_area(intersect_boxes(box, panel_box)) > 0
        if get_area(visible_box) == 0 or (not is_tall and (is_cut or is_covered)):
            element = find_boxed_element(self.region)
            element.scrollIntoView(
                {"block": "start" if is_tall else "center", "behavior": "instant"}
            )
            if self.region.is_run:  # Its element can be much taller than the viewport.
                offset = measure_region(self.region).top - window.innerHeight / 3
                (find_scroll_container(element) or document.scrollingElement).scrollBy(0, offset)


def is_in_state(block: Region, state: str) -> bool:
    return get_block_state(block) == state and is_rendered(block)


def is_kept_in_view(block: Region) -> bool:
    return block.kept_count > 0 and measure_region(block).top >= 0 and is_rendered(block)
