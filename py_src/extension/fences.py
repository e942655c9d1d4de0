"""Tracks fenced code blocks line by line, because their content is not Markdown syntax."""

from browser.lang import RegExp

FENCE = RegExp(r"^(?:[\s>]|[-*+] |\d+[.)] |\[\^[^\]\s]+\]:)*(`{3,}(?=[^`]*$)|~{3,})")


def get_open_fence(line: str, open_fence: str) -> str:
    """Return the fence that is open after `line`, or "". `open_fence` was open before it."""
    fence_match = FENCE.exec(line)
    if fence_match is None:
        return open_fence
    if open_fence == "":
        return fence_match[1]
    return (
        ""
        if fence_match[1].startswith(open_fence) and line.rstrip().endswith(fence_match[1])
        else open_fence
    )
