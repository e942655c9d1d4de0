"""Splits a note into independently renderable chunks, so that the preview renders lazily."""

from extension.fences import get_open_fence

MIN_CHUNK_LENGTH = 6_000
MAX_CHUNK_LENGTH = 30_000  # At this length even a table, list or code block is split.


class ChunkIterator:
    def __init__(self, markdown: str) -> None:
        self.lines = markdown.split("\n")
        self.line_index = 0
        self.open_fence = ""
        self.block_start = 0

    def has_next(self) -> bool:
        return self.line_index < len(self.lines)

    def next_chunk(self) -> str:
        chunk = self.get_continuation_prefix()
        while self.has_next() and len(chunk) < MAX_CHUNK_LENGTH:
            line = self.lines[self.line_index]
            if self.open_fence == "" and self.lines[self.line_index - 1] == "" and line[:1].strip():
                self.block_start = self.line_index
                if len(chunk) >= MIN_CHUNK_LENGTH:
                    break
            chunk += line + "\n"
            self.open_fence = get_open_fence(line, self.open_fence)
            self.line_index += 1
        return chunk

    def get_continuation_prefix(self) -> str:
        """Return the fence or table header for a chunk that starts inside a block."""
        if self.open_fence:
            return self.open_fence + "\n"
        block_start = self.block_start
        if self.line_index > block_start + 1 and self.lines[block_start].startswith("|"):
            return "\n".join(self.lines[block_start : block_start + 2]) + "\n"
        return ""
