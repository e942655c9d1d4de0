"""Geometry of the chart of clips per day, in percent of the plot, so that it fits any width."""

from dataclasses import dataclass
from datetime import date
from itertools import count

from collector.summary import EventCounts

GRID_STEP_COUNT = 4
DATE_LABEL_COUNT = 4
BAR_WIDTH_RATIO = 0.72  # Of a day's width; the rest is the gap.


@dataclass(frozen=True)
class Segment:
    outcome: str
    y: float
    height: float


@dataclass(frozen=True)
class Bar:
    day: date
    event_counts: EventCounts
    x: float
    width: float
    segments: list[Segment]


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    grid: list[tuple[float, int]]  # A line's y and its number of clips.
    labelled_bars: list[Bar]


def compute_chart(by_day: dict[date, EventCounts]) -> Chart:
    max_clip_count = max(event_counts.clip_count for event_counts in by_day.values())
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    step = next(step for step in round_steps if step * GRID_STEP_COUNT >= max_clip_count)
    day_width = 100 / len(by_day)
    bars = [
        Bar(
            day,
            event_counts,
            x=(index + (1 - BAR_WIDTH_RATIO) / 2) * day_width,
            width=BAR_WIDTH_RATIO * day_width,
            segments=stack_segments(event_counts, step * GRID_STEP_COUNT),
        )
        for index, (day, event_counts) in enumerate(by_day.items())
    ]
    grid = [
        (100 - 100 * line / GRID_STEP_COUNT, line * step) for line in range(GRID_STEP_COUNT + 1)
    ]
    return Chart(bars, grid, labelled_bars=bars[:: -((len(bars) - 1) // (DATE_LABEL_COUNT - 1))])


def stack_segments(event_counts: EventCounts, axis_maximum: int) -> list[Segment]:
    # Failures sit on the baseline, where days are easiest to compare.
    counts_by_outcome = {
        "error": event_counts.results["error"],
        "refused": event_counts.refusal_count,
        "ok": event_counts.results["ok"],
    }
    segments = []
    y = 100.0
    for outcome, clip_count in counts_by_outcome.items():
        if clip_count:
            height = 100 * clip_count / axis_maximum
            y -= height
            segments.append(Segment(outcome, y, height))
    return segments
