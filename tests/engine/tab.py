"""A tab that shows the HTML it is handed at any URL, and reaches no network.

It speaks WebDriver BiDi, which both browsers know.
"""

import itertools
import json
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import websocket

from engines import IMAGE_PLACEHOLDER_CSS, PAGE_HEADERS
from tools.browsers.chromium import open_chromium
from tools.browsers.firefox import open_firefox
from tools.browsers.processes import TIMEOUT_SECONDS

# Both browsers limit how often a page may call `replaceState`.
FIREFOX_PREFS = {"dom.navigation.navigationRateLimit.count": 0}
ORIGIN_PAGE_PATH = "/origin-page"
PREPARE_PAGE = f"""(async () => {{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync({json.dumps(IMAGE_PLACEHOLDER_CSS)});
    document.adoptedStyleSheets = [sheet];
    document.documentElement.offsetHeight;
    await new Promise(requestAnimationFrame);
    return document.documentElement.offsetHeight;
}})()"""
# The methods come from the prototype, since an element of the last page may shadow them.
REPLACE_DOCUMENT = """(async (html, path) => {
    Document.prototype.open.call(document);
    getSelection().removeAllRanges();
    history.replaceState(null, "", new URL(path, document.URL));
    Document.prototype.write.call(document, html);
    Document.prototype.close.call(document);
    while (Reflect.get(Document.prototype, "readyState", document) !== "complete")
        await new Promise(resolve => setTimeout(resolve));
    scrollTo(0, 0);
})"""


class Tab:
    def __init__(self, browser, exit_stack):
        self._browser, self._exit_stack = browser, exit_stack
        self._launch_browser()

    def _launch_browser(self):
        self._exit_stack.close()
        self._socket = self._exit_stack.enter_context(open_socket(self._browser))
        self._ids, self._page = itertools.count(), None
        self._origin = None  # Set while the document is one that `load_page` may overwrite.
        self.requests = []  # What the page has requested since it was navigated to.
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]
        self._call("session.subscribe", events=["network.beforeRequestSent"])
        self._call("network.addIntercept", phases=["beforeRequestSent"])

    def navigate(self, html, url, headers=PAGE_HEADERS):
        """As in the benchmark, the headers keep the page's scripts and images from loading."""
        self._retry_after_hang(lambda: self._navigate_once(html, url, headers))

    def _retry_after_hang(self, load):
        """A driver sometimes hangs while a page loads, and later tests would time out too."""
        try:
            load()
        except websocket.WebSocketTimeoutException:
            self._launch_browser()
            load()

    def _navigate_once(self, html, url, headers):
        self._page, self.requests, self._origin = (html, headers), [], None
        url = url.partition("#")[0]
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self.evaluate_in_page(PREPARE_PAGE)

    def load_page(self, html, url):
        """Overwrite the document, which is much faster than navigating and keeps loaded scripts."""
        self._retry_after_hang(lambda: self._replace_document(html, url))

    def _replace_document(self, html, url):
        parts = urlsplit(url)
        origin = f"{parts.scheme}://{parts.netloc}"
        if origin != self._origin:
            self._navigate_once("<!doctype html>", origin + ORIGIN_PAGE_PATH, PAGE_HEADERS)
        path = url.removeprefix(origin).partition("#")[0] or "/"
        self.evaluate_in_page(f"{REPLACE_DOCUMENT}({json.dumps(html)}, {json.dumps(path)})")
        self._origin = origin

    def replace_tab(self):
        """Move to a new tab. After a huge page, Firefox takes seconds over each later one."""
        previous, self._origin = self._context, None
        self._context = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.close", context=previous)

    def evaluate(self, script):
        """Run a script in the isolated world, as a content script runs. Returns a scalar."""
        return self._evaluate(script, sandbox="clipper")

    def evaluate_in_page(self, script):
        return self._evaluate(script)

    def _evaluate(self, script, **world):
        target = {"context": self._context, **world}
        reply = self._call("script.evaluate", expression=script, target=target, awaitPromise=True)
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def _send(self, method, **params):
        message_id = next(self._ids)
        self._socket.send(json.dumps({"id": message_id, "method": method, "params": params}))
        return message_id

    def _call(self, method, **params):
        message_id = self._send(method, **params)
        while (message := json.loads(self._socket.recv())).get("id") != message_id:
            if message["type"] == "event" and message["params"]["isBlocked"]:
                self._respond(message["params"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def _respond(self, event):
        if event["navigation"] and self._page:
            (body, headers), status, self._page = self._page, 200, None
        else:
            body, headers, status = "", {}, 404
            self.requests.append(event["request"]["url"])
        self._send(
            "network.provideResponse",
            request=event["request"]["request"],
            statusCode=status,
            headers=[
                {"name": name, "value": to_bidi_string(value)} for name, value in headers.items()
            ],
            body=to_bidi_string(body),
        )


def to_bidi_string(value):
    return {"type": "string", "value": value}


@contextmanager
def open_socket(browser):
    if browser == "chromium":
        opened = open_chromium(None, flags=["--disable-ipc-flooding-protection"], bidi=True)
    else:
        opened = open_firefox(None, prefs=FIREFOX_PREFS, flags=["--remote-debugging-port=0"])
    with opened as driver:
        capabilities = driver.caps if browser == "chromium" else driver.session_capabilities
        socket = websocket.create_connection(
            capabilities["webSocketUrl"],
            timeout=TIMEOUT_SECONDS,
            suppress_origin=True,
            skip_utf8_validation=True,
            http_no_proxy=["*"],
        )
        with closing(socket):
            yield socket


@contextmanager
def open_tab(browser):
    with ExitStack() as exit_stack:
        yield Tab(browser, exit_stack)
