"""A clip, and generators of the hostile values that a page can put into one."""

import random

import pytest

# One worker compiles the modules for all of these tests.
one_worker = pytest.mark.xdist_group("templates")

CLIP = {
    "title": "Tides",
    "source": "https://www.example.com/a_b",
    "author": "Survey Team",
    "published": "2026-03-14",
    "content": "Low **water**.",
    "words": 2,
}
HOSTILE_FRAGMENTS = [
    *"\"'\\:#[]{}()*_`<>|&!%$~=,.-/ \t\n\r\x00\x7f\x85\xa0\u200b\u2028\ufeff\ufdd0яé😀7",
    *["{{content}}", "{% if x %}", "\n---\n", "\n# ", "\n\n    ", "../", "..", "\\n", "\\u003c"],
    *["[[a]]", "[a](b)", "![a](b)", "<b>", "<img src=x>", "**a**", "&lt;", "\ufdd00\ufdd1", "- "],
]


def generate_hostile_values(count, seed):
    rng = random.Random(seed)
    values = ["".join(rng.choices(HOSTILE_FRAGMENTS, k=rng.randint(1, 7))) for _ in range(count)]
    return ["..", "null", "~", '["<b>a</b>"]', '"\\u003cb>"', '{"<b>":"*a*"}', *values]


def create_property(name, value, property_type="text"):
    return {"name": name, "type": property_type, "value": value}
