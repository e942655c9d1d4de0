"""The `clean-web-clipper` command."""

import argparse
import asyncio
import ctypes
import logging
import os
import signal
import sys
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator, Sequence
from contextlib import aclosing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.request import url2pathname

from clean_web_clipper.arguments import PROGRAM_NAME, STDIN_NAME, is_url_argument, parse_arguments
from clean_web_clipper.clipper import Clipper
from clean_web_clipper.errors import BrowserError, InputError, OptionError
from clean_web_clipper.inputs import parse_saved_page, read_saved_file, read_stream
from clean_web_clipper.options import ClipOptions
from clean_web_clipper.output import OutputDirectory, format_result, write_stdout
from clean_web_clipper.result import ClipResult
from clean_web_clipper.saved_page import SavedPage

EXIT_FAILED, EXIT_USAGE, EXIT_REFUSED, EXIT_INTERRUPTED = 1, 2, 3, 130
M_MMAP_THRESHOLD = -3  # From <malloc.h>.
MAX_PENDING_INPUTS = 64  # Bounds the results that wait in memory behind a slow input.

logger = logging.getLogger(__name__)


def read_input(name: str, stdin_data: bytes) -> SavedPage:
    if name == STDIN_NAME:
        return parse_saved_page(stdin_data)
    if name.lower().startswith("file://"):
        try:
            return read_saved_file(Path(url2pathname(name, require_scheme=True)))
        except OSError as error:
            raise InputError("The file URL names another host.") from error
    if not os.path.lexists(name):
        raise InputError("No such file. A URL must start with http:// or https://.")
    return read_saved_file(Path(name))


async def clip_in_order(
    names: Sequence[str], clip: Callable[[str], Coroutine[Any, Any, ClipResult]]
) -> AsyncGenerator[ClipResult]:
    pending: deque[asyncio.Task[ClipResult]] = deque()
    try:
        for name in names:
            pending.append(asyncio.create_task(clip(name)))
            if len(pending) == MAX_PENDING_INPUTS:
                yield await pending.popleft()
        while pending:
            yield await pending.popleft()
    finally:
        for task in pending:
            task.cancel()
        await asyncio.gather(*pending, return_exceptions=True)


@contextmanager
def show_progress(total: int) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that writes one input's output and, on a terminal, advances a bar."""
    if total == 1 or not sys.stderr.isatty():
        yield write_stdout
        return
    from tqdm import tqdm  # Slow to import.
    from tqdm.contrib.logging import logging_redirect_tqdm

    with tqdm(total=total, unit="page", leave=False) as bar, logging_redirect_tqdm():

        def write_and_advance(data: bytes) -> None:
            with tqdm.external_write_mode():
                write_stdout(data)
            bar.update()

        yield write_and_advance


def limit_heap_fragmentation() -> None:
    """Stop glibc from raising its mmap threshold. Freed pages would fragment its heaps, which
    then grow by about 200 MB in a long batch."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 128 * 1024)


def cancel_on_sigterm() -> None:
    """Cancel the current task, which closes the browser. asyncio does the same for SIGINT."""
    if task := asyncio.current_task():
        signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))


class Command:
    def __init__(self, arguments: argparse.Namespace, options: ClipOptions) -> None:
        self.arguments = arguments
        self.options = options
        self.clipper = Clipper()
        self.has_printed = False
        self.output_directory: OutputDirectory | None = None
        if path := arguments.output_directory:
            try:
                self.output_directory = OutputDirectory(path)
            except OSError as error:
                raise OptionError(
                    f"cannot create the directory {path}: {error.strerror}"
                ) from error
        # Before the event loop starts, because Ctrl+C cannot interrupt a read in a thread.
        self.stdin_data = read_stream(sys.stdin.buffer) if STDIN_NAME in arguments.inputs else b""

    async def run(self) -> int:
        cancel_on_sigterm()
        statuses = set()
        try:
            await self.clipper.validate_options(self.options)
            with show_progress(len(self.arguments.inputs)) as write_output:
                async with aclosing(clip_in_order(self.arguments.inputs, self._clip)) as results:
                    async for result in results:
                        result, output = self._prepare_output(result)
                        statuses.add(result.status)
                        if result.error:
                            logger.error("%s: %s", result.input, result.error)
                        # In a thread, so that a slow reader does not make other inputs time out.
                        await asyncio.to_thread(write_output, output)
        except asyncio.CancelledError:
            # Ctrl+C also kills Playwright's driver while it starts, which asyncio would log.
            logging.getLogger("asyncio").disabled = True
            raise
        finally:
            await self.clipper.close()
        return EXIT_FAILED if "error" in statuses else EXIT_REFUSED if statuses - {"ok"} else 0

    async def _clip(self, name: str) -> ClipResult:
        if is_url_argument(name):
            return await self.clipper.clip_url(name, self.options)
        read = partial(read_input, name, self.stdin_data)
        return await self.clipper.clip_saved_page(name, read, self.arguments.base_url, self.options)

    def _prepare_output(self, result: ClipResult) -> tuple[ClipResult, bytes]:
        """Write the file for `result`, if any. Return the final result and what to print."""
        is_json, explain = self.arguments.format == "json", self.options["explain"]
        data = format_result(result, self.arguments.format, explain)
        if self.output_directory is None:
            separator = b"\n" if data and self.has_printed and not is_json else b""
            self.has_printed |= bool(data)
            return result, separator + data
        if not (result.markdown or result.explanation):
            return result, b""
        suffix = ".json" if is_json else ".txt" if explain else ".md"
        try:
            stem = str(Path(result.directory, result.file_name))
            path = self.output_directory.write_file(stem, suffix, data)
        except OSError as error:
            message = f"Cannot write to {self.output_directory.path}: {error.strerror}."
            return replace(result, status="error", error=message), b""
        return result, os.fsencode(path) + b"\n"


def main(argv: Sequence[str] | None = None) -> int:
    arguments, options = parse_arguments(argv)
    limit_heap_fragmentation()
    logging.basicConfig(format=f"{PROGRAM_NAME}: %(message)s")
    try:
        return asyncio.run(Command(arguments, options).run())
    except (OptionError, BrowserError) as error:
        logger.error("%s", error)
        return EXIT_USAGE if isinstance(error, OptionError) else EXIT_FAILED
    except KeyboardInterrupt, asyncio.CancelledError:
        return EXIT_INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            logger.error("%s", error)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the exit flushes again.
        return EXIT_FAILED
