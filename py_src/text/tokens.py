"""Estimates how many tokens the o200k_base tokenizer makes of a text, without its vocabulary.

The text is split into runs of one character class, much as the tokenizer splits it before it
merges bytes. The estimate is linear in the run counts and lengths. bench/tokens.py fits and
measures the weights.
"""

SPACE, NEWLINE, DIGIT, PUNCTUATION, LOWER, UPPER, CYRILLIC, ACCENTED = 0, 1, 2, 3, 4, 5, 6, 7
OTHER_LETTER, IDEOGRAPH, SYMBOL = 8, 9, 10

# Indexes of the features.
WORDS = 0  # Latin letters after a space.
WORD_LETTERS = 1  # Those past COMMON_WORD_LENGTH.
CAPITALIZED_WORDS = 2
FRAGMENTS = 3  # Latin letters after anything else, as in identifiers and URLs.
FRAGMENT_LETTERS = 4
INNER_CAPITALS = 5
CYRILLIC_WORDS = 6
CYRILLIC_LETTERS = 7
ACCENTED_LETTERS = 8
OTHER_LETTERS = 9
IDEOGRAPHS = 10
SYMBOLS = 11
DIGIT_GROUPS = 12
PUNCTUATION_RUNS = 13
PUNCTUATION_CHANGES = 14
PUNCTUATION_PREFIXES = 15  # One character that merges with the letters after it.
REPEATED_CHARACTERS = 16
LINE_BREAKS = 17
SPACE_RUNS = 18  # Spaces that do not merge with what follows.
# fmt: off
WEIGHTS = [
    0.9, 0.1, 0.51, 1.23, 0.12, 0.15, 0.93, 0.21, 2.55, 0.35,
    0.84, 1.31, 1.05, 1.02, 0.02, 0.12, 0.02, 0.72, 0.98,
]
# fmt: on
COMMON_WORD_LENGTH, COMMON_FRAGMENT_LENGTH, COMMON_CYRILLIC_LENGTH = 7, 3, 3


def classify_character(code: int) -> int:
    if code < 0x80:
        if 0x61 <= code <= 0x7A:
            return LOWER
        if 0x41 <= code <= 0x5A:
            return UPPER
        if 0x30 <= code <= 0x39:
            return DIGIT
        return NEWLINE if code == 0x0A else SPACE if code <= 0x20 else PUNCTUATION
    if 0x400 <= code < 0x530:
        return CYRILLIC
    if 0xC0 <= code < 0x250 or 0x1E00 <= code < 0x1F00:
        return ACCENTED
    if 0x250 <= code < 0x2000:
        return OTHER_LETTER
    if 0x3000 <= code < 0xD7B0 or 0xFF00 <= code < 0xFFF0:
        return IDEOGRAPH
    return PUNCTUATION if code < 0x2070 else SYMBOL


def is_latin(character_class: int) -> bool:
    return character_class in (LOWER, UPPER, ACCENTED)


def count_token_features(text: str) -> list[int]:
    counts = [0 for _ in WEIGHTS]
    previous_class, previous_code, run_length, is_word = NEWLINE, 0x0A, 0, False
    for character in list(text):
        code = ord(character)
        current = classify_character(code)
        if is_latin(current):
            # As in the tokenizer, a capital after a small letter starts a new run.
            if not is_latin(previous_class) or (current == UPPER and previous_class == LOWER):
                is_word = previous_class <= NEWLINE
                counts[WORDS if is_word else FRAGMENTS] += 1
                counts[CAPITALIZED_WORDS] += int(is_word and current == UPPER)
                if previous_class == PUNCTUATION and run_length == 1:
                    counts[PUNCTUATION_RUNS] -= 1
                    counts[PUNCTUATION_PREFIXES] += 1
                run_length = 0
            run_length += 1
            if run_length > (COMMON_WORD_LENGTH if is_word else COMMON_FRAGMENT_LENGTH):
                counts[WORD_LETTERS if is_word else FRAGMENT_LETTERS] += 1
            counts[INNER_CAPITALS] += int(current == UPPER and run_length > 1)
            counts[ACCENTED_LETTERS] += int(current == ACCENTED)
        else:
            run_length = run_length + 1 if current == previous_class else 1
            if current == SPACE:
                counts[SPACE_RUNS] += int(run_length == 2)
                counts[REPEATED_CHARACTERS] += int(run_length > 2)
            elif current == CYRILLIC:
                counts[CYRILLIC_WORDS] += int(run_length == 1)
                counts[CYRILLIC_LETTERS] += int(run_length > COMMON_CYRILLIC_LENGTH)
            elif current == PUNCTUATION:
                if run_length == 1:
                    counts[PUNCTUATION_RUNS] += 1
                else:
                    counts[
                        REPEATED_CHARACTERS if code == previous_code else PUNCTUATION_CHANGES
                    ] += 1
            elif current == DIGIT:
                counts[DIGIT_GROUPS] += int(run_length % 3 == 1)
                counts[SPACE_RUNS] += int(previous_class == SPACE)
            elif current == NEWLINE:
                counts[LINE_BREAKS] += int(run_length == 1 and previous_class != PUNCTUATION)
            elif current == SYMBOL:
                counts[SYMBOLS] += 1
            else:
                counts[IDEOGRAPHS if current == IDEOGRAPH else OTHER_LETTERS] += 1
        previous_class, previous_code = current, code
    return counts


def estimate_tokens(text: str) -> int:
    counts = count_token_features(text)
    total = 0.5  # Makes `int` round, which `round` does differently once compiled.
    for index in range(len(counts)):
        total += counts[index] * WEIGHTS[index]
    return int(total)
