"""Adding a note to an existing one, in a file or in Obsidian, and editing its tags."""

from datetime import date

import pytest

from tests.templates.samples import one_worker

pytestmark = one_worker
NOTE = '---\ntitle: "New"\n---\n\nNew\n'


@pytest.mark.parametrize(
    ("existing", "appended", "prepended"),
    [
        (b"", NOTE.encode(), NOTE.encode()),
        (b"Old", b"Old\n\nNew\n", b"New\n\nOld"),
        (b"Old\n\n", b"Old\n\nNew\n", b"New\n\nOld\n\n"),
        (b"\xff\x80\x00\r\n", b"\xff\x80\x00\r\n\r\nNew\r\n", b"New\r\n\r\n\xff\x80\x00\r\n"),
        (b"\xef\xbb\xbfOld\n", b"\xef\xbb\xbfOld\n\nNew\n", b"\xef\xbb\xbfNew\n\nOld\n"),
        (
            "---\nя: 1\n---\n\nOld\n".encode(),
            "---\nя: 1\n---\n\nOld\n\nNew\n".encode(),
            "---\nя: 1\n---\n\nNew\n\nOld\n".encode(),
        ),
    ],
)
def test_insertion_keeps_every_byte_and_one_front_matter(call, existing, appended, prepended):
    assert bytes(call("insert_note", list(existing), NOTE, False)) == appended
    assert bytes(call("insert_note", list(existing), NOTE, True)) == prepended


def test_appended_footnotes_get_their_own_labels(call):
    note = "A[^1]\n\n[^1]: B\n"
    combined = bytes(call("insert_note", list(note.encode()), note, False))
    assert combined.decode() == note + "\nA[^2-1]\n\n[^2-1]: B\n"


def test_daily_path_keeps_other_letters(call):
    location = call("get_daily_location", "Daily/YYYY/MM-DD.md")
    assert location == [f"Daily/{date.today():%Y}", f"{date.today():%m-%d}"]


def test_tags_are_added_replaced_and_removed(call):
    tagged = call("write_tags", NOTE, ["a"])
    assert tagged == '---\ntitle: "New"\ntags:\n  - "a"\n---\n\nNew\n'
    assert call("write_tags", tagged, ["b"]) == tagged.replace('"a"', '"b"')
    assert call("write_tags", tagged, []) == NOTE
    assert call("write_tags", call("write_tags", "Bare\n", ["a"]), []) == "Bare\n"


@pytest.mark.parametrize(
    ("behavior", "expected"),
    [
        ("create", "new?file=In%2FSea%2FEbb"),
        ("overwrite", "new?file=In%2FSea%2FEbb&overwrite=true"),
        ("append-specific", "new?file=In%2FSea%2FEbb&append=true"),
        ("prepend-specific", "new?file=In%2FSea%2FEbb&prepend=true"),
        ("append-daily", "daily?append=true"),
        ("prepend-daily", "daily?prepend=true"),
    ],
)
def test_behavior_selects_the_obsidian_action(call, behavior, expected):
    note_export = {"name": "Ebb", "path": "Sea", "behavior": behavior}
    assert call("format_obsidian_action", note_export, "In") == expected
