"""The checks of bench/stress.py that need no clock: odd markup, the limit, text that stays text."""

import pytest

from stress import find_failures
from stress_pages import GROUPS

COMMENTS = "<!---->" * 1000  # Firefox takes minutes to parse a much longer run of them.
CHECKS = {
    f"{group}/{name}": pages
    for group in ("odd", "limit", "text")
    for name, pages in GROUPS[group]()
}


@pytest.mark.parametrize("name", CHECKS)
def test_stress_page_loses_no_text_and_renders_no_markup(name, clip_html, tab, request):
    if not name.startswith("text/"):
        request.addfinalizer(tab.replace_tab)
    for page in CHECKS[name]:
        html = page.html.replace(COMMENTS, f"<span>{COMMENTS}</span>")
        result = clip_html(html, setup=page.script, navigates=not name.startswith("text/"))
        failures = list(find_failures("ours", page, result))
        assert failures == [], f"{page.name}:\n{result.markdown[:3000]}"


@pytest.mark.parametrize("name", ["nextSibling", "firstChild", "nodeType", "localName"])
def test_form_field_name_does_not_shorten_a_code_block(name, clip_html):
    form = f"<form style='display: inline'><input type=hidden name={name}>second</form>"
    assert clip_html(f"<pre>first {form} third</pre>").get_text("pre") == "first second third"
