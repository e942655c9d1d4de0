"""The record that describes one site generator or library. It holds data and no control flow."""

from typing import TypedDict


class Adapter(TypedDict, total=False):
    # Type bits, and the space-separated class names to which the generator gives that meaning.
    class_types: list[tuple[int, str]]
    manual_generators: str  # Words of <meta name="generator"> that mark documentation.
    thread_generators: str  # Likewise for a discussion.
