import json
import random
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import product

from tests.collector.harness import TIMEOUT_SECONDS, create_event

BROWSERS = ("chrome", "firefox")
DOCUMENTED_EVENTS = [
    *(
        create_event(browser=browser, trigger=trigger, mode=mode, result=result)
        for browser, trigger, mode, result in product(
            BROWSERS,
            ("popup", "shortcut", "menu", "tabs"),
            ("article", "selection", "page", "element"),
            ("ok", "no_article", "too_large", "protected", "error"),
        )
    ),
    *(
        create_event("rescue", browser=b, action=a)
        for b in BROWSERS
        for a in ("anyway", "pick", "report")
    ),
    *(create_event("export", browser=b, to=to) for b in BROWSERS for to in ("file", "obsidian")),
]
INVALID_EVENTS = [
    (b"", "not JSON"),
    (b'{"name": ', "not JSON"),
    (b'"\xff"', "not JSON"),
    (b"[" * 2000, "not JSON"),
    (b"[]", "must be a JSON object"),
    (b'{"\\ud800": 1}', "unknown field"),
    (b"{}", "missing field in the event: 'name'"),
    (create_event() | {"name": "pageview"}, "name must be clip or rescue or export"),
    (create_event() | {"name": ["clip"]}, "name must be"),
    (create_event() | {"domain": "example.com"}, "domain must be clean-web-clipper"),
    (create_event() | {"url": "https://example.com/"}, "url must be app://localhost/"),
    (create_event() | {"referrer": "x"}, "unknown field in the event: 'referrer'"),
    (create_event() | {"props": None}, "props must be a JSON object"),
    (create_event() | {"name": "export"}, "unknown field in props: 'trigger'"),
    (create_event() | {"props": {"version": "1"}}, "missing field in props: 'browser'"),
    (create_event(title="Secret"), "unknown field in props: 'title'"),
    (create_event(browser="safari"), "browser must be chrome or firefox"),
    (create_event(result={}), "result must be"),
    *(
        (create_event(version=version), "version must be")
        for version in (1.0, "", "other", "1.0\n", "١.٠", "1.2.3.4.5", "1" * 10, "1';--")
    ),
]


def test_every_documented_event_is_counted_under_its_fields(collector):
    for body in DOCUMENTED_EVENTS:
        response = collector.post_event(body)
        assert (response.status, response.text) == (202, "{}")
    rows = collector.execute_sql("SELECT event, version, fields, count FROM counts")
    stored = [
        create_event(name, version=version, **json.loads(fields))
        for name, version, fields, _ in rows
    ]
    assert sorted(stored, key=str) == sorted(DOCUMENTED_EVENTS, key=str)
    assert {count for *_, count in rows} == {1}


def test_json_event_passes_preflight_with_any_formatting(collector):
    preflight_headers = {
        "Origin": "null",
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    preflight = collector.request("OPTIONS", "/api/event", headers=preflight_headers)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (200, "*")
    body = json.dumps(create_event(), indent=2, sort_keys=True).encode("utf-8-sig")
    assert collector.post_event(body, {"Content-Type": "application/json"}).status == 202
    assert collector.get_event_count() == 1


def test_invalid_event_is_rejected_with_its_cause(collector):
    for body, cause in INVALID_EVENTS:
        response = collector.post_event(body)
        assert response.status == 400, body
        assert cause in json.loads(response.text)["error"]
    assert collector.get_event_count() == 0


def test_oversized_event_is_rejected_with_or_without_content_length(collector):
    body = json.dumps(create_event()).encode()
    assert collector.post_event(body.ljust(2048)).status == 202
    assert collector.post_event(body.ljust(2049)).status == 413
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (2049, body.ljust(2049))
    assert collector.post_event(chunked, {"Transfer-Encoding": "chunked"}).status == 413
    assert collector.get_event_count() == 1


def test_truncated_request_is_not_counted(collector):
    with socket.create_connection(("127.0.0.1", collector.port)) as connection:
        connection.sendall(
            b"POST /api/event HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
        )
    assert collector.post_event(create_event()).status == 202
    assert collector.get_event_count() == 1


def test_counts_equal_202_responses_under_concurrent_traffic(collector):
    rng = random.Random(1)
    bodies = [
        *rng.choices(DOCUMENTED_EVENTS, k=300),
        *(create_event(version=f"9.{number}") for number in range(100)),
        *(body for body, _ in rng.choices(INVALID_EVENTS, k=100)),
    ]
    rng.shuffle(bodies)
    with ThreadPoolExecutor(8) as pool:
        statuses = [response.status for response in pool.map(collector.post_event, bodies)]
    assert (statuses.count(202), statuses.count(400), collector.get_event_count()) == (
        400,
        100,
        400,
    )


def test_sigkill_under_load_loses_no_acknowledged_event(collector):
    sender_count = 4
    acknowledged = []
    threshold_reached = threading.Event()

    def send_until_killed():
        try:
            while collector.post_event(create_event()).status == 202:
                acknowledged.append(1)
                if len(acknowledged) >= 300:
                    threshold_reached.set()
        except OSError, HTTPException:
            return

    with ThreadPoolExecutor(sender_count) as pool:
        for _ in range(sender_count):
            pool.submit(send_until_killed)
        threshold_reached.wait(TIMEOUT_SECONDS)
        collector.kill()
    collector.start()
    # Each sender may have had one event stored and not yet acknowledged.
    assert (
        300 <= len(acknowledged) <= collector.get_event_count() <= len(acknowledged) + sender_count
    )
    assert collector.execute_sql("PRAGMA integrity_check") == [("ok",)]
