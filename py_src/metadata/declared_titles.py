"""The titles that a page's head declares, and how they split into headline and site name."""

from browser.lang import RegExp, Set
from dom.model import (
    Snapshot,
)
from dom.structured_data import StructuredData, decode_entities, get_meta, get_strings
from interop.lang import has_any, split_by_pattern
from text.urls import get_host
from text.words import normalize_for_comparison, split_words

# Captured, so that the parts can be joined again. Chinese and Korean sites use no spaces.
SEPARATOR = RegExp(
    r"( (?:[-|–—·•»«/~>]|::|--|//) | ?[|｜丨] ?|(?<=[\u3001-\ud7a3？！])(?:_|--?|——?)"
    r"|_(?=[\u3001-\ud7a3]))"
)
MAX_SITE_NAME_WORDS = 4


class DeclaredTitles:
    """The titles in the page's head, without the site's name."""

    def __init__(self, snapshot: Snapshot, data: StructuredData) -> None:
        self.url = snapshot.url
        self.host = get_host(snapshot.url)
        self.full_site_name = get_meta(data, "og:site_name")
        self.site_name = normalize_for_comparison(self.full_site_name)
        self.home_link_text = data.home_link_text
        self.full_texts = [get_meta(data, "og:title"), data.title]
        for json_ld in data.json_ld_objects:
            if len(self.full_texts) == 2 and json_ld["headline"] is not None:
                self.full_texts.append(decode_entities("".join(get_strings(json_ld["headline"]))))
        self.full_texts = [text for text in self.full_texts if text]
        self.texts = [
            self.strip_site_name(text) for text in self.full_texts if not self.is_site_name(text)
        ]
        self.end_parts: list[str] = []  # What stands before the first separator, or after the last.
        for text in self.full_texts:
            parts = split_by_pattern(text, SEPARATOR)
            self.end_parts = [*self.end_parts, parts[0], parts[-1]]
        self.word_sets = [Set(split_words(text)) for text in self.texts]

    def is_site_name(self, text: str) -> bool:
        name = normalize_for_comparison(text)
        host = self.host.replace("-", "")
        is_host = name in host.split(".") or (len(name) > 5 and name in host.replace(".", ""))
        return name != "" and (name == self.site_name or (len(name) > 2 and is_host))

    def is_suffix(self, text: str) -> bool:
        """Return whether `text` follows the last " | " of a title, as a site's name does."""
        is_short = len(text.split(" ")) <= MAX_SITE_NAME_WORDS
        return has_any(
            self.full_texts,
            lambda title: (
                title.endswith(" | " + text)
                and not title.startswith(self.home_link_text + " | ")
                and (is_short or 2 * len(text) < len(title))
            ),
        )

    def are_ends(self, first: str, last: str) -> bool:
        """Return whether one title opens with the part `first` and ends with the part `last`."""
        return (
            first != last
            and first in self.end_parts
            and last in self.end_parts
            and has_any(
                self.full_texts, lambda title: title.startswith(first) and title.endswith(last)
            )
        )

    def strip_site_name(self, title: str) -> str:
        parts = split_by_pattern(title, SEPARATOR)
        if len(parts) < 3:
            return title
        # The name may have separators of its own.
        name_length = len(split_by_pattern(self.full_site_name, SEPARATOR))
        if 1 < name_length < len(parts):
            if "".join(parts[len(parts) - name_length :]) == self.full_site_name:
                return "".join(parts[: len(parts) - name_length - 1])
            if "".join(parts[:name_length]) == self.full_site_name:
                return "".join(parts[name_length + 1 :])
        is_board = parts[0][:1] == parts[0][-1:] == "/" and self.host + parts[0] in self.url
        if is_board or (self.is_site_name(parts[0]) and not self.is_site_name(parts[-1])):
            return "".join(parts[2:])
        if not self.is_site_name(parts[-1]) and 2 * len(parts[0]) < len(parts[-1]) > 30:
            return "".join(parts[2:])
        if parts[-3] == "Blog Archive":  # As the older themes of WordPress write it.
            return parts[-1]
        end = len(parts)
        while end > 1:
            suffix = parts[end - 1]
            is_dash = parts[end - 2].strip() in "-–—" and " " in parts[end - 2]
            is_name = len(suffix.split(" ")) <= MAX_SITE_NAME_WORDS and (
                suffix[:1] == suffix[:1].upper() or "." in suffix
            )
            is_last = end == len(parts)
            is_section = len(suffix) < len(parts[0]) / (1.5 if is_dash else 1)
            is_cut = (is_name or not is_dash) and (is_section or (is_last and len(suffix) <= 40))
            if not (is_cut or self.is_site_name(suffix)):
                break
            end -= 2
        return "".join(parts[:end])

    def get_similarity(self, words: list[str]) -> float:
        """Return how well `words` agree with the closest title, from 0 to 1."""
        best = 0.0
        words = list(Set(words).values())
        for word_set in self.word_sets:
            shared_count = 0
            for word in words:
                shared_count += 1 if word_set.has(word) else 0
            best = max(best, min(1, 2 * shared_count / (len(words) + word_set.size + 0.001)))
        return best

    def is_main_part(self, text: str) -> bool:
        """Return whether `text` is a title, or enough of its start or its end to be one."""
        for title in self.full_texts:
            if len(title) < 4 * len(text) + 10 and (title.startswith(text) or title.endswith(text)):
                rest = (
                    title[len(text) :]
                    if title.startswith(text)
                    else title[: len(title) - len(text)]
                )
                edge = rest.lstrip()[:1] if title.startswith(text) else rest.rstrip()[-1:]
                is_longest = len(text) >= len(rest) - 3 or text in self.texts
                if is_longest and edge in "-|–—·•»«/~>:_,(].｜":
                    return True
        return text in self.texts
