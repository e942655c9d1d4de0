import random

import pytest

from py_src.text.tokens import estimate_tokens

ENGLISH = """We reached the mudflats shortly after dawn, when the tide had gone out far enough to
walk the whole length of the old sea wall. The survey takes three mornings in all. Each one follows
the same route, so that the counts from 2025 can be compared with those of the next season."""
RUSSIAN = """Мы вышли к отмели вскоре после рассвета, когда вода отступила настолько, что можно
было пройти вдоль всей старой дамбы. Учёт занимает три утра. Маршрут всегда один и тот же, поэтому
результаты одного сезона можно сравнивать с результатами следующего без всяких поправок."""
CODE = """```python
def compute_height(hour: float, waves: list[Wave]) -> float:
    total = 0.0
    for wave in waves:
        total += wave.amplitude * math.cos(2 * math.pi * hour / wave.period)
    return round(total, 2)
```"""
LINKS = """- [Tide tables](https://example.com/tides/2026/03/harbour-north?units=metric&page=2)
- [Приливы](https://example.org/wiki/%D0%9F%D1%80%D0%B8%D0%BB%D0%B8%D0%B2)
- ![Sea wall](https://images.example.net/uploads/9f8a7c21e4/sea-wall_1280x720.jpg)"""


# The counts are those of o200k_base.
@pytest.mark.parametrize(
    ("text", "expected"),
    [(ENGLISH, 64), (RUSSIAN, 72), (CODE, 62), (LINKS, 100), ("", 0)],
    ids=["english", "russian", "code", "links", "empty"],
)
def test_estimate_is_within_15_percent(text, expected):
    assert estimate_tokens(text) == pytest.approx(expected, rel=0.15)


def test_estimate_is_positive_and_grows_with_repetition_for_any_text():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("aZé я5-=_ \n潮😀λ—", k=rng.randrange(1, 9)))
        assert 0 < estimate_tokens(f"{text}.") < estimate_tokens(f"{text}." * 100), text
