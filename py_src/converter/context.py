"""The state of one conversion."""

from api import ClipOptions
from browser.lang import Int32Array, Map, Uint8Array
from dom.generated_content import GeneratedContentReader
from dom.model import Node, Snapshot
from dom.overrides import Overrides
from dom.visibility_batch import VisibilityBatch
from extraction.discussion.post import Discussion
from extraction.footnotes.model import Footnote, Footnotes
from markdown.nodes import BlockNode
from text.url_sanitizer import find_secrets, remove_parameters
from text.urls import make_url_readable


class Omission:
    """Something in a kept block that the note leaves out."""

    def __init__(self, node: Node, rule_id: str, dom_node: object) -> None:
        self.node = node
        self.rule_id = rule_id
        self.dom_node = dom_node  # The part of a code block that is meant; otherwise None.


class BlockSource:
    """A snapshot, and which of its blocks to convert."""

    def __init__(self, snapshot: Snapshot, is_included: Uint8Array) -> None:
        self.snapshot = snapshot
        self.included_counts = Int32Array(len(is_included) + 1)  # A prefix sum.
        self.is_emitted = Uint8Array(len(is_included))  # Set for each block that reached the note.
        for index in range(len(is_included)):
            self.included_counts[index + 1] = self.included_counts[index] + is_included[index]
        self.visibility = VisibilityBatch(
            snapshot, lambda node: self.count_included(node.start_block, node.end_block) > 0
        )

    def count_included(self, start_block: int, end_block: int) -> int:
        return self.included_counts[end_block] - self.included_counts[start_block]


class Frame:
    """What an open element passes down to its content."""

    def __init__(self, node: Node, parent: Frame | None) -> None:
        self.node = node
        self.marks: int = 0 if parent is None else parent.marks
        self.href: str = "" if parent is None else parent.href
        self.is_collapsed: bool = parent is not None and parent.is_collapsed
        self.list_depth: int = 0 if parent is None else parent.list_depth
        self.hides_text = False
        self.suffix = ""  # Text and a separator to add where the element ends.
        self.separator = 0


class ConversionContext:
    def __init__(
        self, snapshot: Snapshot, footnotes: Footnotes, overrides: Overrides, options: ClipOptions
    ) -> None:
        self.snapshot = snapshot
        self.footnotes = footnotes
        self.overrides = overrides
        self.discussion = Discussion()
        self.keeps_links = options["links"] is not False
        self.keeps_images = options["images"] is not False
        self.secrets = find_secrets(snapshot.url)
        self.generated_content = GeneratedContentReader()
        self.shortened_texts = Map(footnotes.shortened_texts.entries())
        self.subtitle_block = -1  # The title's block, where some of its text stays in the body.
        self.omissions: list[Omission] = []
        self.sources: list[BlockSource] = []  # The first is the body's.
        self.footnote_sources: Map[Snapshot, BlockSource] = Map()
        self.footnote_numbers: Map[Footnote, int] = Map()
        self.cited_footnotes: list[Footnote] = []  # In order of first use.
        self.headings: list[BlockNode] = []
        self.emitted_texts: list[str] = []
        self.needs_math = False
        self.has_typesetter: bool | None = (
            None  # Whether the page means to typeset TeX in its text.
        )
        self.last_image_urls: list[str] = []  # Of the last image and its link, until text follows.

    def record_omission(self, node: Node, rule_id: str) -> None:
        self.omissions.append(Omission(node, rule_id, None))

    def add_source(self, snapshot: Snapshot, is_included: Uint8Array) -> BlockSource:
        source = BlockSource(snapshot, is_included)
        self.sources.append(source)
        return source

    def clean_url(self, url: str) -> str:
        """Remove the page's own credentials. Other parameters stay, so a signed URL still works."""
        return make_url_readable(remove_parameters(url, self.secrets, False))
