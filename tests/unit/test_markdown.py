"""Escaping, and the labels of list items."""

import random

import pytest
import yaml

from rendered import collapse_whitespace, render_markdown

PIECES = [*"\\`*_[]()<>#+-.!|~&;:=$%^\"' ", "<%", "[[", "1.", "http://", "tide", "слово", "&lt;"]


def generate_fuzz_strings(seed):
    rng = random.Random(seed)
    texts = ("".join(rng.choices(PIECES, k=rng.randint(1, 8))) for _ in range(400))
    return [collapse_whitespace(text) for text in texts if text.strip()]


def test_escaped_line_renders_as_the_same_text(call):
    for text in generate_fuzz_strings("line"):
        line = call("escape_plain_line", text)
        assert render_markdown(line).text_content().strip() == text
        assert "<%" not in line


def test_yaml_string_parses_as_the_same_text_and_holds_no_templater_command(call):
    for text in generate_fuzz_strings("yaml"):
        scalar = call("escape_yaml_string", text)
        assert yaml.safe_load(f"key: {scalar}") == {"key": text}
        assert "<%" not in scalar


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("dataview", ""),
        ("dataviewjs", "js"),
        ("query", ""),
        ("tasks", ""),
        ("base", ""),
        ("basic", "basic"),
    ],
)
def test_fence_that_obsidian_runs_loses_its_language(call, language, expected):
    assert call("escape_fence_language", language) == expected


@pytest.mark.parametrize(
    ("number", "style", "expected"),
    [
        (2, "lower-alpha", "b."),
        (28, "upper-latin", "AB."),
        (1994, "upper-roman", "MCMXCIV."),
        (3, "lower-greek", "γ."),
        (-1, "decimal", "-1."),
        (3, "decimal", ""),
    ],
)
def test_item_label_follows_the_list_style(call, number, style, expected):
    assert call("format_label", number, style) == expected
