"""The built engine on a live DOM, in Chromium and in Firefox."""

import json
from types import SimpleNamespace

import pytest
from filelock import FileLock

from cases import ARTICLE, DEFAULT_URL
from invariants import AUDIT_ENTRY, find_violations
from rendered import collapse_whitespace, render_markdown
from tests.engine.tab import open_tab
from tools.bundle import bundle_entry


class RenderedResult(SimpleNamespace):
    """The fields of a ClipResult (py_src/api.py), and its Markdown as a parser renders it."""

    def select(self, selector):
        return render_markdown(self.markdown).cssselect(selector)

    def get_text(self, selector="body"):
        """Return the rendered text of the first match. Only code keeps its spacing."""
        element = self.select(selector)[0]
        normalize = str.strip if element.xpath("ancestor-or-self::pre") else collapse_whitespace
        return normalize(element.text_content())


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def tab(request):
    with open_tab(request.param) as opened:
        yield opened


@pytest.fixture(scope="session")
def engine_scripts(build_directory):
    """The shipped engine, the audit build that checks its invariants, and the MathML converter."""
    audit_path = build_directory / "audit.js"
    with FileLock(build_directory / "audit.lock"):
        if not audit_path.exists():
            bundle_entry(AUDIT_ENTRY, audit_path)
    names = ("clean-web-clipper.js", "audit.js", "mathml.js")
    return ";\n".join((build_directory / name).read_text(encoding="utf-8") for name in names)


@pytest.fixture
def call_engine(tab, engine_scripts):
    """Evaluate an expression in which `engine` is the global CleanWebClipper. Return its JSON."""

    def call_engine(expression):
        function = f"(engine => JSON.stringify({expression}))"
        call = f"globalThis.CleanWebClipper && {function}(CleanWebClipper)"
        return json.loads(tab.evaluate(call) or tab.evaluate(f"{engine_scripts};\n{call}"))

    return call_engine


@pytest.fixture
def clip_current_page(call_engine):
    """Clip what the tab shows, and assert accounting and conservation unless `audits` is False.

    The options `elements`, `include_nodes` and `exclude_nodes` are given as CSS selectors.
    """

    def clip_current_page(*, audits=True, **options):
        nodes = "".join(
            f"{name}: [...document.querySelectorAll({json.dumps(options.pop(name))})],"
            for name in ("elements", "include_nodes", "exclude_nodes")
            if name in options
        )
        arguments = f"document, {{...{json.dumps(options)}, {nodes}}}"
        audit = f"engine.audit({arguments})" if audits else '"{}"'
        result, report = call_engine(f"[engine.clip({arguments}), {audit}]")
        assert list(find_violations(json.loads(report))) == [], result["markdown"]
        return RenderedResult(**result)

    return clip_current_page


@pytest.fixture
def clip_html(tab, clip_current_page):
    """clip_html(html, url=..., setup=..., **options) returns a RenderedResult.

    `html` is a whole page if it has a doctype, <html> or <body>; otherwise it goes into the middle
    of an ordinary article. `setup` is a script that the page runs first, as to make a selection.
    """

    def clip_html(html, *, url=DEFAULT_URL, setup="", navigates=False, **options):
        is_page = any(tag in html.lower() for tag in ("<!doctype", "<html", "<body", "<frameset"))
        load = tab.navigate if navigates else tab.load_page
        load(html if is_page else ARTICLE.replace("{body}", html), url)
        if setup:
            tab.evaluate_in_page(f"(() => {{ {setup}\n}})()")
        return clip_current_page(**options)

    return clip_html
