"""Converts images and embeds. Nothing is downloaded: each becomes a URL, or else a marker."""

from browser.lang import RegExp
from converter.block_writer import BlockWriter
from converter.context import ConversionContext, Frame
from converter.inline_builder import InlineBuilder
from dom.elements.embeds import EmbedSource, read_embed
from dom.elements.images import ImageSource, is_preview_of, read_image
from dom.elements.replaced import IMAGE_FILE
from dom.model import Node, Snapshot, get_name_tokens
from dom.node_types import (
    HIDDEN,
    IMAGE,
    IN_ARTICLE,
    IN_CALLOUT,
    IN_CONTROL,
    IN_FIGURE,
    IN_HEADER,
    IN_HEADING,
    IN_LINK,
    IN_MAIN,
    IN_TABLE,
    LINK,
    TEXT,
)
from dom.visibility import classify_image_visibility
from interop.lang import has_any, substitute
from markdown.nodes import EMPHASIS_MARK, INLINE_IMAGE, LINK_MARK, InlineNode
from text.urls import get_host, is_redirect_url, remove_query
from text.words import OPEN_CLAUSE, has_token, split_words

EMOJI = RegExp(r"^(?:[\u2190-\u2bff\ud83c-\ud83e][\udc00-\udfff\ufe0f\u200d]*){1,8}$")
FAVICON_URL = RegExp(r"/favicon(?:s?[./?]|[^/]*$)")
INTERFACE_IMAGE_URL = RegExp(r"/buttons/[^/]+\.gif$|/(?:avatars?|profile_images)/")
PLACEHOLDER_CLASS = RegExp(r"(?<!has-|with-)placeholder")
BANNER_SIZES = ["88x31", "468x60", "728x90", "970x250", "300x250", "336x280", "320x50", "240x400"]
ADVERTISEMENT_LABEL = RegExp(r"^(?:advertisement|реклама|anzeige|werbung)$", "i")
LOGO_LABEL = RegExp(r"(?:^| )(?:logo|логотип)$", "i")
WIDGET_WORDS = (
    "ad ads adframe advert advertisement doubleclick googlesyndication реклама recaptcha like"
    " comments"
)
WIDGET_LABEL = RegExp(
    r"^\S+(?: \S+)?$|^like |^(?:\S+ ){0,3}(?:ads?|ad content|button|widget|plugin|frame)$", "i"
)
TITLE_SLUG = RegExp(r"(?<!/)/[a-z]+(?:-[a-z]+){2,}(?<!-ads?|-button|-widget)(?=/|$|\.htm)", "g")
MIN_SENTENCE_LENGTH = 40
MIN_PICTURE_PX = 200  # From this size, an image is content whatever its name.
MAX_SPACER_PX = 3
MAX_ICON_PX = 36
MAX_CALLOUT_ICON_PX = 64
MAX_BADGE_WIDTH_PX = 200
MAX_BADGE_HEIGHT_PX = 60
MAX_URL_LABEL_LENGTH = 120  # A player's query can hold kilobytes of settings.
MIN_EMBED_PX = 30
MIN_MARKER_PX = 100


def repeats_adjacent_image(snapshot: Snapshot, noscript: Node) -> bool:
    return has_any(
        snapshot.nodes[max(1, noscript.index - 3) : noscript.index + 3],
        lambda node: (
            node.kind == IMAGE
            and node.tag != "noscript"
            and node.start_block == noscript.start_block
            and read_image(node).url
        ),
    )


def stands_for_word(snapshot: Snapshot, node: Node) -> bool:
    """A small picture that follows a word is a formula or a button, which the sentence needs."""
    preceding = [
        other.text
        for other in snapshot.nodes[max(1, node.index - 4) : node.index]
        if other.kind == TEXT and other.start_block == node.start_block
    ]
    text = snapshot.blocks[node.start_block].text
    before = "".join(preceding[-1:])
    return (
        len(text) > MIN_SENTENCE_LENGTH
        and not node.flags & (IN_LINK | IN_CONTROL | IN_HEADING)
        and OPEN_CLAUSE.test(before[-3:])
        and not text.endswith(before.strip())
        and not has_any(
            snapshot.nodes[node.end : node.end + 2],
            lambda other: other.kind == LINK and len(snapshot.nodes[other.index - 1].text) < 2,
        )
    )


def is_icon(snapshot: Snapshot, node: Node, image: ImageSource) -> bool:
    size = max(image.width, image.height)
    block = snapshot.blocks[node.start_block]
    is_alone = block.text == ""
    max_size = MAX_CALLOUT_ICON_PX if node.flags & IN_CALLOUT and is_alone else MAX_ICON_PX
    may_be_wide = image.width == 0 and " " in image.alt and not node.flags & IN_LINK
    if 0 < size <= max_size and block.table is None and not may_be_wide:
        if is_alone or not (image.alt or stands_for_word(snapshot, node)):
            return True
    is_named = node.classes != "" and has_token(get_name_tokens(node), "avatar userpic spinner")
    url = image.url[:300]
    is_interface = is_alone and node.flags & IN_LINK != 0 and INTERFACE_IMAGE_URL.test(url)
    return size < MIN_PICTURE_PX and (is_named or is_interface or FAVICON_URL.test(url))


def get_decoration_rule(snapshot: Snapshot, node: Node, image: ImageSource, href: str) -> str:
    """Return a rule id for an image that an article's reader does not take for content."""
    is_linked = node.flags & IN_LINK != 0 and not IMAGE_FILE.test(href)
    has_banner_size = f"{image.width}x{image.height}" in BANNER_SIZES
    if (is_linked or has_banner_size) and ADVERTISEMENT_LABEL.test(image.alt):
        return "banner"
    if is_linked and not node.flags & IN_FIGURE:
        if has_banner_size:
            return "banner"
        block = snapshot.blocks[node.start_block]
        is_in_row = block.text == "" and block.link_count > 1 and not node.flags & IN_TABLE
        is_badge = 0 < 2 * image.height <= image.width <= MAX_BADGE_WIDTH_PX
        is_badge_row = is_in_row and is_badge and image.height <= MAX_BADGE_HEIGHT_PX
        if is_badge_row and (get_host(href) != get_host(snapshot.url) or is_redirect_url(href)):
            return "banner"  # One of a row of logos or store badges, which lead to other sites.
    is_in_site_header = node.flags & (IN_HEADER | IN_ARTICLE | IN_MAIN) == IN_HEADER
    if is_in_site_header and LOGO_LABEL.test(image.alt):
        return "banner"
    return "icon" if is_icon(snapshot, node, image) else ""


def get_image_omission_rule(
    writer: BlockWriter, node: Node, image: ImageSource, frame: Frame
) -> str:
    snapshot = writer.source.snapshot
    if not writer.context.keeps_images:
        return "images_off"
    if not image.url or (
        not image.alt and PLACEHOLDER_CLASS.test(node.classes) and not image.is_lazy
    ):
        return "placeholder_image"
    if 0 < image.width <= MAX_SPACER_PX or 0 < image.height <= MAX_SPACER_PX:
        return "spacer"
    if node.tag == "noscript":
        if repeats_adjacent_image(snapshot, node):
            return "duplicate_image"
    elif (
        classify_image_visibility(node, image.is_lazy or "lazy" in node.classes, frame.is_collapsed)
        == HIDDEN
    ):
        return "hidden"
    elif has_any(
        snapshot.nodes[max(1, node.index - 4) : node.index + 5],
        lambda other: (
            other.kind == IMAGE
            and other is not node
            and is_preview_of(node, other)
            and read_image(other).url
        ),
    ):
        return "placeholder_image"
    if image.url in writer.context.last_image_urls and not node.flags & IN_TABLE:
        return "duplicate_image"
    return (
        get_decoration_rule(snapshot, node, image, frame.href) if snapshot.is_article_mode else ""
    )


def add_image(writer: BlockWriter, node: Node, frame: Frame) -> None:
    context = writer.context
    image = read_image(node)
    alt = image.alt
    is_named = ("emoji" in node.classes or "smil" in node.classes) and image.width < MIN_PICTURE_PX
    if alt and (is_named or (ord(alt) > 0x2000 and EMOJI.test(alt))):
        context.record_omission(node, "emoji_as_text")
        writer.line.add_text(alt, frame.marks, frame.href)
        return
    image.url = context.clean_url(image.url)
    rule_id = get_image_omission_rule(writer, node, image, frame)
    if rule_id:
        context.record_omission(node, rule_id)
        if (
            rule_id == "placeholder_image"
            and alt
            and not repeats_adjacent_noscript(writer.source.snapshot, node)
        ):
            add_marker(writer, "image", alt)
        return
    context.last_image_urls = [image.url, frame.href]
    is_linked = frame.href != image.url
    inline = InlineNode(
        INLINE_IMAGE,
        alt,
        frame.marks & LINK_MARK if is_linked else 0,
        frame.href if is_linked else "",
    )
    inline.image_url = image.url
    writer.line.add_inline(inline)


def repeats_adjacent_noscript(snapshot: Snapshot, node: Node) -> bool:
    nearby = snapshot.nodes[max(1, node.index - 4) : node.index + 5]
    return has_any(nearby, lambda other: other.kind == IMAGE and other is not node)


def add_marker(writer: BlockWriter, kind: str, label: str) -> None:
    """Show that the page has something here which Markdown cannot hold."""
    writer.line.add_text(f" [{kind}: {label}] " if label else f" [{kind}] ", EMPHASIS_MARK, "")


def is_widget_label(text: str) -> bool:
    """Return whether `text` only names what a script will load into an empty element."""
    words = split_words(text)
    return len(words) < 3 and has_token(words, WIDGET_WORDS + " loading загрузка anzeige")


def get_embed_omission_rule(
    snapshot: Snapshot, node: Node, embed: EmbedSource, frame: Frame
) -> str:
    if classify_image_visibility(node, True, frame.is_collapsed) == HIDDEN:
        return "hidden"
    is_frame = node.tag == "iframe" or node.tag == "frame"
    size = min(embed.width, embed.height)
    # A collapsed frame has no size yet, and neither has a player that a script will enlarge.
    has_size = embed.width + embed.height > 0 or (embed.has_box and not embed.is_player)
    if (is_frame and has_size and size < MIN_EMBED_PX) or (
        not embed.url and (is_frame or size < MIN_MARKER_PX)
    ):
        return "empty_embed"
    # A chart's title may be about advertisements, and is longer than a widget's name.
    is_title = "/embed" in embed.url or not WIDGET_LABEL.test(embed.label)
    url = substitute(remove_query(embed.url), TITLE_SLUG, "")
    words = split_words(f"{url} {node.id} {'' if is_title else embed.label}")
    is_widget = snapshot.is_article_mode and not embed.is_player and has_token(words, WIDGET_WORDS)
    return "widget_frame" if is_widget else ""


def add_link(context: ConversionContext, line: InlineBuilder, label: str, source_url: str) -> None:
    """With no `label`, the URL is the text, so it stays in a note that has no links."""
    url = context.clean_url(source_url)
    href = url if context.keeps_links else ""
    shown_url = remove_query(url) if len(href) > MAX_URL_LABEL_LENGTH else url
    line.add_text(f" {label or shown_url} ", LINK_MARK if href else 0, href)


def add_embed(writer: BlockWriter, node: Node, frame: Frame) -> None:
    context = writer.context
    embed = read_embed(node)
    rule_id = get_embed_omission_rule(writer.source.snapshot, node, embed, frame)
    if rule_id:
        context.record_omission(node, rule_id)
    elif embed.url:
        add_link(context, writer.line, embed.label, embed.url)
    else:
        add_marker(
            writer,
            "drawing" if node.tag == "svg" else "canvas" if node.tag == "canvas" else "video",
            embed.label,
        )
