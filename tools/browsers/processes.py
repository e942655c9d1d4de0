"""Run a subprocess for the duration of a `with` block, and poll for conditions."""

import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

TIMEOUT_SECONDS = 90  # Allows for a loaded machine. Only a failure waits this long.


def wait_until[T](
    condition: Callable[[], T | None], description: str, timeout_seconds: float = TIMEOUT_SECONDS
) -> T:
    """Poll `condition` and return its first truthy value, or raise TimeoutError."""
    deadline = time.monotonic() + timeout_seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Timed out after {timeout_seconds} s waiting for {description}.")
        time.sleep(0.02)
    return value


@contextmanager
def run_process(
    command: Sequence[str],
    environment: Mapping[str, str] | None = None,
    stderr: int = subprocess.DEVNULL,
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=stderr
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
