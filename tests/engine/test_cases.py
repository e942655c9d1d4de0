"""Every case of tests/cases: a small page, and what its reader must get."""

import pytest

from cases import DEFAULT_URL, find_failures, find_heading_failures, get_page_html, load_cases

# Pages of one origin are adjacent, since a change of origin needs a slow navigation.
CASES = dict(sorted(load_cases(), key=lambda item: item[1].get("url", DEFAULT_URL)))


def create_parameter(name):
    """A case with `expected_failure` must fail, so that the key is removed once it is fixed."""
    reason = CASES[name].get("expected_failure")
    return pytest.param(
        name, marks=[pytest.mark.xfail(reason=reason, strict=True)] if reason else []
    )


@pytest.mark.parametrize("name", [create_parameter(name) for name in CASES])
def test_note_meets_the_checks_of_its_case(name, tab, clip_current_page):
    case = CASES[name]
    tab.load_page(get_page_html(case), case.get("url", DEFAULT_URL))
    result = clip_current_page()
    assert [*find_failures(case, result), *find_heading_failures(result)] == [], result.markdown
