"""Format results, and write them to standard output or to files."""

import json
import os
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from secrets import token_hex

from clean_web_clipper.result import ClipResult


def format_result(result: ClipResult, output_format: str, explain: bool) -> bytes:
    if output_format == "json":
        record = asdict(result)
        del record["file_name"], record["directory"]
        if not explain:
            del record["explanation"]
        # Some line readers split at these three characters, which json.dumps does not escape.
        text = json.dumps(record, ensure_ascii=False)
        for separator in "\x85\u2028\u2029":
            text = text.replace(separator, f"\\u{ord(separator):04x}")
    else:
        text = result.explanation if explain else result.markdown
    # A file name that is not UTF-8 has surrogates, which this turns into valid JSON escapes.
    return f"{text.removesuffix('\n')}\n".encode(errors="backslashreplace") if text else b""


def write_stdout(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


class OutputDirectory:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self.name_counts: Counter[str] = Counter()

    def write_file(self, stem: str, suffix: str, data: bytes) -> Path:
        """Write `data` completely or not at all, under a name that no file has yet.

        `stem` may start with subdirectories.
        """
        (self.path / stem).parent.mkdir(parents=True, exist_ok=True)
        temporary_path = self.path / f".{token_hex(8)}.tmp"
        try:
            temporary_path.write_bytes(data)
            return temporary_path.replace(self._reserve_path(stem, suffix))
        finally:
            temporary_path.unlink(missing_ok=True)

    def _reserve_path(self, stem: str, suffix: str) -> Path:
        while True:
            count = self.name_counts[stem]
            self.name_counts[stem] += 1
            path = self.path / (f"{stem} ({count}){suffix}" if count else stem + suffix)
            try:
                os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
            except FileExistsError:
                continue
            return path
