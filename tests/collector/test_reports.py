import sqlite3
from contextlib import closing
from datetime import timedelta

from collector.messages import ENGLISH, RUSSIAN
from collector.reports import Report
from collector.store import MAX_REPORTS_PER_DAY, Store, get_utc_date
from tests.collector.harness import create_event

SELECT_REPORTS = "SELECT url, version, browser, mode, result, comment FROM reports"


def forward_for(ip_addresses):
    return {"X-Forwarded-For": ip_addresses}


def test_language_comes_from_the_query_then_accept_language(collector):
    def get_heading(query, accepted):
        page = collector.request("GET", f"/report{query}", headers={"Accept-Language": accepted})
        return page.select("html")[0].get("lang"), *page.get_texts("h1")

    russian, english = ("ru", "Сообщить о странице"), ("en", "Report this page")
    assert get_heading("?lang=ru", "en") == get_heading("?lang=RU-ru", "") == russian
    assert get_heading("", "ru-RU,en;q=0.8") == russian
    assert (
        get_heading("?lang=en", "ru")
        == get_heading("?lang=de", "")
        == get_heading("", "")
        == english
    )
    assert ENGLISH.keys() == RUSSIAN.keys()


def test_report_fields_are_normalized(collector):
    response = collector.post_report(
        " https://me:secret@Example.com/post?id=7&token=abc\n",
        version="v1.2.0 ",
        browser="Firefox",
        mode="article",
        result="no_article",
        comment="Нет\0 таблицы');--\r\nвнизу\r\n",
    )
    assert (response.status, response.headers["Location"]) == (303, "/report/sent?lang=en")
    comment = "Нет таблицы');--\nвнизу"
    assert collector.execute_sql(SELECT_REPORTS) == [
        ("https://example.com/post?id=7", "1.2.0", "firefox", "article", "no_article", comment)
    ]


def test_rejected_report_marks_each_invalid_field_and_keeps_the_values(collector):
    submitted = {
        "url": '"><b>file',
        "comment": "</textarea>" * 200,
        "version": "new",
        "mode": "page",
    }
    page = collector.post_report(**submitted, browser="safari")
    assert page.status == 400
    error_keys = ("bad_url", "long_comment", "bad_version", "bad_choice")
    assert page.get_texts(".field-error") == [ENGLISH[key] for key in error_keys]
    assert submitted.items() <= dict(page.select("form")[0].fields).items()
    assert collector.execute_sql(SELECT_REPORTS) == []


def test_longest_report_is_accepted_and_a_longer_one_is_rejected(collector):
    longest = "https://example.com/".ljust(4000, "/")
    assert collector.post_report(longest, comment="😀" * 2000).status == 303
    assert collector.post_report(longest + "a").get_texts(".field-error") == [ENGLISH["long_url"]]
    assert collector.post_report("https://example.com/" + "я" * 700).status == 400
    assert collector.post_report(comment="a" * 132_000).status == 413
    assert len(collector.execute_sql(SELECT_REPORTS)) == 1


def test_selectors_are_limited_in_length_and_shown_as_text_on_the_dashboard(collector):
    rejected = collector.post_report(selectors="a" * 2001)
    assert rejected.get_texts(".field-error") == [ENGLISH["long_selectors"]]
    assert collector.post_report(selectors="- main > <b>aside").status == 303
    assert collector.get_dashboard().get_texts(".selectors") == ["- main > <b>aside"]


def test_rate_limit_is_per_forwarded_client(collector):
    assert collector.post_report("a typo costs nothing", forward_for("192.0.2.1")).status == 400
    assert {collector.post_report(headers=forward_for("192.0.2.1")).status for _ in range(10)} == {
        303
    }
    # Only the last entry comes from the proxy; the client wrote the others.
    for same_client in ("192.0.2.1", "198.51.100.9, 192.0.2.1", "::ffff:192.0.2.1"):
        response = collector.post_report(headers=forward_for(same_client), comment="Keep this")
        assert (response.status, response.get_texts("#comment")) == (429, ["Keep this"])
        assert 0 < int(response.headers["Retry-After"]) <= 3600
    assert collector.post_report(headers=forward_for("192.0.2.2")).status == 303
    assert len(collector.execute_sql(SELECT_REPORTS)) == 11


def test_ipv6_56_prefix_is_one_client(collector):
    statuses = [
        collector.post_report(headers=forward_for(f"2001:db8:0:{n}::1")).status for n in range(11)
    ]
    assert statuses == [303] * 10 + [429]
    assert collector.post_report(headers=forward_for("2001:db8:1::1")).status == 303


def test_daily_report_limit_is_reported(collector):
    with closing(sqlite3.connect(collector.path)) as database:
        for day in [
            get_utc_date(),
            get_utc_date() + timedelta(1),
        ] * MAX_REPORTS_PER_DAY:  # Midnight may pass.
            database.execute("PRAGMA synchronous = OFF")
            Store(database).add_report(Report("https://example.com/", "", "", "", "", ""), day)
    page = collector.post_report()
    assert page.status == 429
    assert ENGLISH["day_full"] in page.get_texts(".alert")[0]


def test_cross_site_submission_is_rejected(collector):
    assert collector.post_report(headers={"Sec-Fetch-Site": "cross-site"}).status == 403
    assert collector.execute_sql(SELECT_REPORTS) == []


def test_locked_database_acknowledges_nothing_and_recovers(collector):
    with closing(sqlite3.connect(collector.path)) as database:
        database.execute("BEGIN IMMEDIATE")
        page = collector.post_report(comment="Keep this")
        assert (page.status, page.get_texts("#comment")) == (503, ["Keep this"])
        assert collector.post_event(create_event()).status == 503
    assert (collector.post_report().status, collector.post_event(create_event()).status) == (
        303,
        202,
    )
    assert (len(collector.execute_sql(SELECT_REPORTS)), collector.get_event_count()) == (1, 1)


def test_repeated_submission_of_one_form_is_stored_once(collector):
    def get_form_action():
        return collector.request("GET", "/report").select("form")[0].get("action")

    action, fields = get_form_action(), {"url": "https://example.com/post"}
    # More than the hourly limit, which a repeated submission must not use up.
    assert {collector.post_form(action, fields).status for _ in range(12)} == {303}
    assert len(collector.execute_sql(SELECT_REPORTS)) == 1
    collector.post_form(action, fields | {"comment": "Edited after sending"})
    collector.post_form(get_form_action(), fields)
    assert len(collector.execute_sql(SELECT_REPORTS)) == 3
