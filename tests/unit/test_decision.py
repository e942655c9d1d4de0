"""The rule table and the decoder."""

import itertools
import math
import random

import pytest

BOUNDARY_KIND_COUNT = 5
PLAIN_BOUNDARY = 1


@pytest.fixture
def rules(call):
    return call("get_rules")


def create_weights(rules, cost, rule_weights=None):
    return [*(rule_weights or [0] * len(rules)), 0, *[cost] * BOUNDARY_KIND_COUNT]


def test_decoder_finds_the_best_labelling(call, rules):
    rng = random.Random(1)
    for _ in range(200):
        logits = [rng.uniform(-3, 3) for _ in range(rng.randint(1, 7))]
        cost = rng.uniform(0, 2)

        def compute_total(labels, logits=logits, cost=cost):
            boundary_count = sum(a != b for a, b in itertools.pairwise(labels))
            return sum(itertools.compress(logits, labels)) - cost * boundary_count

        expected = max(itertools.product([0, 1], repeat=len(logits)), key=compute_total)
        rows = [[logit, 0, PLAIN_BOUNDARY] for logit in logits]
        assert call("decode", rows, create_weights(rules, cost)) == list(expected)


def test_each_rule_needs_all_its_signals_and_none_that_it_forbids(call, rules):
    for index, rule in enumerate(rules):
        rule_weights = [rule["limit"] * (position == index) for position in range(len(rules))]
        weights = create_weights(rules, 0, rule_weights)
        logit, is_positive = -rule["limit"] / 2, rule["limit"] > 0
        near_misses = [
            rule["required"] ^ 1 << bit
            for bit in range(30)
            if (rule["required"] | rule["forbidden"]) >> bit & 1
        ]
        rows = [[logit, signals, PLAIN_BOUNDARY] for signals in [rule["required"], *near_misses]]
        assert call("decode", rows, weights) == [
            is_positive,
            *[not is_positive] * len(near_misses),
        ], rule["rule_id"]


def test_only_the_strongest_negative_rule_counts(call, rules):
    negative = [rule for rule in rules if rule["rule_id"] in ("share_links", "overlay")]
    weights = create_weights(rules, 0, [-2 * (rule in negative) for rule in rules])
    signals = negative[0]["required"] | negative[1]["required"]
    assert call(
        "decode", [[3, signals, PLAIN_BOUNDARY], [1, signals, PLAIN_BOUNDARY]], weights
    ) == [1, 0]


@pytest.mark.parametrize(
    ("text", "is_match"),
    [
        ("Share", True),
        ("Share the cost with a neighbor.", False),
        ("Shared", False),
        ("Читайте также: мост", True),
    ],
)
def test_phrase_is_matched_by_whole_words(call, text, is_match):
    assert bool(call("find_phrase_kind", text)) is is_match


def test_trained_weights_match_the_rule_table(call, rules):
    weights = call("get_decision_weights")
    assert len(weights) == len(create_weights(rules, 0))
    for rule, weight in zip(rules, weights, strict=False):
        assert 0 < weight / rule["limit"] <= 1, rule["rule_id"]


def to_logit(score):
    return math.log(score / (1 - score))


@pytest.mark.parametrize(
    ("score", "length", "is_interior", "is_teaser", "expected"),
    [
        (0.08, 60, True, False, True),
        (0.07, 60, True, False, False),
        (0.035, 120, True, False, True),
        (0.03, 120, True, False, False),
        (0.5, 120, False, False, False),
        (0.5, 120, True, True, False),
    ],
)
def test_interior_sentence_is_protected(call, score, length, is_interior, is_teaser, expected):
    arguments = to_logit(score), length, is_interior, is_teaser
    assert call("is_protected_paragraph", *arguments) is expected


@pytest.mark.parametrize(
    ("score", "group_length", "page_length", "expected"),
    [
        (0.08, 9000, 20_000, True),
        (0.07, 9000, 20_000, False),
        (0.5, 7000, 10_000, False),
        (0.5, 9000, 30_000, False),
    ],
)
def test_main_body_of_a_long_page_is_protected(call, score, group_length, page_length, expected):
    assert call("is_main_body_paragraph", to_logit(score), group_length, page_length) is expected
