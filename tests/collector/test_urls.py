import pytest

from collector.urls import format_url, normalize_url

PAGE_URL = "https://example.com/a"


@pytest.mark.parametrize(
    ("submitted", "expected"),
    [
        ("HTTPS://Example.COM:443/a", PAGE_URL),
        ("example.com/a", PAGE_URL),
        ("example.com:8443", "https://example.com:8443/"),
        ("https://me:p@ss@example.com/a", PAGE_URL),
        (f"{PAGE_URL}#access_token=abc", PAGE_URL),
        (f"{PAGE_URL};jsessionid=abc", PAGE_URL),
        (f"{PAGE_URL}?api%5Fkey=abc&X-Amz-Signature=abc&PHPSESSID=abc&utm_source=x", PAGE_URL),
        (f"{PAGE_URL}?code=abc&state=1", f"{PAGE_URL}?state=1"),
        (f"{PAGE_URL}?code=GB&author=a+b%26c&password=x", f"{PAGE_URL}?code=GB&author=a+b%26c"),
        (f"{PAGE_URL}#/docs?token=abc&id=2", f"{PAGE_URL}#/docs?id=2"),
        (f"{PAGE_URL}?next=%2Fhome%3Faccess_token%3Dabc&id=2", f"{PAGE_URL}?id=2"),
        (f"{PAGE_URL}?token[]=abc&user[password]=abc&SAMLResponse=abc", PAGE_URL),
        (f"{PAGE_URL}#/access_token=abc", PAGE_URL),
        (f"{PAGE_URL}?sid=7&%74oken=abc", PAGE_URL),
        (f"{PAGE_URL}#!/docs", f"{PAGE_URL}#!/docs"),
        ("https://example.com/я ю", "https://example.com/%D1%8F%20%D1%8E"),
        ("https://example.com/%d1%8f", "https://example.com/%D1%8F"),
        ("http://пример.example", "http://xn--e1afmkfd.example/"),
        ("http://[2001:DB8::1]:81/", "http://[2001:db8::1]:81/"),
    ],
)
def test_url_is_normalized_and_has_no_credentials(submitted, expected):
    assert normalize_url(submitted) == expected
    assert normalize_url(expected) == expected


@pytest.mark.parametrize(
    "submitted",
    [
        "",
        "the front page",
        "javascript:alert(1)",
        "javascript://example.com/%0Aalert(1)",
        "data:text/html,x",
        "file:///home/notes.html",
        "chrome://settings",
        "https://",
        "https://exa mple.com/",
        "https://example..com/",
        "https://example.com:99999/",
        "https://me:pa/ss@example.com/",
        "https://example.com\\@example.org/",
        "https://[example.com/",
    ],
)
def test_non_http_or_malformed_url_is_rejected(submitted):
    with pytest.raises(ValueError):
        normalize_url(submitted)


def test_format_url_decodes_letters_but_not_invisible_or_invalid_escapes():
    assert format_url(f"{PAGE_URL}/%D1%8F%2F/%E2%80%AE/%FF") == f"{PAGE_URL}/я%2F/%E2%80%AE/%FF"
