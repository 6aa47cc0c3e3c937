"""Measures that repeat across the header, as Sales and Profit under every month."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...model.draft import Draft
from ...outline.periods import period_named
from ...words.measures import names_measure
from .headers import BETWEEN, YEAR, evenness_of, is_data, source_headers, stem_of
from .profile import SlotProfile, per_draft, profile_of

_CUTS = re.compile(
    r"\s*[_>|:/(]\s*|\s[-–—]\s| |(?<!\d)[.-]|[.-](?!\d)|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])"
)
_MOST_CUTS = 6


class MeasureGrid(NamedTuple):
    """Measures that each stand under several labels, as Sales and Profit under every month."""

    measures: tuple[str, ...]
    columns: tuple[int, ...]
    strength: float


@per_draft
def measure_grids(draft: Draft) -> list[MeasureGrid]:
    """The likeliest first."""
    profile, names, found = profile_of(draft), source_headers(draft), []
    for cuts in _ways_to_cut(names) if len(draft.rows) and len(names) > 3 else ():
        for pairs in (cuts, {at: pair[::-1] for at, pair in cuts.items()}):
            if grid := _grid(profile, pairs):
                found.append(grid)
    best = {grid.measures: grid for grid in sorted(found, key=lambda grid: grid.strength)}
    return sorted(best.values(), key=lambda grid: (-grid.strength, -len(grid.columns)))


def bare_part(part: str) -> str:
    """Of a header: without the signs at its ends, but for a bracket that it opened itself."""
    bare = part.strip(BETWEEN)
    return bare + ")" * (bare.count("(") > bare.count(")") and ")" in part[len(bare) :])


def _ways_to_cut(names: dict[int, str]) -> Iterator[dict[int, tuple[str, str]]]:
    """Each header in two: at its nth gap from either end, at a kind of gap, or by its repeats."""
    ways: dict[object, dict[int, tuple[str, str]]] = {}
    seen = Counter[str]()
    for at, name in names.items():
        bare = re.sub(r"[ ._]?\(?\d+\)?$", "", name)
        seen[bare] += 1
        ways.setdefault("repeats", {})[at] = (bare, str(seen[bare]))
        gaps = [gap for gap in _CUTS.finditer(name) if gap.start() > 0 and gap.end() < len(name)]
        for nth, gap in enumerate(gaps):
            pair = bare_part(name[: gap.start()]), bare_part(name[gap.end() :])
            if all(pair) and min(nth, len(gaps) - nth) <= _MOST_CUTS:
                for way in (nth, nth - len(gaps), ("last", gap[0].strip())):
                    ways.setdefault(way, {})[at] = pair
                ways.setdefault(("first", gap[0].strip()), {}).setdefault(at, pair)
        if inner := re.fullmatch(r"(\D+?)[ _]?(\d+)[ _:-]*(\D+)", name):  # Item 1 name
            ways.setdefault("inner", {})[at] = (inner[3].strip(BETWEEN), inner[1] + inner[2])
    yield from {tuple(way.items()): way for way in ways.values() if len(way) > 3}.values()


def _grid(profile: SlotProfile, pairs: dict[int, tuple[str, str]]) -> MeasureGrid | None:
    """Where the first of each pair is the measure, and the second its label."""
    for _ in range(2):
        measures, labels = (Counter(pair[side] for pair in pairs.values()) for side in (0, 1))
        pairs = {at: p for at, p in pairs.items() if measures[p[0]] > 1 and labels[p[1]] > 1}
    measures, labels = (Counter(pair[side] for pair in pairs.values()) for side in (0, 1))
    if min(len(measures), len(labels)) < 2 or len(set(pairs.values())) < len(pairs):
        return None
    if any(map(is_data, measures)) or len(pairs) < 0.7 * len(measures) * len(labels):
        return None
    if any(measure.count("(") != measure.count(")") for measure in measures):
        return None
    are_series = all(map(is_data, labels)) or len({stem_of(label) for label in labels}) == 1
    own = [[at for at, pair in pairs.items() if pair[0] == measure] for measure in measures]
    named = sum(map(names_measure, measures)) / len(measures)
    named -= sum(map(names_measure, labels)) / len(labels) * (not are_series)
    strength = 0.8 + 0.4 * are_series + 0.1 * named + 0.2 * (len(labels) > len(measures))
    strength *= min(1, max(0, len(pairs) / len(profile.own) - 0.2) * 3)
    strength += 0.1 * all(map(period_named, labels))  # Q1 whole, and not its 1
    if any(map(YEAR.search, measures)):
        strength *= 0.7
    if (
        len({stem_of(measure) for measure in measures}) == 1
    ):  # Week 1 and Week 2 seldom are measures
        strength *= 0.5
    if any(" > " in one for one in (*measures, *labels)):  # cut within a level, or one of three
        strength *= 0.9
    strength *= min(1, 1.1 * len(pairs) / (max(pairs) - min(pairs) + 1))
    strength *= sum(evenness_of(profile, columns, 0.4) for columns in own[:8]) / len(own[:8])
    return MeasureGrid(tuple(measures), tuple(pairs), strength)
