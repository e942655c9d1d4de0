"""The engine's stages, in order.

1. Take a snapshot: plain records of the DOM's nodes, grouped into blocks such as paragraphs.
2. Read the title, any posts or comments, the author and the date.
3. Decide for each block whether it is kept, moved to the metadata, or excluded.
4. Resolve footnotes, convert the kept blocks to a Markdown tree, and serialize that.
"""

from accounting import count_doubtful_blocks, format_explanation, list_review_blocks
from api import ClipOptions, ClipResult, ReviewBlock
from browser.dom import Document
from converter.context import ConversionContext
from converter.document import convert_document, convert_plain_text
from dom.access import create_unclobbered_proxy
from dom.model import SelectionScope
from dom.overrides import read_overrides
from dom.selection import (
    get_field_selection,
    get_picked_scope,
    get_selected_scope,
    get_selected_text,
)
from dom.snapshot import take_page_snapshot, take_scope_snapshot
from dom.structured_data import read_structured_data
from extraction.article import Extraction, extract_article, extract_visible_text
from extraction.decision import KEPT, Decision
from extraction.discussion.threads import detect_discussion, get_other_posts_start
from extraction.footnotes.resolver import resolve_footnotes
from extraction.model import Model
from extraction.weights import WEIGHTS
from interop.lang import to_well_formed
from markdown.serializer import serialize_document
from markdown.template import render_default_note
from metadata.author import find_trailing_author
from metadata.fields import Metadata, extract_metadata
from metadata.title import Title, find_title
from text.url_sanitizer import sanitize_url
from text.words import count_unicode_words, count_words

MODEL = Model(WEIGHTS)
MAX_SELECTION_SAMPLE_LENGTH = 1000


class Clip:
    """The output of every stage, from which the result and the reports are made."""

    def __init__(
        self, metadata: Metadata, extraction: Extraction, context: ConversionContext, content: str
    ) -> None:
        self.metadata = metadata
        self.extraction = extraction
        self.context = context
        self.content = content


def get_scope(document: Document, options: ClipOptions) -> SelectionScope | None:
    if options["mode"] == "element":
        return get_picked_scope(options["elements"] or [])
    return get_selected_scope(document) if options["mode"] == "selection" else None


def convert_to_markdown(
    context: ConversionContext, decision: Decision, title: Title | None, field_text: str
) -> str:
    """`field_text` is the selection inside a text field, which has no nodes to convert."""
    if field_text:
        context.emitted_texts.append(field_text)
        return serialize_document(convert_plain_text(field_text))
    return serialize_document(convert_document(context, decision, title))


def run_stages(document: Document, options: ClipOptions, retains_text_nodes: bool) -> Clip | None:
    """Return None if the page, or the chosen part of it, has too many nodes."""
    overrides = read_overrides(document, options)
    retains_text_nodes = retains_text_nodes or overrides.targets.size > 0
    scope = get_scope(document, options)
    # A part of a page still takes its metadata from the whole, if that can be read.
    page_snapshot = take_page_snapshot(document, options["mode"] != "page", retains_text_nodes)
    snapshot = (
        page_snapshot if scope is None else take_scope_snapshot(document, scope, retains_text_nodes)
    )
    if snapshot.is_too_large:
        return None

    structured_data = read_structured_data(document)
    title = find_title(page_snapshot, structured_data)
    discussion = detect_discussion(page_snapshot, structured_data, title.block)
    other_posts_start = get_other_posts_start(page_snapshot, discussion)
    metadata = extract_metadata(page_snapshot, structured_data, title, other_posts_start)
    if discussion.has_opening_post:
        metadata.use_opening_post(discussion.posts[0].author, discussion.posts[0].date)

    if snapshot.is_article_mode:
        extraction = extract_article(
            snapshot, structured_data, metadata, discussion, MODEL, overrides
        )
        last_kept_block = extraction.decision.dispositions.lastIndexOf(KEPT)
        metadata.author = metadata.author or find_trailing_author(
            snapshot, title.block, last_kept_block, other_posts_start
        )
    else:
        extraction = extract_visible_text(snapshot, title, overrides)

    footnotes = resolve_footnotes(snapshot, extraction.decision)
    context = ConversionContext(snapshot, footnotes, overrides, options)
    if snapshot.is_article_mode:
        context.discussion = discussion
    field_text = get_field_selection(document) if options["mode"] == "selection" else ""
    content = convert_to_markdown(context, extraction.decision, extraction.title, field_text)
    return Clip(metadata, extraction, context, content)


def create_empty_result(status: str, document: Document) -> ClipResult:
    return {
        "status": status,
        "markdown": "",
        "content": "",
        "title": "",
        "author": "",
        "published": "",
        "source": sanitize_url(document.URL),
        "words": 0,
        "has_headline": False,
        "doubt_count": 0,
        "override_count": 0,
        "needs_math": False,
        "is_loading": False,
        "explanation": "",
    }


def create_result(clip: Clip, document: Document, options: ClipOptions) -> ClipResult:
    context = clip.context
    title = clip.extraction.title
    has_headline = title is not None and title.block is not None
    is_headline_only = has_headline and context.snapshot.scope is not None
    is_empty = clip.content == "" and not is_headline_only
    no_article_reason = "nothing is left of it" if is_empty else clip.extraction.no_article_reason
    has_no_article = is_empty or (no_article_reason != "" and not options["force"])
    result = create_empty_result("no_article" if has_no_article else "ok", document)
    result["title"] = to_well_formed(clip.metadata.title.text)
    result["author"] = to_well_formed(clip.metadata.author)
    result["published"] = clip.metadata.published
    result["is_loading"] = clip.extraction.is_loading
    result["override_count"] = context.overrides.targets.size
    if options["explain"]:
        result["explanation"] = format_explanation(
            context, clip.extraction.decision, no_article_reason
        )
    if not has_no_article:
        result["content"] = clip.content
        result["words"] = count_words(" ".join(context.emitted_texts))
        result["has_headline"] = has_headline
        result["doubt_count"] = count_doubtful_blocks(context, clip.extraction.decision)
        result["needs_math"] = context.needs_math
        result["markdown"] = render_default_note(result)
    return result


def clip_document(document: Document, options: ClipOptions | None) -> ClipResult:
    document = create_unclobbered_proxy(document)
    clip = run_stages(document, options or {}, False)
    return (
        create_empty_result("too_large", document)
        if clip is None
        else create_result(clip, document, options or {})
    )


def review_document(document: Document, options: ClipOptions | None) -> list[ReviewBlock]:
    clip = run_stages(create_unclobbered_proxy(document), options or {}, True)
    return [] if clip is None else list_review_blocks(clip.context, clip.extraction.decision)


def count_selected_words(document: Document) -> int:
    """Return 0, 1 or 2, where 2 means "more than one"."""
    text = get_selected_text(create_unclobbered_proxy(document)).strip()[
        :MAX_SELECTION_SAMPLE_LENGTH
    ]
    word_count = count_words(text)
    # A line of code or of Thai has no spaces, and one selected word is usually a double click.
    return count_unicode_words(text.replace(".", " "), 2) if word_count == 1 else min(word_count, 2)
