"""The sanitiser in CPython, as the collector and the command run it."""

import random
from urllib.parse import quote

import pytest

from py_src.text.url_sanitizer import find_secrets, remove_parameters, sanitize_url

PAGE_URL = "https://example.com/a"
SECRET_NAMES = """access_token id_token token[] user[password] user.pwd SAMLResponse api_key
api%5Fkey %74oken client_secret X-Amz-Signature PHPSESSID jwt sig key code""".split()
PUBLIC_PARAMETERS = "id=5 page=2 q=a+b%26c lang=ru author=me tokens=9 flag s=%D1%8F x=a=b".split()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://me:p@ss@example.com/a", PAGE_URL),
        (f"{PAGE_URL}?id=5&access_token=abc&utm_source=x&fbclid=1", f"{PAGE_URL}?id=5"),
        (f"{PAGE_URL}#id_token=abc", PAGE_URL),
        (f"{PAGE_URL}#/access_token=abc", PAGE_URL),
        (f"{PAGE_URL}#/callback/access_token=abc", f"{PAGE_URL}#/callback"),
        (f"{PAGE_URL}#/docs;pwd=abc", f"{PAGE_URL}#/docs"),
        (f"{PAGE_URL};jsessionid=abc/b;v=2?id=5", f"{PAGE_URL}/b;v=2?id=5"),
        (f"{PAGE_URL}?code=abc&state=1", f"{PAGE_URL}?state=1"),
        (f"{PAGE_URL}?state=token%3Dabc", PAGE_URL),
        (f"{PAGE_URL}?next=/b?next=/c?next=/d?token=abc", PAGE_URL),
        (f"{PAGE_URL}?next=https://b.example/?u=https://me:abc@c.example/", PAGE_URL),
    ],
)
def test_credentials_and_tracking_parameters_are_removed(url, expected):
    assert sanitize_url(url) == expected


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/@me?mail=me@example.com",
        "mailto:me@example.com?body=http://example.com&cc=you@example.com",
        f"{PAGE_URL}?code=GB&ticket=412&key=C",
        f"{PAGE_URL}?next=%2Fdocs%3Fpage%3D2",
        f"{PAGE_URL}?u=https://b.example/@me",
        f"{PAGE_URL}?q=100%&r=%zz%4",
        f"{PAGE_URL}#token",
        f"{PAGE_URL}#:~:text=secret",
        "file:///notes/a;b.html",
        "",
    ],
)
def test_url_without_credentials_is_unchanged(url):
    assert sanitize_url(url) == url


def test_strict_mode_also_removes_short_ambiguous_values():
    assert sanitize_url(f"{PAGE_URL}?ticket=412&id=5", True) == f"{PAGE_URL}?id=5"


def test_signed_image_url_keeps_parameters_that_it_shares_with_a_signed_page():
    query = "?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=AKIA%2F2026&X-Amz-Signature="
    secrets = find_secrets(f"{PAGE_URL}{query}aaa&access_token=abc")
    image_url = f"{PAGE_URL}.png{query}bbb"
    assert remove_parameters(image_url, secrets, False) == image_url
    assert remove_parameters(f"{image_url}&access_token=abc", secrets, False) == image_url
    assert remove_parameters(f"{PAGE_URL}{query}aaa#notes", secrets, False) == f"{PAGE_URL}#notes"


def generate_secret_parameter(rng, secret):
    parameter = f"{rng.choice(SECRET_NAMES)}={secret}"
    for _ in range(rng.randrange(4)):
        nested_url = f"{rng.choice(['/b', 'https://b.example/'])}{rng.choice('?#;')}{parameter}"
        parameter = f"next={quote(nested_url, safe='')}"
    return parameter


@pytest.mark.parametrize("is_strict", [False, True])
def test_random_urls_lose_every_secret_and_keep_everything_else(is_strict):
    rng = random.Random(1)
    for _ in range(2000):
        secret = rng.randbytes(10).hex()
        url = f"https://{rng.choice(['', f'me:{secret}@'])}example.com/a"
        url += rng.choice(["", f";jsessionid={secret}"])
        expected = PAGE_URL
        for route, delimiter in [("", "?"), rng.choice([("", "#"), ("#/docs", "?")])]:
            public = rng.sample(PUBLIC_PARAMETERS, rng.randrange(3))
            parameters = [*public]
            for _ in range(rng.randrange(3)):
                index = rng.randint(0, len(parameters))
                parameters.insert(index, generate_secret_parameter(rng, secret))
            url += route + (delimiter + "&".join(parameters) if parameters else "")
            expected += route + (delimiter + "&".join(public) if public else "")
        assert sanitize_url(url, is_strict) == expected, url


def test_random_text_only_loses_characters():
    rng = random.Random(2)
    fragments = [*"?&=#;/@%:[].", "://", "%3D", "%25", "token", "a", "я", "İ", "utm_", "code"]
    for _ in range(5000):
        text = "".join(rng.choices(fragments, k=rng.randrange(14)))
        characters = iter(text)
        assert all(character in characters for character in sanitize_url(text)), text
