"""Classifies form controls: their shown values, code samples and the checkboxes of tasks."""

from browser.dom import Element
from browser.lang import RegExp
from dom.access import (
    get_attribute,
    get_text,
    guard_if_form,
)
from dom.builder import SnapshotBuilder
from dom.model import Node
from dom.node_types import (
    CHECKBOX,
    CODE,
    CONTAINER,
    IN_ARTICLE,
    INLINE,
    INLINE_CODE,
    ITEM,
    PARAGRAPH,
    UNRENDERED,
)
from dom.visibility import is_element_hidden

COMMAND = RegExp(r"^(?:\$ )?[a-z][a-z\d.-]+ [\w@./-]")
RUN_LABEL = RegExp(r"^\s*(?:run|execute|try it|запустить|выполнить)", "i")
VALUELESS_INPUTS = ["hidden", "password", "checkbox", "radio", "file", "image", "color", "range"]
TEXT_INPUTS = ["email", "text", "textarea", "password", "tel"]
TOOL_LABEL = RegExp(r"convert|рассчит|посчит|вычисл|berechn|calcul", "i")
FILTER_LABEL = RegExp(r"^(?:filter|фильтр)", "i")
MAX_OPTION_COUNT = 20
MIN_TASK_LENGTH = 12
MAX_TASK_LENGTH = 200


def add_shown_text(builder: SnapshotBuilder, node: Node, text: str) -> None:
    """Add `node` as an inline element that contains `text`, and keep the traversal out of it."""
    if text.strip():
        builder.open_element(node)
        builder.add_text(node, None, f" {text} ")
        builder.close_element(node)


def get_shown_value(element: Element, tag: str) -> str:
    if tag == "select":
        is_list_box = element.matches("[multiple],[size]:not([size='1'],[size='0'])")
        options = element.querySelectorAll("option") if is_list_box else element.selectedOptions
        return ", ".join([option.label for option in options])
    if tag == "progress" or tag == "meter":
        share = float(element.value) / element.max
        return f"{round(100 * share)}%" if element.hasAttribute("value") else ""
    return "" if element.type in VALUELESS_INPUTS else element.value


def is_code_sample(text_area: Element) -> bool:
    """Frameworks copy a typed draft into `textContent`, so an editable area needs a Run button."""
    if not text_area.textContent.strip() or text_area.hasAttribute("readonly"):
        return text_area.textContent.strip() != ""
    following = text_area.nextElementSibling
    return (
        following is not None
        and RUN_LABEL.test(following.textContent)
        and text_area.value == text_area.textContent
    )


def is_similar_row(row: Element, sibling: Element | None) -> bool:
    return (
        sibling is not None
        and sibling.className == row.className
        and sibling.querySelector("[type=checkbox]") is not None
    )


def is_option_group(element: Element) -> bool:
    """Switches such as "Dark mode" have shorter labels than tasks."""
    is_small = element.childElementCount <= MAX_OPTION_COUNT
    return is_small and len(get_text(element)) < MIN_TASK_LENGTH * element.childElementCount


def find_checklist_row(checkbox: Node) -> Node | None:
    """Find the short container that `checkbox` opens, among siblings that have one too."""
    inner = checkbox.parent.container
    for row in [inner, (inner.parent or inner).container]:
        if row.kind != CONTAINER or row.start_block != inner.start_block or row.tag != "div":
            return None
        element = row.element
        if is_similar_row(element, element.previousElementSibling) or is_similar_row(
            element, element.nextElementSibling
        ):
            is_short = len(element.textContent.strip()) < MAX_TASK_LENGTH
            return row if is_short and not is_option_group(row.parent.element) else None
    return None


def classify_checkbox(builder: SnapshotBuilder, node: Node) -> int:
    """Also make a checklist's row an item. A hidden checkbox is an accordion's state."""
    container = node.parent.container
    if container.kind in [ITEM, PARAGRAPH]:
        return CHECKBOX
    opens_row = container.start_block == len(builder.blocks)
    row = find_checklist_row(node) if opens_row and node.element.form is None else None
    if row is None or is_element_hidden(node.element):
        return UNRENDERED
    row.kind = ITEM
    return CHECKBOX


def is_tool_field(node: Node) -> bool:
    """Recognize a number of servings, a list's filter, or a field of an article's calculator."""
    element = node.element
    form = element.form
    if form is None:
        is_filter = FILTER_LABEL.test(get_attribute(element, "placeholder"))
        return element.type == "text" and (is_filter or float(element.value) > 0)
    form = guard_if_form(form)
    if not node.flags & IN_ARTICLE or form.querySelector("[type=email],[type=tel]"):
        return False
    button = form.querySelector("button,[type=submit],[type=button]")
    return button is not None and TOOL_LABEL.test(button.textContent or button.value)


def classify_form_control(builder: SnapshotBuilder, node: Node) -> int:
    element = node.element
    if element.type == "checkbox":
        return classify_checkbox(builder, node)
    if node.tag == "textarea" and is_code_sample(element):
        return CODE
    value = get_shown_value(element, node.tag)
    # Other read-only values may be the user's address or key, or a link for sharing.
    is_command = node.tag == "input" and element.hasAttribute("readonly") and COMMAND.test(value)
    is_site_field = element.type in TEXT_INPUTS and not (is_command or is_tool_field(node))
    if is_site_field and element.checkVisibility():
        builder.snapshot.text_fields.append(node.parent)
    if value and element.checkVisibility():
        shown = Node(element, INLINE_CODE if is_command else INLINE, node.parent, node.tag)
        shown.flags = node.parent.flags if is_command else node.flags
        add_shown_text(builder, shown, value)
    return UNRENDERED
