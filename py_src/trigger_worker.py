"""The worker that returns the regular expression triggers that match a URL."""

from templates.triggers import get_trigger_error, matches_regex
from templates.worker import serve_requests

serve_requests(
    lambda request: [
        trigger
        for trigger in request["triggers"]
        if not get_trigger_error(trigger) and matches_regex(trigger, request["url"])
    ]
)
