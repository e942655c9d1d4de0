"""Dates, URLs, words and whitespace."""

import pytest

FLAG = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct") + "\U000e007f"


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("9 stycznia 2024", "pl", "2024-01-09"),
        ("9 січня 2024", "uk", "2024-01-09"),
        ("9 Ιανουαρίου 2024", "el", "2024-01-09"),
        ("9 de março de 2024", "pt-BR", "2024-03-09"),
        ("9. Jänner 2024", "de-AT", "2024-01-09"),
        ("9 Şubat 2024", "tr", "2024-02-09"),
        ("9 maaliskuuta 2024", "fi", "2024-03-09"),
        ("March 9, 2024", "pl", "2024-03-09"),
        ("9. März 2024", "", "2024-03-09"),
        ("9 March 2024", "not a language", "2024-03-09"),
        ("2024年3月9日", "zh", "2024-03-09"),
        ("20240309", "en", "2024-03-09"),
        ("Decision 12, 2019", "en", ""),
        ("Marathon 5, 2020", "en", ""),
        ("Order 20240309", "en", ""),
        ("version 1.2.34", "en", ""),
    ],
)
def test_date_is_read_in_the_page_language_or_not_at_all(call, text, language, expected):
    assert call("parse_date", text, language) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("%D0%9F%D1%80%D0%B8%D0%BB%D0%B8%D0%B2_%281%29", "Прилив_%281%29"),
        ("%E6%BD%AE%20x", "潮%20x"),
        ("a%E2%80%AEb", "a%E2%80%AEb"),
        ("a%C2%A0b", "a%C2%A0b"),
        ("%CF%F0%E8", "%CF%F0%E8"),
    ],
)
def test_only_letters_are_decoded_in_a_url(call, path, expected):
    assert (
        call("make_url_readable", f"https://example.com/{path}")
        == f"https://example.com/{expected}"
    )


@pytest.mark.parametrize("url", ["javascript:alert(1)", " JaVa\tScript:x", "data:text/html,x", " "])
def test_url_that_runs_code_resolves_to_nothing(call, url):
    assert call("resolve_url", url, "https://example.com/") == ""


@pytest.mark.parametrize(
    ("url", "expected"),
    [("/user/wren", True), ("/@wren", True), ("/@wren/1001", False), ("/superuser/x", False)],
)
def test_profile_url_is_matched_by_whole_path_segment(call, url, expected):
    assert call("is_profile_url", url) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" low\n\xa0 ti\xadde\u200b ", "low tide"),
        ("count\U000e0073\U000e0061", "count"),
        (f"go {FLAG}", f"go {FLAG}"),
        ("❤\ufe0f\ufe01\U000e0100", "❤\ufe0f"),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ],
)
def test_invisible_characters_are_removed_and_emoji_kept(call, text, expected):
    assert call("normalize_whitespace", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("low — tide's out", 3), ("涨潮很快。", 4), ("น้ำ ทะเลสวย", 3), ("", 0)]
)
def test_words_are_counted_in_any_script(call, text, expected):
    assert call("count_words", text) == expected


def test_class_names_split_into_whole_tokens(call):
    assert call("split_name_tokens", "post-shareBar js_FAQ x1") == [
        "post",
        "share",
        "bar",
        "js",
        "faq",
    ]
