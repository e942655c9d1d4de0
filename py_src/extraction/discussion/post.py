"""The records that describe a thread, a chat or a comment section."""

from browser.lang import Set
from dom.model import Block, Node
from text.words import get_first_class, has_token

MAX_SEMANTIC_DEPTH = 24
COMMENT_DEPTH = -1  # Until depths are assigned, marks a comment on the post above.


class TextMarkup:
    """Where the longer posts of a thread have their text."""

    def __init__(self, body_key: str, path: str, is_inline: bool) -> None:
        self.body_key = body_key  # Of the element around the text; "" if that has no class.
        self.path = path  # Of one paragraph.
        self.is_inline = is_inline  # That paragraph also names the author.


class Post:
    def __init__(self, author_node: Node, root: Node) -> None:
        self.author_node = author_node
        self.root = root  # The widest element around `author_node` that holds no other author.
        self.start_block = root.start_block
        self.end_block = root.end_block
        self.body: Node | None = None  # The element with the post's own text, if it has one.
        self.has_common_body = False  # Other posts have the same element, so the rest is no text.
        self.has_continuations = False  # Unsigned messages follow `root`.
        self.longest_block: Block | None = None
        self.body_length = 0.0  # That of `longest_block`, as post_text.py measures it.
        self.text_markup: TextMarkup | None = None
        self.has_text_element = False  # That markup, and not its length, identifies its text.
        self.depth = 0  # 0 at the top level, 1 for a reply, and so on.
        self.author = ""
        self.date = ""
        self.score = ""
        self.header_nodes: list[Node] = []  # Those that show the author, the date and the score.


class Discussion:
    def __init__(self) -> None:
        self.posts: list[Post] = []  # Those of a thread or a chat; an article has none.
        self.has_opening_post = False  # The first post is the page's own text.
        self.is_chat = False
        self.thread_evidence = 0  # How strongly the head and the URL declare a discussion.
        self.wrappers: Set[Node] = Set()  # Elements that only lay the posts out.
        # The blocks of readers' comments, or of posts that belong to other pages.
        self.comments_start = 0
        self.comments_end = 0


def get_own_length(block: Block) -> int:
    """Return the length of the text outside links and controls."""
    return len(block.text) - block.link_length - block.control_length


def get_markup_key(node: Node) -> str:
    """Return a key that is equal for the same part of every post, however deeply it is nested."""
    return node.tag + " " + get_first_class(node.classes)


def find_semantic_ancestor(node: Node, names: str) -> Node | None:
    """Return the nearest element, from `node` up, whose microdata has one of `names`."""
    for _ in range(MAX_SEMANTIC_DEPTH):
        if node.parent is None:
            break
        if node.semantics and has_token(node.semantics.split(" "), names):
            return node
        node = node.parent
    return None
