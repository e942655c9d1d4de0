"""The worker that renders templates. No other script of the extension has knap's engine."""

from templates.renderer import render_template
from templates.worker import serve_requests

serve_requests(render_template)
