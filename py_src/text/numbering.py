"""Writes a number as a CSS counter style does."""

LATIN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
GREEK_LETTERS = "αβγδεζηθικλμνξοπρστυφχψω"
ROMAN_NUMERALS = "1000 m 900 cm 500 d 400 cd 100 c 90 xc 50 l 40 xl 10 x 9 ix 5 v 4 iv 1 i"


def format_letters(number: int, alphabet: str) -> str:
    label = ""
    while number > 0:
        label = alphabet[(number - 1) % len(alphabet)] + label
        number = int((number - 1) / len(alphabet))
    return label


def format_roman(number: int) -> str:
    label = ""
    numerals = ROMAN_NUMERALS.split(" ")
    for index in range(0, len(numerals), 2):
        while number >= float(numerals[index]):
            label += numerals[index + 1]
            number -= int(float(numerals[index]))
    return label


def format_counter(number: int, counter_style: str) -> str:
    """`counter_style` is a CSS name, or "symbols:" and the letters of a page's own style."""
    label = ""
    if counter_style.endswith("-roman"):
        label = format_roman(number) if number < 4000 else ""
    elif counter_style.startswith("symbols:"):
        label = format_letters(number, counter_style[8:])
    elif counter_style.startswith("lower-") or counter_style.startswith("upper-"):
        label = format_letters(number, GREEK_LETTERS if "greek" in counter_style else LATIN_LETTERS)
    return (label.upper() if counter_style.startswith("upper") else label) or str(number)
