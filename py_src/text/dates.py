"""Reads a date as a publisher writes it. The day is the publisher's own: no time zone moves it."""

from browser.lang import Date, Intl, Map, Reflect, RegExp, parseInt
from interop.lang import find_all, pad_start, substitute
from text.words import has_token

# The browser takes over 10 ms to load its month names, so the users' own languages are listed.
COMMON_MONTH_NAMES = (
    " january января январь, february февраля февраль, march марта март mrz, april апреля апрель,"
    " may мая май, june июня июнь, july июля июль, august августа август,"
    " september сентября сентябрь, october октября октябрь, november ноября ноябрь,"
    " december декабря декабрь"
)
WEEKDAY_NAMES = (
    "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
    "|Понедельник|Вторник|Среда|Четверг|Пятница|Суббота|Воскресенье"
)
LOWER_CASE_WEEKDAYS = f"|{WEEKDAY_NAMES}|weds".lower()
PRECEDING_WEEKDAY = RegExp(r"\b([a-z]{3})(?:[a-z]*day)?,? $", "i")
DRUPAL_DATE = RegExp(r", \d\d/\d\d/\d{4} - \d\d:")  # By default, its month is first.
US_TIMESTAMP = RegExp(r"\b[1-9]/\d\d?/\d{4},? \d\d?:\d\d(?::\d\d)? ?[ap]m", "i")
FALLBACK_LANGUAGES = ["de-AT", "fr", "es"]  # For a page that declares no language.
YEAR_FIRST = RegExp(
    r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)|^(\d{4})(\d\d)(\d\d)(?!\d)"
)
DATE_TOKEN = RegExp(r"\d+(?::\d+)*|[a-zß-ӿ\u0307]+", "g")
FILLERS = "st nd rd th er го of de utc gmt est edt cet cest pst pdt msk"
NUMERIC = RegExp(r"(?<![\d.])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}(?!\d)|\d\d(?![\d.]))")
HAS_YEAR = RegExp(r"(?:19|20)\d\d|\d\d[./]\d\d[./]\d\d")
RELATIVE_DATE = RegExp(
    r"(?:\d+|an?|[а-я]+) ?[a-zа-яё.]+ (?:ago|назад)|(?:vor|il y a|hace) \d+ [a-zí]+"
    r"|(?:yesterday|today|вчера|сегодня)(?:,? (?:at |в )?\d\d?:\d\d)?|^\d\d?(?:[hdmwy]|mo)$",
    "i",
)
MAY_BE_RELATIVE = RegExp(r" ago|назад|vor \d|il y a|hace \d|erday|oday|чера|егодня|^\d\d?[hdmwy]")
# A version, or the number of a standard such as 12.04.2011-7.
IDENTIFIER = RegExp(
    r"(?:version|верси[яи]|\bv\.?) ?(?:\d{4}|\d\d)\.\d+\.\d\d?(?!\d)"
    r"|\d\d?\.\d\d?\.\d{4}-\d+(?![\d.:h])",
    "gi",
)
FIRST_YEAR = 1800
LOCALE_MONTH_NAMES: Map[str, str] = Map()


def find_relative_date(text: str) -> str:
    """Return the part of `text` that is like "2 days ago". The first test is much the faster."""
    found = RELATIVE_DATE.exec(text) if MAY_BE_RELATIVE.test(text) else None
    return "" if found is None else found[0]


def is_weekday(word: str) -> bool:
    """Return whether the lower-case `word` is a weekday's name, or the start of one."""
    return f"|{word}" in LOWER_CASE_WEEKDAYS


def load_month_names(language: str) -> str:
    """Return the month names of `language`, in the format of COMMON_MONTH_NAMES."""
    names = LOCALE_MONTH_NAMES.get(language) or ""
    if names:
        return names
    try:
        # A name with a day is often in another grammatical case than the name alone.
        formats = [
            Reflect.construct(Intl.DateTimeFormat, [language.replace("_", "-"), options])
            for options in [
                {"month": "long"},
                {"month": "long", "day": "numeric"},
                {"month": "short"},
            ]
        ]
        for month in range(12):
            for date_format in formats:
                parts = list(date_format.formatToParts(Date(2020, month, 15)))
                names += "".join([" " + part.value for part in parts if part.type == "month"])
            names += ","
    except Exception:  # `language` is not a valid language tag.
        return ""
    LOCALE_MONTH_NAMES.set(language, names.lower())
    return names.lower()


def find_month(word: str, month_names: str) -> int:
    """Return the number of the month whose name starts with `word`, or 0."""
    offset = month_names.find(" " + word)
    return 0 if offset < 0 else len(month_names[:offset].split(","))


def parse_month(word: str, language: str) -> int:
    is_common = language[:2] in ["", "en", "ru"]
    month = find_month(word, COMMON_MONTH_NAMES if is_common else load_month_names(language))
    month = month or find_month(word, COMMON_MONTH_NAMES)
    for fallback in FALLBACK_LANGUAGES if language[:2] != "ru" else []:
        month = month or find_month(word, load_month_names(fallback))
    return month


def format_iso_date(year: int, month: int, day: int) -> str:
    """Return "" for a day that does not exist."""
    if not FIRST_YEAR <= year < 2100 or Date(year, month - 1, day).getMonth() != month - 1:
        return ""
    return f"{year}-{pad_start(str(month), 2, '0')}-{pad_start(str(day), 2, '0')}"


def choose_by_weekday(dates: list[str], preceding_text: str, prefers_first: bool) -> str:
    """Return the one of `dates` that falls on the weekday at the end of `preceding_text`, or ""."""
    weekday = PRECEDING_WEEKDAY.exec(preceding_text)
    name = "" if weekday is None else weekday[1].lower()
    matching = [date for date in dates if Date(date).toUTCString()[:3].lower() == name]
    return matching[0] if len(matching) == 1 or (len(matching) > 1 and prefers_first) else ""


def parse_numeric_date(text: str, language: str) -> str:
    found = NUMERIC.exec(text)
    if found is None:
        return ""
    first, second, year = parseInt(found[1]), parseInt(found[3]), parseInt(found[4])
    if len(found[4]) == 2:
        is_dotted_english = found[2] == "." and language.startswith("en")
        if is_dotted_english or len(found[1]) + len(found[3]) < 4:  # 1.2.34 is a version.
            return ""
        year += 2000 if year < 70 else 1900
    if second > 12:
        return format_iso_date(year, first, second)
    is_day_first = language not in ["", "en", "en-us", "en_us", "en-ca"]
    if found[2] == "." or is_day_first or first > 12 or first == second:
        return format_iso_date(year, second, first)
    # Many sites outside the US declare "en-US" too, so the rest of the format must agree.
    if language[3:] == "us" and US_TIMESTAMP.test(text):
        return format_iso_date(year, first, second)
    readings = [format_iso_date(year, first, second), format_iso_date(year, second, first)]
    return choose_by_weekday(readings, text[: found.index], DRUPAL_DATE.test(text))


def parse_spelled_date(text: str, language: str) -> str:
    """Read "5 May 2024" and "May 5, 2024". Ordinal endings, times and zones may stand between."""
    tokens = [
        token
        for token in find_all(text, DATE_TOKEN)
        if ":" not in token and not has_token([token], FILLERS)
    ]
    for index in range(2, len(tokens)):
        year = float(tokens[index]) if len(tokens[index]) == 4 else 0
        is_day_first = float(tokens[index - 2]) > 0
        day = float(tokens[index - 2 if is_day_first else index - 1])
        name = tokens[index - 1 if is_day_first else index - 2]
        if year > 0 and 0 < day < 32 and len(name) > 2 and name[0] > "9":
            month = parse_month(name, language)
            if month:
                return format_iso_date(int(year), month, int(day))
    return ""


def parse_date(text: str, language: str) -> str:
    """Return YYYY-MM-DD, or "". 03/04/2024 is ambiguous.

    A day-first `language` decides it, as do a weekday and, in US English, a time with am or pm.
    """
    if text == "":
        return ""
    text = substitute(text, IDENTIFIER, "")
    found = YEAR_FIRST.exec(text)
    if found is not None:
        year, month, day = found[1] or found[4], found[2] or found[5], found[3] or found[6]
        return format_iso_date(parseInt(year), parseInt(month), parseInt(day))
    return parse_spelled_date(text.lower(), language) or parse_numeric_date(text, language)
