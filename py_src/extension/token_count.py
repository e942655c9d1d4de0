"""Displays a note's estimated tokens. Apart from i18n, which every toast loads."""

from extension.i18n import format_count
from text.tokens import estimate_tokens


def format_token_estimate(note: str) -> str:
    tokens = max(1, estimate_tokens(note))
    step = 10 ** max(0, len(str(tokens)) - 3)  # Rounds to three significant digits.
    return format_count("tokens", round(tokens / step) * step)
