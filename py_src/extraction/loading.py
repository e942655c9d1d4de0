"""Detects that a page shows a loading indicator instead of its text, or of the rest of it."""

from browser.lang import RegExp
from dom.model import Block, Snapshot
from dom.node_types import IN_ARTICLE, IN_MAIN, IN_OVERLAY
from extraction.decision import KEPT, Decision
from extraction.segment import IMAGE_LENGTH, Segment
from extraction.segmentation import Segmentation
from extraction.signal_bits import NOTICE_TERMS
from interop.lang import has_any

LOADING_TEXT = RegExp(
    r"^(?:loading|please wait|загрузка|загружаем|ид[её]т загрузка|подождите|wird geladen|chargement"
    r"|cargando)"
    r"(?:[ ,][^.!?]{0,40}(?:…|\.\.\.)|[ .…]*)$",
    "i",
)
MAX_LOADING_TEXT_LENGTH = 60
MAX_SHELL_LENGTH = 100
MIN_CONTENT_LENGTH = 30
MAX_SHELL_BLOCKS = 5
NOT_LOADING = 0
PARTLY_LOADED = 1
NOTHING_LOADED = 2


def is_loading_indicator(block: Block) -> bool:
    container = block.container
    if "busy" in container.semantics or (
        container.parent is not None and "busy" in container.parent.semantics
    ):
        return True
    return len(block.text) < MAX_LOADING_TEXT_LENGTH and LOADING_TEXT.test(block.text)


def get_loading_state(segmentation: Segmentation, decision: Decision) -> int:
    """Look for an indicator at the end of the article's container, or anywhere on an empty page."""
    prose_length = 0
    content_length = 0  # A table, a poem or a gallery has no prose.
    last_kept: Segment | None = None
    for segment in segmentation.segments:
        is_notice = segment.signals & NOTICE_TERMS or segment.block.flags & IN_OVERLAY
        if decision.dispositions[segment.start_block] == KEPT and not is_notice:
            last_kept = segment
            prose_length += segment.prose_length
            if not is_loading_indicator(segment.block):
                content_length += segment.text_length - segment.link_length
                content_length += IMAGE_LENGTH * segment.block.image_count
    if last_kept is None or content_length < MAX_SHELL_LENGTH:
        # A sidebar may be loading beside a short list that is complete.
        title: Block | None = segmentation.snapshot.blocks[segmentation.title_index]
        has_content = content_length > MIN_CONTENT_LENGTH
        region = title.flags & (IN_MAIN | IN_ARTICLE) if title and has_content else 0
        blocks = [segment.block for segment in segmentation.segments]
        blocks = [block for block in blocks if region == 0 or block.flags & region]
    else:
        end = min(last_kept.end_block + 1, last_kept.parent_container.end_block)
        blocks = segmentation.snapshot.blocks[last_kept.start_block : end]
    if not has_any(blocks, is_loading_indicator):
        return NOT_LOADING
    is_empty = prose_length == 0 and content_length < MAX_SHELL_LENGTH
    return NOTHING_LOADED if is_empty else PARTLY_LOADED


def has_only_loading_indicator(snapshot: Snapshot) -> bool:
    """For the mode "page", which is not segmented."""
    return len(snapshot.blocks) < MAX_SHELL_BLOCKS and has_any(
        snapshot.blocks, is_loading_indicator
    )
