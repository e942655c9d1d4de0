"""Runs in Node: calls the compiled function that each line of standard input names."""

from browser.lang import JSON, globalThis
from converter.lists import format_label
from dom.node_types import PARAGRAPH
from extraction.decoder import decode_segments
from extraction.phrases import find_phrase_kind
from extraction.protection import INTERIOR, is_article_text, is_in_main_body
from extraction.rules import RULES, match_rules
from extraction.segment_words import split_scored_words
from extraction.signal_bits import PROSE, TEASER_CARD
from extraction.weights import WEIGHTS
from markdown.escape import escape_fence_language, escape_plain_line, escape_yaml_string
from text.dates import parse_date
from text.urls import is_profile_url, make_url_readable, resolve_url
from text.whitespace import normalize_whitespace
from text.words import count_words, split_name_tokens


def decode(rows, weights):
    """Each row is a segment's logit, its signals and the kind of boundary before it."""
    segments = [
        {"logit": row[0], "rule_indexes": match_rules(row[1]), "boundary": row[2]} for row in rows
    ]
    return list(decode_segments(segments, 0, weights).is_kept)


def is_protected_paragraph(logit, length, is_interior, is_teaser):
    signals = PROSE | (INTERIOR if is_interior else 0) | (TEASER_CARD if is_teaser else 0)
    lengths = {"text_length": length, "prose_length": length, "link_length": 0}
    container = {"kind": PARAGRAPH}
    return is_article_text({"logit": logit, "signals": signals, "container": container, **lengths})


def is_main_body_paragraph(logit, group_length, page_length):
    segment = {
        "logit": logit,
        "signals": PROSE,
        "parent_path_group": {"prose_length": group_length},
    }
    return is_in_main_body({"total_prose_length": page_length}, segment)


FUNCTIONS = {
    "count_words": count_words,
    "decode": decode,
    "escape_fence_language": escape_fence_language,
    "escape_plain_line": escape_plain_line,
    "escape_yaml_string": escape_yaml_string,
    "find_phrase_kind": lambda text: find_phrase_kind(split_scored_words(text), text),
    "format_label": format_label,
    "get_decision_weights": lambda: WEIGHTS["decision"],
    "get_rules": lambda: RULES,
    "is_main_body_paragraph": is_main_body_paragraph,
    "is_protected_paragraph": is_protected_paragraph,
    "is_profile_url": is_profile_url,
    "make_url_readable": make_url_readable,
    "normalize_whitespace": normalize_whitespace,
    "parse_date": parse_date,
    "resolve_url": resolve_url,
    "split_name_tokens": split_name_tokens,
}


def handle_line(line):
    name, values = JSON.parse(line)
    globalThis.console.log(JSON.stringify(FUNCTIONS[name](*values)))


READLINE = globalThis.process.getBuiltinModule("readline")
READLINE.createInterface({"input": globalThis.process.stdin}).on("line", handle_line)
