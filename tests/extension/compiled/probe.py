"""Exposes the extension's pure functions to test_template.py."""

from browser.lang import globalThis
from extension.popup.preview_chunks import ChunkIterator
from markdown.template import render_default_note
from text.file_name import choose_file_name


def split_chunks(markdown):
    iterator, chunks = ChunkIterator(markdown), []
    while iterator.has_next():
        chunks.append(iterator.next_chunk())
    return chunks


globalThis.probe = {
    "renderDefaultNote": render_default_note,
    "renderFileName": lambda fields: choose_file_name(fields["title"], fields["domain"] or ""),
    "splitChunks": split_chunks,
}
