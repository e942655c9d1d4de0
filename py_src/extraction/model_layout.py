"""The numbers that the engine and the trainer must agree on. CPython imports this module too."""

OPENING_WORD_COUNT = 12
SEGMENT_FEATURE_COUNT = 109
CONTEXT_FEATURE_COUNT = 19  # They follow the segment's features, and the first is its first logit.
# A node's first byte is a feature's index, or else a leaf's value.
FIRST_LEAF_CODE = 128
ZERO_LEAF_CODE = 192
LEAF_SCALE = 64
THRESHOLD_COUNT = 256
THRESHOLD_RATIO = 1.0512710963760241  # Of two neighboring thresholds that are far from 0.


def compute_threshold(code: int) -> float:
    """Return a split's value. These are under 1 apart near 0, and 5% apart up to about 3,400."""
    power = float(THRESHOLD_RATIO ** (code - (THRESHOLD_COUNT - 1) / 2))
    return 6 * (power - 1 / power)
