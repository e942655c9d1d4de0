"""Reads a code block's exact text out of a highlighter's markup."""

from browser.dom import Element, Style
from browser.lang import Map, RegExp, parseFloat
from dom.access import (
    ELEMENT_NODE,
    TEXT_NODE,
    get_attribute,
    get_computed_style,
    get_text,
    guard_if_form,
    list_rendered_children,
    unwrap_proxy,
)
from dom.computed_style import is_flex_row, is_masked
from dom.elements.code_language import is_known_language
from dom.elements.css_layout import is_monospace
from dom.elements.delimiters import get_exponent_delimiters
from dom.model import Node, SelectionScope
from dom.native_calls import read_attribute
from dom.node_types import COLLAPSED, HIDDEN, INLINE
from dom.visibility import TEXT_HIDDEN, classify_visibility
from interop.lang import repeat, sort_by, substitute
from text.whitespace import normalize_whitespace, remove_invisible_characters

GUTTER_CLASS = RegExp(
    r"line-?_?n(?:o|um|r)|gutter|\b(?:lnt?|gl|num|nums)\b|ln-n|margin|number-", "i"
)
TOOLBAR_CLASS = RegExp(
    r"copy(?!right)|clipboard|toolbar|gutters|CodeMirror-measure|enlighter-raw|-plain-wrap"
    r"|^(?:bar|tools)$|twoslash-popup|tooltip|annotation-anchor",
    "i",
)
LINE_NUMBERS = RegExp(r"^[\s|]*(?:\d[\d\s.:|]*)?$")  # Not "...", which is a prompt.
LEADING_BLANK_LINES = RegExp(r"^(?:[ \t]*\n)+")
SOURCE_LINE_BREAK = RegExp(r"(?<![ \t])[ \t]*\n[ \t\n]*", "g")
CONTROL_TAGS = ["button", "script", "style", "svg", "textarea", "select", "clipboard-copy"]
LINE_DISPLAYS = ["block", "flex", "grid", "table-row", "list-item", "flow-root"]
TABLE_PART_DISPLAYS = ["table", "table-row-group", "table-row"]
CHARACTER_WIDTH_EM = 0.6
MAX_INDENTATION = 8
MAX_LABEL_LENGTH = 120
MAX_TOOLBAR_SHARE = 0.7


def measure_indentation(element: Element, style: Style) -> str:
    """Return the spaces for a block that is indented among lines that <br> ends."""
    previous = element.previousElementSibling
    if previous is None or previous.localName != "br":
        return ""
    offset = parseFloat(style.marginLeft) + parseFloat(style.paddingLeft)
    count = round(offset / (CHARACTER_WIDTH_EM * parseFloat(style.fontSize)))
    return repeat(" ", min(count, MAX_INDENTATION)) if count > 0 else ""


def is_number_token(element: Element, root: Element) -> bool:
    """Some highlighters name a number "num", and others the numbers of consecutive lines."""
    if not element.matches(".num"):
        return False
    numbers = [float(other.textContent) for other in list(root.querySelectorAll(".num"))[:2]]
    # A diff has two columns of them.
    return numbers[-1] not in ([1] if len(numbers) == 1 else [numbers[0], numbers[0] + 1])


class CodeStyle:
    """How one sort of element in a code block is shown. Thousands of tokens share a few."""

    def __init__(self, element: Element, classes: str, parent: CodeStyle | None) -> None:
        style = get_computed_style(element)
        tag = element.localName
        display = style.display
        self.is_row = is_flex_row(style) or (display == "grid" and " " in style.gridTemplateColumns)
        self.is_column = parent is not None and parent.is_row
        # An editor positions its lines absolutely. A line's anchor is positioned too, but is empty.
        is_positioned_line = tag == "div" and element.style.top != ""
        is_in_flow = is_positioned_line or (
            style.position != "absolute" and style.cssFloat in ["none", ""]
        )
        self.is_line = display in LINE_DISPLAYS and is_in_flow and not self.is_column
        self.is_line = self.is_line or (display == "" and tag in ["div", "tr", "li", "p"])
        self.is_overlay = not is_in_flow
        self.is_monospace = is_monospace(style)
        self.is_control = style.cursor == "pointer" or style.userSelect == "none"
        self.has_code = False  # A line with this style had more than a number.
        self.is_number_token: bool | None = None
        # A token that shows a tooltip is named after it, but is in the line.
        is_token = is_in_flow and not self.is_line and "tooltip" in classes.lower()
        self.is_toolbar = TOOLBAR_CLASS.test(classes) and not is_token
        self.is_known_gutter = tag == "td" or GUTTER_CLASS.test(classes)
        self.may_be_gutter = self.is_known_gutter or style.userSelect == "none"
        self.is_preformatted = style.whiteSpaceCollapse != "collapse"
        self.is_table_part = display in TABLE_PART_DISPLAYS
        self.indentation: str = "" if parent is None else parent.indentation
        if self.is_line and parent is not None and not self.is_preformatted:
            self.indentation += measure_indentation(element, style)
        self.is_masked = is_masked(style)
        self.visibility = 0
        if parent is not None and element.textContent != "":
            node = Node(element, INLINE, None, tag)
            is_collapsed = not guard_if_form(element.parentElement or element).checkVisibility()
            self.visibility = classify_visibility(node, style, is_collapsed)
        self.children: Map[str, CodeStyle] = Map()


def ends_own_line(element: Element) -> bool:
    """Return whether `element` has one line of text, and no code follows it or its wrapper."""
    parent = element.parentElement or element
    is_wrapped = parent.localName == "span" and element.previousSibling is None
    following = element.nextSibling or (parent.nextSibling if is_wrapped else None)
    text = element.textContent.strip()
    is_last = following is None or following.textContent.startswith("\n")
    return is_last and text != "" and "\n" not in text


def get_code_style(element: Element, parent: CodeStyle) -> CodeStyle:
    native_element = unwrap_proxy(element)
    classes = read_attribute(native_element, "class")
    key = element.localName + classes + read_attribute(native_element, "style")
    key += "" if classes else " ".join(element.getAttributeNames())
    style = parent.children.get(key)
    if style is None or style.visibility != 0:
        style = CodeStyle(element, classes, parent)
        parent.children.set(key, style)
    return style


def read_toolbar_label(toolbar: Element) -> str:
    """Return the file name and the language that `toolbar` shows beside its buttons."""
    title = toolbar.querySelector("[class*=title],[class*=file]")
    name = "" if title is None else get_text(title)
    rest = get_text(toolbar).replace(name, "").strip()
    return (f"{name} {rest}" if is_known_language(rest) else name).strip()


class CodeReader:
    def __init__(self, root: Element, scope: SelectionScope | None) -> None:
        self.root = root
        self.scope = scope
        codes = root.querySelectorAll("code,.cm-content")
        self.code = codes[0] if len(codes) == 1 and root.localName != "table" else None
        self.length = len(root.textContent.strip())
        self.has_only_numbers = LINE_NUMBERS.test(root.textContent)  # Then they are the content.
        self.has_breaks = root.querySelector("br") is not None
        self.pieces: list[str] = []
        self.is_at_line_start = True
        self.has_pending_newline = False
        self.column_separator = ""
        self.label = ""  # A file name or a language, shown above the code.
        self.omissions: list[tuple[Element, str]] = []  # DOM nodes, each with a rule id.

    def append_text(self, text: str) -> None:
        if self.has_pending_newline and not text.startswith("\n"):
            self.pieces.append("\n")
        self.has_pending_newline = False
        self.pieces.append(text)
        self.is_at_line_start = text.endswith("\n")

    def read_text_node(self, node: Element, parent: CodeStyle) -> None:
        selected = None if self.scope is None else self.scope.texts.get(node)
        text = node.data if selected is None else selected
        if (parent.visibility == TEXT_HIDDEN or parent.is_masked) and text.strip():
            self.omissions.append((node, "hidden"))
            text = repeat("•", len(text)) if parent.is_masked else ""
        elif parent.is_table_part and not parent.is_preformatted and text.strip() == "":
            text = ""  # White space between cells is not rendered.
        elif not parent.is_preformatted and "\n" in text:
            is_blank = text.strip() == "" and (self.has_pending_newline or self.is_at_line_start)
            if self.has_breaks or is_blank:
                spacing = "" if self.is_at_line_start or is_blank else " "
                text = substitute(text, SOURCE_LINE_BREAK, spacing)
        if text:
            starts_line = self.is_at_line_start or self.has_pending_newline
            self.append_text(parent.indentation + text if starts_line else text)

    def read_image(self, image: Element, parent: CodeStyle) -> None:
        """Other images, such as a toolbar's icons, are not a part of the code."""
        is_result = self.root.localName == "table" and parent.is_line
        if "emoji" in get_attribute(image, "class"):
            self.append_text(get_attribute(image, "alt"))
        elif is_result and get_text(image.parentElement or image) == "":
            self.append_text("[image]")

    def try_read_exponent(self, superscript: Element) -> bool:
        delimiters = get_exponent_delimiters("".join(self.pieces[-1:]), superscript)
        if delimiters is not None:
            self.append_text(CodeReader(superscript, self.scope).read_code().join(delimiters))
        return delimiters is not None

    def is_gutter(self, element: Element, style: CodeStyle) -> bool:
        starts_line = self.is_at_line_start or self.has_pending_newline
        if element is self.code or not starts_line or self.has_only_numbers:
            return False
        following = element.nextElementSibling
        if not (style.may_be_gutter or style.is_overlay or (style.is_column and following)):
            if not element.hasAttribute("aria-hidden"):
                return False
        if element.localName == "td" and following is None:
            return False
        if style.is_number_token is None:
            style.is_number_token = is_number_token(element, self.root)
        if style.is_number_token:
            return False
        style.has_code = style.has_code and style.is_line
        if style.has_code or not LINE_NUMBERS.test(element.textContent):
            style.has_code = True
            return False
        is_in_line = not (style.is_line or style.is_overlay or style.is_column)
        may_be_output = is_in_line and not style.is_known_gutter and len(self.pieces) > 0
        if may_be_output and ends_own_line(element):
            return False  # A program's output is as unselectable as its prompt.
        style.is_known_gutter = True
        return element.textContent.strip() != "" or not style.is_line or element.localName != "span"

    def is_label(self, element: Element, style: CodeStyle) -> bool:
        """A short line outside the <code> is a header. So is a first line with a copy button."""
        if not (style.is_line or style.is_overlay) or len(element.textContent) >= MAX_LABEL_LENGTH:
            return False
        if self.code is None:
            has_button = len(self.pieces) == 0 and element.querySelector("button") is not None
            is_toolbar = style.is_overlay and (style.is_control or not style.is_monospace)
            return is_toolbar or (has_button and len(element.textContent.strip()) < self.length / 2)
        is_outside = not self.code.contains(unwrap_proxy(element)) and not element.contains(
            self.code
        )
        return is_outside and self.code.closest("td,li") is None

    def get_omission_rule(self, element: Element, style: CodeStyle) -> str:
        if style.visibility == HIDDEN or style.visibility == COLLAPSED:
            return "hidden"
        if element.localName in CONTROL_TAGS:
            return "code_toolbar"
        if style.is_toolbar and (self.code is None or not element.contains(self.code)):
            length = len(element.textContent.strip())
            if (
                style.is_line or length < MAX_LABEL_LENGTH
            ) and length < self.length * MAX_TOOLBAR_SHARE:
                self.label = self.label or read_toolbar_label(element)
                return "code_toolbar"
        if self.is_gutter(element, style):
            return "line_numbers"
        return self.read_label(element, style) if self.is_label(element, style) else ""

    def read_label(self, element: Element, style: CodeStyle) -> str:
        """Return the rule id that omits `element` from the code, or "" if it is output."""
        reader = CodeReader(element, self.scope)
        reader.column_separator = " "
        label = normalize_whitespace(reader.read_code())
        first = element.firstElementChild
        is_control = style.is_control or (first and get_computed_style(first).cursor == "pointer")
        is_header = "".join(self.pieces[:8]).strip() == "" and not (style.is_overlay and is_control)
        if not self.label and (is_header or is_known_language(label)):
            self.label = label
            return "code_label"
        is_toolbar = style.is_overlay or is_control or is_known_language(label)
        is_toolbar = is_toolbar or element.localName == "form" or not label
        if element.localName in ["ul", "ol"] and LINE_NUMBERS.test(label):
            return "line_numbers"
        return "code_toolbar" if is_toolbar else ""

    def get_children(self, element: Element) -> list[Element]:
        """Return the children in reverse order, to be popped."""
        selected = None if self.scope is None else self.scope.children.get(element)
        children = list_rendered_children(element) if selected is None else selected[:]
        first = element.firstElementChild
        if first is not None and first.localName == "div" and first.style.top != "":
            children = sort_by(
                children,
                lambda child: (
                    parseFloat(get_attribute(child, "style").split("top:")[1]) or 0
                    if child.nodeType == ELEMENT_NODE
                    else 0
                ),
            )
        children.reverse()
        return children

    def read_code(self) -> str:
        styles = [CodeStyle(self.root, "", None)]
        queues = [self.get_children(self.root)]
        piece_counts = [0]
        while len(queues) > 0:
            parent = styles[-1]
            if len(queues[-1]) == 0:
                queues.pop()
                is_empty = piece_counts.pop() == len(self.pieces)
                if styles.pop().is_line and (is_empty or not self.is_at_line_start):
                    self.has_pending_newline = True
                continue
            node = queues[-1].pop()
            if node.nodeType == TEXT_NODE:
                self.read_text_node(node, parent)
                continue
            node = guard_if_form(node)
            if node.localName == "br":
                self.append_text("\n\n" if self.has_pending_newline else "\n")
            elif node.nodeType == ELEMENT_NODE:
                style = get_code_style(node, parent)
                rule_id = self.get_omission_rule(node, style)
                if rule_id:
                    self.omissions.append((unwrap_proxy(node), rule_id))
                    continue
                if node.localName == "sup" and self.try_read_exponent(node):
                    continue
                if node.localName == "img":
                    self.read_image(node, parent)
                elif style.is_line and (self.has_pending_newline or not self.is_at_line_start):
                    self.append_text("\n")
                elif style.is_column and self.column_separator:
                    self.append_text(self.column_separator)
                styles.append(style)
                queues.append(self.get_children(node))
                piece_counts.append(len(self.pieces))
        text = remove_invisible_characters("".join(self.pieces)).replace("\xa0", " ")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return substitute(text, LEADING_BLANK_LINES, "").rstrip()


def create_code_reader(node: Node, scope: SelectionScope | None) -> CodeReader:
    return CodeReader(node.element, scope)
