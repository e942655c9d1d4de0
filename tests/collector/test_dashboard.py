import re
from datetime import timedelta

import pytest

from collector.store import get_utc_date
from tests.collector.harness import TOKEN, create_event


def get_root_page(collector, **headers):
    return collector.request("GET", "/", headers=headers)


def test_dashboard_requires_the_token(collector):
    collector.post_report("https://example.com/private")
    for page in (
        get_root_page(collector),
        get_root_page(collector, Authorization="Bearer"),
        get_root_page(collector, Authorization=f"Bearer {TOKEN}é"),
        get_root_page(collector, Authorization=f"Basic {TOKEN}"),
        get_root_page(collector, Cookie=f"session={TOKEN}"),
        collector.request("GET", f"/?token={TOKEN}"),
        collector.post_form("/", {"token": "wrong"}),
        collector.post_form("/", {}),
    ):
        assert (page.status, page.headers["WWW-Authenticate"]) == (401, "Bearer")
        assert "private" not in page.text and "Set-Cookie" not in page.headers
    assert "private" in collector.get_dashboard().text


@pytest.mark.parametrize("collector", [" "], indirect=True)
def test_token_is_generated_and_printed_when_unset(collector):
    assert collector.post_form("/", {"token": ""}).status == 401
    collector.token = re.search(r"^Token: (\S{32})$", collector.log_path.read_text(), re.MULTILINE)[
        1
    ]
    assert collector.get_dashboard().status == 200


def test_session_cookie_omits_the_token_and_expires_at_sign_out(collector):
    response = collector.post_form("/", {"token": f" {TOKEN}\n"}, {"X-Forwarded-Proto": "https"})
    cookie, *attributes = response.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(attributes)
    assert TOKEN not in cookie
    assert get_root_page(collector, Cookie=cookie).status == 200
    collector.post_form("/sign-out", {}, {"Cookie": cookie})
    assert get_root_page(collector, Cookie=cookie).status == 401


def test_failed_logins_are_rate_limited_per_client(collector):
    client_headers = {"X-Forwarded-For": "192.0.2.1"}
    assert {collector.post_form("/", {"token": n}, client_headers).status for n in range(20)} == {
        401
    }
    assert get_root_page(collector, Authorization=f"Bearer {TOKEN}", **client_headers).status == 429
    assert collector.get_dashboard().status == 200


def test_empty_dashboard_shows_empty_states(collector):
    headings = ["No events in the last 30 days", "No reported pages"]
    assert collector.get_dashboard().get_texts("h2") == headings
    assert collector.get_dashboard("?days=0&page=%C2%B2").get_texts("h2") == headings


def test_rates_are_grouped_by_version_and_browser(collector):
    for result in ["ok"] * 3 + ["no_article"] * 4 + ["too_large", "protected", "error"]:
        collector.post_event(create_event(version="1.10", result=result))
    collector.post_event(create_event("rescue", version="1.10"))
    collector.post_event(create_event("export", version="1.10", browser="firefox"))
    for _ in range(2):
        collector.post_event(create_event(version="1.9", browser="firefox"))
    page = collector.get_dashboard()
    assert page.get_texts(".value") == ["12", "50.0%", "8.3%", "25.0%"]
    assert page.get_texts("#releases tbody tr") == [
        "1.10 Chrome 10 10.0% 60.0% 40.0% 10.0% 10.0% 25.0%",
        "1.10 Firefox 0 – – – – – –",
        "1.9 Firefox 2 0.0% 0.0% 0.0% 0.0% 0.0% –",
    ]


def test_chart_scales_the_days_of_the_period(collector):
    for days_ago, clip_count in ((2, 20), (4, 40), (20, 1000)):
        day = (get_utc_date() - timedelta(days_ago)).isoformat()
        fields = '{"browser":"chrome","result":"ok"}'
        collector.execute_sql(
            "INSERT INTO counts VALUES (?, '1', 'clip', ?, ?)", day, fields, clip_count
        )
    week = collector.get_dashboard("?days=7")
    bars = [(bar.get("y"), bar.get("height")) for bar in week.select("svg rect")]
    assert bars == [("0.0%", "100.0%"), ("50.0%", "50.0%")]
    assert len(week.select("#days tbody tr")) == 7
    assert (week.get_texts(".value")[0], collector.get_dashboard().get_texts(".value")[0]) == (
        "60",
        "1,060",
    )


def test_reported_pages_are_sorted_by_count_and_paginated(collector):
    for url in ("https://example.com/я", "example.com/%D1%8F?utm_source=feed#top"):
        collector.post_report(url)
    for number in range(26):
        collector.post_report(
            f"https://example.com/{number}", {"X-Forwarded-For": f"192.0.2.{number}"}
        )
    first = collector.get_dashboard()
    assert first.get_texts(".count")[:2] == ["2×", "1×"]
    second = collector.get_dashboard(first.select(".pager a")[0].get("href")[1:].partition("#")[0])
    assert first.get_texts(".reported a") + second.get_texts(".reported a") == [
        f"https://example.com/{path}" for path in ("я", *range(25, -1, -1))
    ]


def test_report_fields_are_html_escaped(collector):
    markup = "\"'><script>alert(1)</script><img src=x>{{ 7 * 7 }}"
    collector.post_report(f"https://example.com/?q={markup}", comment=markup)
    page = collector.get_dashboard()
    assert page.get_texts(".comment") == [markup]
    assert page.select("script, main img") == []
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
