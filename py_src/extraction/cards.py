"""Recognizes a card: a short container that advertises another page of the site."""

from dom.model import Block, Node, Snapshot, count_blocks
from dom.node_types import HEADING, LINK
from extraction.discussion.authors import SHOWN_DATE
from extraction.links import SAME_SITE_LINK, classify_link
from interop.lang import find_first, has_any

MAX_CARD_OPENING = 4  # In blocks.
MIN_HEADLINE_LENGTH = 15
DATE_LENGTH = 10


def is_teaser_link(block: Block, host: str) -> bool:
    if (
        block.link_length < 0.7 * len(block.text)
        or classify_link(block.link, host) != SAME_SITE_LINK
    ):
        return False
    return (
        block.container.kind == HEADING
        or block.link_length > MIN_HEADLINE_LENGTH
        or block.image_count > 0
    )


def has_overlay_link(snapshot: Snapshot, card: Node, host: str) -> bool:
    """A style sheet may stretch an empty link, the first or last child, over the whole `card`."""
    first = snapshot.nodes[card.index + 1]
    link = first if first.kind == LINK else snapshot.nodes[card.end - 1]
    return (
        link.kind == LINK
        and link.parent is card
        and link.end == link.index + 1
        and classify_link(link.text, host) == SAME_SITE_LINK
    )


def is_dated_teaser(block: Block, host: str) -> bool:
    """Bitrix writes a news list's entry as one paragraph: a date, a bold link and a summary."""
    return (
        block.bold_length >= block.link_length > MIN_HEADLINE_LENGTH
        and SHOWN_DATE.test(block.text[:DATE_LENGTH])
        and classify_link(block.link, host) == SAME_SITE_LINK
    )


def opens_with_teaser(snapshot: Snapshot, card: Node, host: str) -> bool:
    first = snapshot.blocks[card.start_block]
    if count_blocks(card) == 1:
        return is_dated_teaser(first, host)
    return (
        is_teaser_link(first, host)
        or is_teaser_link(snapshot.blocks[card.start_block + 1], host)
        or has_overlay_link(snapshot, card, host)
    )


def has_thumbnail(blocks: list[Block], card: Node) -> bool:
    """Return whether an image and a headline at the start of `card` lead to the same page."""
    opening = blocks[card.start_block : min(card.end_block, card.start_block + MAX_CARD_OPENING)]
    image = find_first(opening, lambda block: block.image_count > 0 and block.link != "")
    return image is not None and has_any(
        opening, lambda block: block.link == image.link and block.link_length > MIN_HEADLINE_LENGTH
    )
