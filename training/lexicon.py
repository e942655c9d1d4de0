"""Learns a weight for each word of a class name, of a block's opening, or of a notice."""

from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from training.examples import Rows

type Lexicon = list[tuple[int, str]]

MIN_SITE_COUNT = 5
STEPS_PER_LOGIT = 8
REGULARIZATION = 0.33


def learn_lexicon(
    pages: list[tuple[str, Rows]],
    size: int,
    min_site_count: int = MIN_SITE_COUNT,
    regularization: float = REGULARIZATION,
) -> Lexicon:
    """`pages` pairs each page's site with its rows."""
    tokens_by_site: dict[str, set[str]] = defaultdict(set)
    for site, rows in pages:
        tokens_by_site[site].update(token for tokens in rows.tokens for token in tokens)
    site_counts = Counter(token for tokens in tokens_by_site.values() for token in tokens)
    vocabulary = sorted(token for token, count in site_counts.items() if count >= min_site_count)
    counts = CountVectorizer(analyzer=list, vocabulary=vocabulary).transform(
        tokens for _, rows in pages for tokens in rows.tokens
    )
    labels = np.concatenate([rows.labels for _, rows in pages]) > 0.5
    weights = np.concatenate([rows.weights for _, rows in pages])
    counts, labels, weights = counts[weights > 0], labels[weights > 0], weights[weights > 0]

    def fit_coefficients(columns: np.ndarray) -> np.ndarray:
        regression = LogisticRegression(alpha=regularization, max_iter=200, tol=1e-5)
        return np.asarray(regression.fit(counts[:, columns], labels, weights).coef_[0])

    importances = np.abs(fit_coefficients(np.arange(len(vocabulary))))
    importances *= np.sqrt([site_counts[token] for token in vocabulary])
    columns = np.sort(np.argsort(-importances, kind="stable")[:size])
    groups = defaultdict(list)
    for column, coefficient in zip(columns, fit_coefficients(columns), strict=True):
        if step := round(coefficient * STEPS_PER_LOGIT):
            groups[step].append(vocabulary[column])
    return [(step, " ".join(tokens)) for step, tokens in sorted(groups.items())]
