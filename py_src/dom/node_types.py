"""What an element is to a reader. Its type bits are a kind (KIND_MASK) and inherited flags."""

# Inline kinds.
TEXT = 0
INLINE = 1
LINK = 2
BOLD = 3
ITALIC = 4
STRIKETHROUGH = 5
INLINE_CODE = 6
SUBSCRIPT = 7
SUPERSCRIPT = 8
KEYBOARD = 9
HIGHLIGHT = 10
INLINE_QUOTE = 11
RUBY_TEXT = 12
SIDENOTE = 13
TIME = 14
# Leaf kinds, which the traversal does not enter.
BREAK = 16
IMAGE = 17
EMBED = 18
MATH = 19
CHECKBOX = 20
CODE = 21
RULE = 22
SKIPPED = 23  # `Node.text` is the id of the rule that excluded the subtree.
# Provisional kinds, which classification replaces.
UNRENDERED = 24
SCRIPT = 25
NOSCRIPT = 26
FRAME = 27
FORM_CONTROL = 28
DRAWING = 29
MAYBE_MATH = 30
GENERATOR_CONTROL = 31
# Container kinds, which begin and end a block.
CONTAINER = 32
PARAGRAPH = 33
HEADING = 34
LIST = 35
ITEM = 36
QUOTE = 37
CALLOUT = 38
TERM = 39
TABLE = 40
ROW = 41
CELL = 42
CAPTION = 43
TAB = 44
PANEL = 45
KIND_MASK = 63

IN_LINK = 1 << 6
IN_BOLD = 1 << 7
IN_CONTROL = 1 << 8
IN_HEADING = 1 << 9
IN_NAV = 1 << 10
IN_ASIDE = 1 << 11
IN_HEADER = 1 << 12
IN_FOOTER = 1 << 13
IN_FORM = 1 << 14
IN_FIGURE = 1 << 15
IN_ITEM = 1 << 16
IN_TABLE = 1 << 17
IN_QUOTE = 1 << 18
IN_DIALOG = 1 << 19
IN_ARTICLE = 1 << 20
IN_MAIN = 1 << 21
IN_CAPTION = 1 << 22
IN_DETAILS = 1 << 23
IN_CALLOUT = 1 << 24
IN_CODE = 1 << 25
IN_OVERLAY = 1 << 26  # In a box with `position: fixed`.
COLLAPSED = 1 << 27  # Not shown, but a click or a scroll reveals it.
HIDDEN = 1 << 28  # Not shown, and nothing reveals it.

NON_CONTENT_LANDMARKS = IN_NAV | IN_ASIDE | IN_FOOTER | IN_FORM | IN_DIALOG
