"""Typed wrappers of the native string and array methods that Python spells differently."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from browser.lang import Map, Match, RegExp, Set, __pragma__


def get_type_name(value: object) -> str:
    return cast(str, __pragma__("js", "{}", "typeof value"))


def substitute(text: str, pattern: RegExp, replacement: str | Callable[..., str]) -> str:
    """`$1` is expanded in a string `replacement`, so page text must come from a function."""
    return cast(str, cast(Any, text).js_replace(pattern, replacement))


def find_all(text: str, pattern: RegExp) -> list[str]:
    """`pattern` needs the flag g."""
    return cast(list[str], cast(Any, text).match(pattern) or [])


def matches(text: str, pattern: RegExp) -> Iterator[Match]:
    """`pattern` needs the flag g."""
    return cast(Iterator[Match], cast(Any, text).matchAll(pattern))


def split_by_pattern(text: str, pattern: RegExp) -> list[str]:
    return cast(list[str], cast(Any, text).split(pattern))


def repeat(text: str, count: int) -> str:
    return cast(str, cast(Any, text).repeat(count))


def pad_start(text: str, width: int, filler: str) -> str:
    return cast(str, cast(Any, text).padStart(width, filler))


def sort_by[T](items: list[T], key: Callable[[T], float]) -> list[T]:
    """Return a sorted copy. The sort is stable."""
    return cast(list[T], cast(Any, items).toSorted(lambda left, right: key(left) - key(right)))


def has_any[T](items: list[T], predicate: Callable[[T], object]) -> bool:
    return cast(bool, cast(Any, items).some(predicate))


def find_first[T](items: list[T], predicate: Callable[[T], object]) -> T | None:
    return cast(T | None, cast(Any, items).js_find(predicate))


def create_word_set(words: str) -> Set[str]:
    return Set(words.split(" "))


def create_word_table[T](rows: list[tuple[T, str]]) -> Map[str, T]:
    """Map each of a row's space-separated words to the row's value."""
    table: Map[str, T] = Map()
    for value, words in rows:
        for word in words.split(" "):
            table.set(word, value)
    return table


def to_well_formed(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot encode, by U+FFFD."""
    return cast(str, cast(Any, text).toWellFormed())


def normalize_compatibility(text: str) -> str:
    return cast(str, cast(Any, text).normalize("NFKC"))
