"""Reads people's names, and the labels before them, from a byline's text."""

from browser.lang import RegExp
from interop.lang import (
    create_word_set,
    matches,
    split_by_pattern,
    substitute,
)
from text.dates import WEEKDAY_NAMES, find_relative_date
from text.whitespace import normalize_whitespace
from text.words import has_token, split_words

# A label is up to three words that open a byline or follow a separator.
LABEL_SEPARATOR = RegExp(
    r"(?:[|·•—–,\d]|^\(|ago|[分日]|(?<!摄影|图片) (?=[作记記]者)"
    r"|^(?:posted|filed) (?:in|under) .{1,60}?(?= by )) ?",
    "g",
)
AUTHOR_LABELS = create_word_set(
    "by von par por di door av автор авторы авторка автор-статьи author: authors: autor: autorin:"
    " autoren: autorka: autora: auteur: автор: авторы: авторка: автор-статьи: автор-материала:"
    " автор-текста: текст: text: подготовил: подготовила: подготовил подготовила беседовал"
    " материал-подготовил материал-подготовила материал-подготовил: материал-подготовила:"
    " добавил: беседовала 作者: 記者: 记者: 文:"
)
LABEL_VERBS = (
    "written posted submitted authored article published story words text beitrag geschrieben"
    " veröffentlicht interview reporting analysis escrito publicado écrit publié scritto"
)
LABEL = RegExp(r"^(?:ein )?([^ :：]+)(?: ([^ :：]+))?( ?[:：])?")
JOINT_LABEL = RegExp(
    r"^(?:текст и фото ?:|(?:words|text|story) (?:and|&) (?:photo|pictur|image)\w*(?: by|:))"
)
BIOGRAPHY_LABEL = RegExp(
    r"^(?:About(?: the authors?)?|Об авторе|Об авторах|Über (?:den Autor|die Autorin))(?::? |$)",
    "i",
)
PROFILE_LINK_WORDS = "posts articles profile статьи записи"  # As in "View all posts".
# Case-sensitive, since "Le", "Am" and "In" are parts of names.
BYLINE_TAIL = RegExp(
    r" ?[|·•()<／]| [-–—/] | \S+ ?[:：]| (?:от|в|el|il) \d"
    r"|(?:^| )(?:(?:Last )?[Uu]pdated|Published|Posted|Опубликовано|Обновлено|Publié|Publicado"
    r"|Veröffentlicht)(?= )"
    r"|(?:^|,? )(?:" + WEEKDAY_NAMES + r"),? (?=(?:\w+\.? )?\d)"
    r"|,? (?:on|in|at|am|le|vom|[Uu]pdated|[Pp]ublished|[Pp]osted|[Ll]ast|[Rr]eviewed"
    r"|[Ee]dit(?:ed|ing by| Post)|says|said|wrote)\b"
    r"|,? (?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? )?\d"
)
WEEKDAY = RegExp(r"( \p{Lu}\S+),? \p{Ll}{5,}$", "u")  # Between a surname and a date.
FULL_STOP = RegExp(r"(\p{Ll}{4})\.$", "u")
NAME_SEPARATOR = RegExp(r"[,;]| (?:and|&|und|et|и) ")
# In one link or one organization, a conjunction separates only full names.
STRICT_SEPARATOR = RegExp(
    r"[,;]|(?<=(?:^|, )[A-ZÀ-ÞЀ-Я]\S+ [A-ZÀ-ÞЀ-Я]\S+) (?:and|&|und|et|и) "
    r"(?=[A-ZÀ-ÞЀ-Я]\S+ [A-ZÀ-ÞЀ-Я])"
)
NOT_A_NAME = RegExp(
    r"^(?:by|von|authors?|admin|administrator|администратор|super user"
    r"|webmaster|авторы?|updated|published|posted|writer|unknown|null|undefined|none|follow|subscribe"
    r"|подписаться|[\d.: ]+)$|^\d+ | [+−-]\d+$|www\.|[/<>{}]|.@",
    "i",
)
JOB_WORDS = (
    "correspondent reporter editor writer columnist journalist contributor analyst phd md manager"
    " engineer director founder developer officer ceo cto consultant specialist advocate"
)
HANDLE = RegExp(r"^@?[a-z]+[\d_]")
MAX_NAME_LENGTH = 60
MAX_AUTHORS = 30
MAX_BYLINE_WORDS = 12


def is_capitalized_name(text: str) -> bool:
    return text[:1] != text[:1].lower() or HANDLE.test(text)


def is_job_title(text: str, first_name: str) -> bool:
    is_lower_case = text == text.lower() != text.upper() and not HANDLE.test(text)
    return (is_lower_case and first_name != first_name.lower()) or has_token(
        split_words(text)[-1:], JOB_WORDS
    )


def add_name(names: list[str], name: str) -> None:
    is_new = name.lower() not in [known.lower() for known in names]
    if 1 < len(name) < MAX_NAME_LENGTH and len(names) < MAX_AUTHORS and is_new:
        if not NOT_A_NAME.test(name):
            names.append(name)


def add_names(names: list[str], text: str, separator: RegExp = NAME_SEPARATOR) -> None:
    text = normalize_whitespace(text)[:400]
    text = text[3:] if text[:3].lower() == "by " else text
    for part in split_by_pattern(text, separator) if text else []:
        if not (len(names) > 0 and is_job_title(part.strip(), names[0])):
            add_name(names, part.strip())


def remove_byline_tail(text: str) -> str:
    """A byline runs on into dates and sections."""
    tail = BYLINE_TAIL.exec(text)
    if tail is None:
        return substitute(text, FULL_STOP, "$1")
    is_before_day = "0" <= tail[0][-1] <= "9"
    return substitute(text[: tail.index], WEEKDAY, "$1") if is_before_day else text[: tail.index]


def add_visible_names(names: list[str], text: str, separator: RegExp = NAME_SEPARATOR) -> None:
    text = remove_byline_tail(substitute(text, BIOGRAPHY_LABEL, ""))
    words = split_words(text)
    if len(words) < MAX_BYLINE_WORDS and not has_token(words, PROFILE_LINK_WORDS):
        add_names(names, "" if find_relative_date(text) else text, separator)


def is_label_word(word: str) -> bool:
    return (
        AUTHOR_LABELS.has(word) or AUTHOR_LABELS.has(word + ":") or has_token([word], LABEL_VERBS)
    )


def measure_label(text: str) -> int:
    """Return the length of the label, such as "posted by ", that opens the lower-case `text`."""
    joint = JOINT_LABEL.exec(text)
    if joint is not None:
        return len(joint[0])
    found = LABEL.exec(text)
    if found is None:
        return 0
    first = found[1]
    colon = ":" if found[3] else ""
    if found[2]:
        is_verb_phrase = AUTHOR_LABELS.has(found[2]) and has_token([first], LABEL_VERBS)
        if is_verb_phrase or AUTHOR_LABELS.has(f"{first}-{found[2]}{colon}"):
            return len(found[0])
        return len(first) if AUTHOR_LABELS.has(first) else 0
    return len(found[0]) if AUTHOR_LABELS.has(first) or AUTHOR_LABELS.has(first + colon) else 0


def find_label_end(text: str) -> int:
    starts = [found.index + len(found[0]) for found in matches(text, LABEL_SEPARATOR)]
    for start in [0, *starts]:
        length = measure_label(text[start:])
        if length > 0:
            return start + length
    return 0
