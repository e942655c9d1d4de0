"""An hourly rate limit per client that stores no IP address."""

import hashlib
import math
import secrets
import time
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address

from starlette.requests import Request

WINDOW_SECONDS = 3600
IPV6_SUBSCRIBER_BYTES = 7  # One subscriber commonly gets a whole /56.


def get_client_network(request: Request) -> bytes:
    """Behind a proxy, uvicorn has already taken the client from X-Forwarded-For."""
    try:
        client_ip = ip_address(request.client.host if request.client else "")
    except ValueError:
        return b""
    if isinstance(client_ip, IPv6Address) and client_ip.ipv4_mapped:
        client_ip = client_ip.ipv4_mapped
    return client_ip.packed[:IPV6_SUBSCRIBER_BYTES]


class RateLimiter:
    """Counts in 65,536 buckets: too few to identify an IP address, and a bound on memory."""

    def __init__(self, max_requests: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.max_requests = max_requests
        self.clock = clock
        self._start_window()

    def get_retry_seconds(self, client: bytes) -> int:
        remaining = self.window_end - self.clock()
        if remaining <= 0:
            self._start_window()
        return (
            math.ceil(remaining)
            if self.request_counts[self._compute_bucket(client)] >= self.max_requests
            else 0
        )

    def record_request(self, client: bytes) -> None:
        self.request_counts[self._compute_bucket(client)] += 1

    def _start_window(self) -> None:
        self.window_end = self.clock() + WINDOW_SECONDS
        self.key = secrets.token_bytes(16)
        self.request_counts: Counter[bytes] = Counter()

    def _compute_bucket(self, client: bytes) -> bytes:
        return hashlib.blake2b(client, key=self.key, digest_size=2).digest()
