"""Finds a CSS selector that repeats one choice on a site's other pages and changes nothing else."""

from collections.abc import Callable

from browser.lang import Map, Set
from browser.ui import Element, document
from extension.overlay.review.names import (
    get_tag_selector,
    list_appearance_selectors,
    list_id_selectors,
    list_names,
)
from extension.overlay.review.regions import Region, RegionTree, get_region_element
from interop.lang import find_first, has_any

STRUCTURAL_TAGS = ["nav", "aside", "header", "footer", "form", "menu", "dialog", "address"]
MEDIA = "img,svg,video,audio,iframe"
MAX_PATH_LENGTH = 6
MAX_EXTRA_LEVELS = 3
MAX_BOX_SHARE = 0.25  # An element with more of the kept blocks counts as the article's container.


def list_inline_wrappers(region: Region) -> list[Element]:
    """Return the elements within a block that hold all of its text, such as a lone link."""
    wrappers: list[Element] = []
    if region.block is not None and region.is_run:
        last_node, container = region.block["last_node"], get_region_element(region)
        element = region.node.parentElement
        while element is not None and element != container:
            if element.contains(last_node) and container.contains(element):
                wrappers.append(element)
            element = element.parentElement
    elif region.block is not None and len(region.node.children) == 1:
        child = region.node.children[0]
        if child.textContent.strip() == region.node.textContent.strip():
            wrappers.append(child)
    return wrappers


def list_subjects(tree: RegionTree, region: Region, is_kept: bool) -> list[Element]:
    """Return the elements whose choice has the same effect as that of `region`, nearest first."""
    subjects = (
        [*list_inline_wrappers(region), get_region_element(region)]
        if region.is_run
        else [region.node, *list_inline_wrappers(region)]
    )
    inner: Region | None = tree.blocks[region.first_index]
    while inner is not None and inner is not region:
        if inner.block_count == region.block_count and not inner.is_run:
            subjects.append(inner.node)
        inner = inner.parent
    outer, extra_levels = region.parent, 0
    while outer is not None and outer.parent is not None:
        extra_levels += 0 if outer.block_count == region.block_count else 1
        # A wider inclusion would also restore whatever another page has beside the block.
        if extra_levels > 0 and (
            is_kept or outer.kept_count > 0 or extra_levels > MAX_EXTRA_LEVELS
        ):
            break
        subjects.append(outer.node)
        outer = outer.parent
    return [subject for subject in subjects if subject.getRootNode() == document]


def get_position_selector(element: Element) -> str:
    siblings = [] if element.parentElement is None else list(element.parentElement.children)
    same_tag = [sibling for sibling in siblings if sibling.localName == element.localName]
    for index in range(len(same_tag) if len(same_tag) > 1 else 0):
        if same_tag[index] == element:
            return f"{get_tag_selector(element)}:nth-of-type({index + 1})"
    return get_tag_selector(element)


def has_visible_content(element: Element) -> bool:
    has_media = element.matches(MEDIA) or element.querySelector(MEDIA) is not None
    return element.checkVisibility() and (has_media or element.textContent.strip() != "")


class Scope:
    """A named ancestor of an element, and the elements from below it down to that element."""

    def __init__(self, element: Element, selector: str, path: list[Element]) -> None:
        self.element = element
        self.selector = selector
        self.path = path

    def format_path(self, last_step: str) -> str:
        steps = [get_tag_selector(element) for element in self.path[: len(self.path) - 1]]
        return " > ".join([self.selector, *steps, last_step])


def list_scopes(element: Element) -> list[Scope]:
    scopes: list[Scope] = []
    path = [element]
    parent = element.parentElement
    while parent is not None and parent.localName != "html" and len(path) <= MAX_PATH_LENGTH:
        # The classes of `body`, `main` and `article` often describe one page.
        is_unique_tag = parent.localName in ["body", "main", "article"]
        names = [parent.localName] if is_unique_tag else list_names(parent)
        for name in [*names, parent.localName] if parent.localName in STRUCTURAL_TAGS else names:
            scopes.append(Scope(parent, name, path))
        path = [parent, *path]
        parent = parent.parentElement
    return scopes


class SelectorFinder:
    def __init__(self, tree: RegionTree, choices: Map[Element, bool], is_kept: bool) -> None:
        self.tree = tree
        self.choices = choices
        self.is_kept = is_kept
        self.verdicts: Map[str, bool] = Map()  # Of `is_safe`, by selector.
        self.chosen_wrappers: Set[Element] = Set()
        for node, choice in choices.entries():
            region = tree.by_node.get(node)
            if region is not None and choice == is_kept:
                for wrapper in list_inline_wrappers(region):
                    self.chosen_wrappers.add(wrapper)

    def find_selector(self, region: Region) -> str | None:
        """Return None if only its position in the article's text tells `region` from other text."""
        subjects = list_subjects(self.tree, region, self.is_kept)
        strategies: list[Callable[[Element], list[str]]] = [
            lambda subject: self.list_own_names(subject),
            lambda subject: self.list_scoped_names(subject),
            lambda subject: self.list_tag_paths(subject),
            lambda subject: self.list_neighbor_selectors(subject),
            lambda subject: self.list_appearance_paths(subject),
            lambda subject: self.list_positions(subject),
        ]
        for list_candidates in strategies:
            for element in subjects:
                selector = find_first(list_candidates(element), lambda item: self.is_safe(item))
                if selector is not None:
                    return selector
        return None

    def list_own_names(self, element: Element) -> list[str]:
        """A class may mark article text elsewhere, so an exclusion is confined to its box."""
        boxes = [scope for scope in list_scopes(element) if self.is_small_box(scope)]
        excluded = [scope for scope in boxes if self.count_kept_blocks(scope.element) == 0]
        box = find_first(
            boxes, lambda scope: len(excluded) == 0 or scope.element == excluded[-1].element
        )
        return [
            name
            if box is None or self.is_kept or name.startswith("#")
            else f"{box.selector} {name}"
            for name in list_names(element)
        ]

    def count_kept_blocks(self, element: Element) -> int:
        region = self.tree.by_node.get(element)
        return 0 if region is None else region.kept_count

    def list_scoped_names(self, element: Element) -> list[str]:
        selectors: list[str] = []
        names = list_names(element)
        for scope in list_scopes(element):
            for name in names:
                selectors.append(f"{scope.selector} {name}")
                selectors.append(scope.format_path(name))
        return selectors

    def list_tag_paths(self, element: Element) -> list[str]:
        """Excluding `article > h2` is exact on a page with one heading, and harmful on the next."""
        is_harmless = self.is_kept or element.localName in STRUCTURAL_TAGS
        return [
            scope.format_path(get_tag_selector(element))
            for scope in list_scopes(element)
            if is_harmless or self.is_small_box(scope)
        ]

    def list_neighbor_selectors(self, element: Element) -> list[str]:
        """Name `element` by a child, or, for an inclusion, by the element before it."""
        tag = get_tag_selector(element)
        selectors: list[str] = []
        for child in list(element.children)[:MAX_PATH_LENGTH]:
            # An inline child's class, such as that of a link, also occurs in the article's text.
            is_distinctive = self.is_kept or self.tree.by_node.has(child)
            for name in list_names(child) if is_distinctive else list_id_selectors(child):
                selectors.append(f"{tag}:has(> {name})")
        previous = element.previousElementSibling
        if self.is_kept and previous is not None:
            for name in ["h1"] if previous.localName == "h1" else list_names(previous):
                selectors.append(f"{name} + {tag}")
        return selectors

    def list_appearance_paths(self, element: Element) -> list[str]:
        """Beside kept blocks, the same appearance is likely to recur in the article's text."""
        siblings = [] if element.parentElement is None else list(element.parentElement.children)
        scopes = list_scopes(element)
        if len(scopes) == 0 or (
            not self.is_kept and has_any(siblings, lambda item: self.is_kept_block(item))
        ):
            return []
        return [scopes[0].format_path(name) for name in list_appearance_selectors(element)]

    def is_kept_block(self, element: Element) -> bool:
        region = self.tree.by_node.get(element)
        return region is not None and region.block is not None and region.kept_count > 0

    def list_positions(self, element: Element) -> list[str]:
        return [
            " > ".join([scope.selector, *[get_position_selector(step) for step in scope.path]])
            for scope in list_scopes(element)
            if self.is_small_box(scope)
        ]

    def is_small_box(self, scope: Scope) -> bool:
        """Return whether `scope.selector` matches one element, which is not the article's text."""
        region, root = self.tree.by_node.get(scope.element), self.tree.root
        return (
            region is not None
            and root is not None
            and scope.selector not in ["body", "main", "article"]
            and region.kept_count <= MAX_BOX_SHARE * root.kept_count
            and len(document.querySelectorAll(scope.selector)) == 1
        )

    def is_safe(self, selector: str) -> bool:
        """Return whether `selector` leaves every block of this page as the user has set it."""
        if not self.verdicts.has(selector):
            elements = list(document.querySelectorAll(selector))
            has_conflict = has_any(elements, lambda element: self.has_conflict(element))
            self.verdicts.set(selector, len(elements) > 0 and not has_conflict)
        return self.verdicts.get(selector) is True

    def has_conflict(self, element: Element) -> bool:
        region = self.tree.find_closest(element)
        if (
            region is None
            or self.choices.get(element) == self.is_kept
            or self.chosen_wrappers.has(element)
        ):
            return False
        if region.node != element and not has_visible_content(element):
            return False
        return region.kept_count < region.block_count if self.is_kept else region.kept_count > 0
