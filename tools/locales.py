"""Merge each language's message files, one per feature, into the messages.json of a build."""

import json
from pathlib import Path

from tools.bundle import ROOT

LOCALE_DIRECTORY = ROOT / "_locales"


def merge_messages(language: str) -> dict[str, dict[str, str]]:
    messages: dict[str, dict[str, str]] = {}
    for file in sorted((LOCALE_DIRECTORY / language).glob("[!.]*.json")):
        entries = json.loads(file.read_text(encoding="utf-8"))
        if repeated_keys := sorted(messages.keys() & entries.keys()):
            raise SystemExit(
                f"{file.relative_to(ROOT)} redefines the messages {', '.join(repeated_keys)}."
            )
        messages |= entries
    return messages


def write_locales(output_directory: Path) -> None:
    for source in LOCALE_DIRECTORY.glob("*/messages.json"):
        destination = output_directory / source.relative_to(ROOT)
        destination.parent.mkdir(parents=True, exist_ok=True)
        messages = merge_messages(source.parent.name)
        destination.write_text(json.dumps(messages, ensure_ascii=False) + "\n", encoding="utf-8")
