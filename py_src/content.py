"""The content script's entry point."""

from browser.lang import globalThis
from pipeline import clip_document, count_selected_words, review_document

globalThis.CleanWebClipper = {
    "clip": clip_document,
    "review": review_document,
    "selectedWords": count_selected_words,
}
