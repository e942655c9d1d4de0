"""Marks a reply's quotation of a whole earlier post."""

from browser.lang import Map, Set
from dom.node_types import IN_QUOTE
from extraction.discussion.post import Post
from extraction.segment import Segment
from extraction.signal_bits import (
    CONTROL,
    DUPLICATE,
    LONG_TEXT,
    POST_BODY,
    POST_PROFILE,
    RICH_CONTENT,
)

LONG_DUPLICATE = DUPLICATE | LONG_TEXT
MIN_WHOLE_POST_SHARE = 0.8


def is_attribution_line(segment: Segment) -> bool:
    """Recognize "member said:", which may end in a date if the name is a link."""
    is_labelled = segment.block.text.endswith(":") or segment.link_count > 0
    return is_labelled and not segment.signals & LONG_TEXT


class QuotationReader:
    """Finds the quotations that repeat a whole earlier post. An excerpt says what is answered."""

    def __init__(self, posts: list[Post]) -> None:
        self.posts = posts
        self.post_indexes: Map[str, int] = Map()  # By a long block's text, where it first occurs.
        self.own_lengths: Map[int, int] = Map()  # By post index, the length of its own text.
        self.own_texts: Set[str] = Set()  # A post's index, and then the text of one of its blocks.
        self.quotation: list[Segment] = []

    def add_segment(self, segment: Segment, post_index: int) -> None:
        is_quoted = segment.block.flags & ~self.posts[post_index].root.flags & IN_QUOTE
        if is_quoted or segment.signals & LONG_DUPLICATE == LONG_DUPLICATE:
            self.quotation.append(segment)
            return
        self.close_quotation(post_index)
        if segment.signals & POST_BODY:
            if segment.signals & LONG_TEXT:
                self.post_indexes.set(segment.block.text, post_index)
            self.own_texts.add(f"{post_index} {segment.block.text}")
            length = self.own_lengths.get(post_index) or 0
            self.own_lengths.set(post_index, length + segment.text_length)

    def close_quotation(self, post_index: int) -> None:
        quotation = self.quotation
        if len(quotation) == 0:
            return
        self.quotation = []
        copies = [segment for segment in quotation if self.post_indexes.has(segment.block.text)]
        if len(copies) == 0:
            return
        source_index = self.post_indexes.get(copies[0].block.text) or 0
        copied_length = 0
        for segment in quotation:
            if self.own_texts.has(f"{source_index} {segment.block.text}"):
                copied_length += segment.text_length
        if copied_length < MIN_WHOLE_POST_SHARE * (self.own_lengths.get(source_index) or 0):
            return
        # A reply answers the opening post or the previous one, unless its quotation names another.
        is_implied = source_index == 0 or source_index == post_index - 1
        for segment in quotation:
            is_attribution = segment is quotation[0] and is_attribution_line(segment)
            is_copy = segment.signals & (DUPLICATE | CONTROL) != 0
            if (is_copy or is_attribution) and (
                is_implied or segment.start_block > copies[0].start_block
            ):
                segment.signals &= ~(POST_BODY | RICH_CONTENT)
                segment.signals |= DUPLICATE | POST_PROFILE
