"""Each `check_` function must give the same result compiled as it does in CPython."""
# ruff: noqa: B002, B023

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypedDict, cast

from browser.lang import Error

if TYPE_CHECKING:
    from pathlib import Path

type Rule = Callable[[str], bool]
type FilePath = Path

BOLD, ITALIC, CODE = 1, 1 << 1, 1 << 30
LIMIT: int = 3
OFFSET = -2
MASK = 1 << 4 | 1
SCALED = OFFSET * 1.5
HUGE = 2**40


class Named(TypedDict):
    name: str


class Record(Named):
    items: list[int]


class Incrementable(Protocol):
    def increment(self, step: int) -> Any: ...


class Counter:
    count: int

    def __init__(self, start: int = LIMIT) -> None:
        self.count = start
        self.rule: Rule = lambda text: len(text) > self.count

    def increment(self, step: int = 1, /) -> Counter:
        self.count += step
        return self

    def js_find(self) -> int:
        return self.count

    async def get_count_async(self) -> int:
        return self.count


def check_classes() -> object:
    counter = Counter()
    return [
        counter.increment().increment(5).count,
        Counter(0).js_find(),
        counter.rule("long enough text"),
    ]


def check_arithmetic() -> object:
    a, b = -7, 2
    negated = -a
    return [a // b, a % b, 7 % -b, 6 % -b, 0.1 % 1, a / b, b**3, -(b**2), a - -b, -(-negated), ~a]


def check_inlined_constants() -> object:
    three = 3
    return [three - OFFSET, OFFSET**2, -OFFSET, three & ~MASK, MASK // OFFSET, SCALED / 2, HUGE + 1]


def check_precedence() -> object:
    zero, two, five = 0, 2, 5
    return [
        two * (five - 1),
        five - (two - 1),
        20 // (two * five),
        (zero or two) + 1,
        not (zero or two),
        two & 3 == 2,
        (five if zero else two) * 2,
        zero < two < five,
        zero < five < two,
    ]


def check_a_chain_evaluates_its_middle_once() -> object:
    counter = Counter(0)
    return [
        0 < counter.increment().count < 2,
        1 < counter.increment().count < counter.increment().count <= 3,
    ]


def check_augmented_assignment() -> object:
    numbers, text = [17, 17, 3], "a"
    numbers[0] //= 5
    numbers[1] %= -5
    numbers[2] **= 2
    text += "b"
    flags = BOLD | CODE
    flags |= ITALIC
    flags &= ~BOLD
    return [numbers, text, flags, bool(flags & BOLD)]


def check_range_reads_its_bounds_once() -> object:
    items, index = [1, 2, 3], 0
    for index in range(len(items)):
        if len(items) < 10:
            items.append(index)
    return [items, index]


def check_range_ignores_a_changed_counter() -> object:
    visited = []
    for index in range(4):
        visited.append(index)
        index += 2
    return visited


def check_range_steps() -> object:
    step, none = 3, 0
    return [
        [i for i in range(5, -1, -2)],
        [i for i in range(0, 10, step)],
        [i for i in range(9, 0, -step)],
        [i for i in range(none or step)],
        [[j for j in range(i)] for i in range(3)],
    ]


def check_break_continue_and_else() -> object:
    visited = []
    for word in ["a", "b"]:
        for index in range(5):
            if index == 1:
                continue
            if index == 3:
                break
            visited.append(f"{word}{index}")
    else:
        visited.append("end")
    return visited


def check_closures_share_the_loop_variable() -> object:
    getters = [lambda: index for index in range(3)]
    return [getter() for getter in getters]


def check_nonlocal_with_a_bare_declaration() -> object:
    total: int

    def reset() -> None:
        nonlocal total
        total = 4

    reset()
    return total


def collect_arguments(first: str, second: str | None = "default", *rest: int) -> object:
    return [first, second, rest]


def check_parameters() -> object:
    return [
        collect_arguments("a"),
        collect_arguments("a", None),
        collect_arguments("a", "", 1, 2),
        collect_arguments("a", "b", *[3]),
    ]


def check_text_constants() -> object:
    return [
        "\U000e0001",
        "😀",
        "\0001",
        "\a\b\f\v\x7f\u2028",
        "{} {0}",
        "'\"\\",
        "a\nb",
        f"{{{LIMIT}}}",
    ]


def check_text_methods() -> object:
    text, dollars = " Ёж, $ and ёж ", "$& $$ $1"
    return [
        [text.strip(), text.lstrip(), text.rstrip(), text.lower(), text.upper()],
        [text.find("ж"), text.find("ж", 3), text.find("?"), text.rfind("ж")],
        [text.startswith(" Ё"), text.startswith("ж", 2), text.endswith("ж")],
        [text.split(" "), "".split(","), "-".join(["a", "b"]), "ёж" in text, "x" not in text],
        [text.replace("ж", "ik"), text.replace("ж", "$&"), text.replace("$", dollars)],
    ]


def check_indexes_and_slices() -> object:
    items, offset = [1, 2, 3, 4], 2
    return [items[-1], items[-offset], items[1:], items[:-1], items[9:], items[:0], "abc"[-2:]]


def check_lists_and_unpacking() -> object:
    items = [*[1, 2], 3]
    last = items.pop()
    items.reverse()
    (a, b), c = (1, 2), 3
    a, b = b, a
    return [items, last, a, b, c, [x + y for x, y in [(1, 2), (3, 4)] if x > 1], 2 in (1, 2)]


def check_records() -> object:
    record: Record = {"name": "a", "items": []}
    mapping = {"__proto__": 1, "gone": 2}
    del mapping["gone"]
    return [{**record, "name": "b"}, mapping, bool(record), record["items"] or []]


def return_none() -> Any:
    pass


def check_none() -> object:
    missing = cast(str | None, return_none())
    return [missing is None, None is missing, missing or "x", "" or None, cast(Any, "1") == 1]


def check_builtins() -> object:
    return [
        [abs(-2), int(-2.7), int("12"), int(True), float("1.5"), round(2.6), str(12)],
        [max(1, 3, 2), min(*[4, 2]), chr(0x1F600), ord("😀"), list("a😀"), len([1])],
        [float("inf") > 1e308, float("-inf") < -1e308],
    ]


def check_errors() -> object:
    steps = []
    for _ in ["kept"]:
        try:
            try:
                raise Error("first")
            except Exception:
                steps.append(_)
                raise
            finally:
                steps.append("finally")
        except Exception as error:
            steps.append(str(cast(Error, error).message))
    try:
        assert len(steps) == 0
    except Exception:
        steps.append("assert")
    return steps


def generate_squares(count: int) -> Iterator[int]:
    for index in range(count):
        yield index * index


def check_generators() -> object:
    return list(generate_squares(4))


async def check_await() -> object:
    absent: Any = None
    return [
        await (absent or Counter(2).get_count_async()),
        (await Counter(2).get_count_async()) ** 2,
    ]
