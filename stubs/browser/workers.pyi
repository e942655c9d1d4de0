"""A dedicated worker, from the outside."""

from collections.abc import Callable
from typing import Any

class Worker:
    onerror: Callable[[Any], object]
    onmessage: Callable[[Any], object]
    def __init__(self, url: str) -> None: ...
    def postMessage(self, message: object) -> None: ...
    def terminate(self) -> None: ...
