"""Moves each tab's label to its panel, since a note shows all panels one after another."""

from browser.lang import Map
from dom.access import get_node_attribute
from dom.model import Node, Snapshot, contains_node, count_blocks, get_child_elements
from dom.node_types import CODE, COLLAPSED, CONTAINER, PANEL, TAB
from interop.lang import has_any


def move_label(snapshot: Snapshot, tab: Node, panel: Node) -> None:
    is_block = panel.kind >= CONTAINER or panel.kind == CODE
    if is_block and count_blocks(panel) > 0 and not contains_node(tab, panel):
        blocks = snapshot.blocks[tab.start_block : tab.end_block]
        panel.text = " ".join([block.text for block in blocks]).strip()
        snapshot.tab_labels.append(tab)


def has_collapsed(panels: list[Node]) -> bool:
    return has_any(panels, lambda panel: panel.flags & ~panel.parent.flags & COLLAPSED)


def find_unmarked_panels(snapshot: Snapshot, labels: list[Node]) -> list[Node]:
    """Return the containers after `labels`, or the children of the only one."""
    last = labels[-1]
    panels = [node for node in get_child_elements(snapshot, last.parent) if node.index > last.index]
    if len(labels) == 1:  # Labels and panels alternate.
        return panels[:1]
    following: Node | None = snapshot.nodes[last.parent.end]
    if len(panels) == 0 and following is not None and following.kind >= CONTAINER:
        panels = [following]
        if last.tag != "label" and not has_collapsed(get_child_elements(snapshot, following)):
            siblings = get_child_elements(snapshot, following.parent)
            return [node for node in siblings if node.index >= following.index][: len(labels)]
    return get_child_elements(snapshot, panels[0]) if len(panels) == 1 else panels


def pair_tabs(snapshot: Snapshot, tabs: list[Node], panels: list[Node]) -> None:
    if len(panels) == 0 and len(tabs) > 0 and (tabs[0].tag == "label" or len(tabs) > 1):
        panels = find_unmarked_panels(snapshot, tabs)
        if tabs[0].tag != "label" and (len(panels) != len(tabs) or not has_collapsed(panels)):
            return
    if len(tabs) == len(panels):
        for index in range(len(tabs)):
            move_label(snapshot, tabs[index], panels[index])
    elif len(panels) == 1:  # Only the open panel is in the page.
        for tab in tabs:
            if get_node_attribute(tab, "aria-selected") == "true":
                move_label(snapshot, tab, panels[0])
    else:
        tabs_by_target = Map([(get_node_attribute(tab, "aria-controls"), tab) for tab in tabs])
        for panel in panels:
            label = tabs_by_target.get(panel.id) if panel.id else None
            if label is not None:
                move_label(snapshot, label, panel)


def move_tab_labels(snapshot: Snapshot, tabs_and_panels: list[Node]) -> None:
    pending = tabs_and_panels
    while len(pending) > 0:
        tabs: list[Node] = []
        panels: list[Node] = []
        nested: list[Node] = []
        for node in pending:
            if len(panels) > 0 and node.index < panels[-1].end:
                nested.append(node)
            elif node.kind != TAB:
                panels.append(node)
            else:
                if len(panels) > 0 or (len(tabs) > 0 and node.start_block > tabs[-1].end_block):
                    pair_tabs(snapshot, tabs, panels)
                    tabs = []
                    panels = []
                tabs.append(node)
        pair_tabs(snapshot, tabs, panels)
        pending = nested


def is_tab_part(node: Node) -> bool:
    return node.kind == TAB or node.kind == PANEL or (node.kind == CODE and node.role == "tabpanel")
