"""Data in the header: columns that hold one kind of value, or a table on its side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...model.draft import Draft
from ...outline.periods import period_named
from ...words.measures import names_measure
from ...words.periods import MONTHS, WEEKDAYS
from ...words.totals import name_totals
from .profile import LIKELY, SlotProfile, Sort, per_draft, profile_of, sort_of

BETWEEN = " _-–—>/|:.,()[]"  # what stands between the parts of a header

_MADE_UP = re.compile(
    r"(?i:unnamed: ?|column|colonn[ae]|columna|coluna|spalte|field) ?\d+|Column [A-Z]{1,3}"
)
_WORD = re.compile(r"\d+(?:[-/:.]\d+)*|[^\W\d_]+|[^\w\s]")
_PART = re.compile(r"(?:level|line|address|section)[ _]?\d$", re.I)
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
DAY_NAMES = {day[:length] for day in WEEKDAYS[:14] for length in (3, len(day))} | {*WEEKDAYS}
_BAND = re.compile(r"[<>≤≥]?\W?\d+\w?(?: ?(?:[-–]|to) ?\W?\d+\w?|\+)?")
_MOST_MEASURES = 14
_MOST_FIELDS = 100  # rows that would become columns


class ValueRun(NamedTuple):
    """Columns that would be one."""

    columns: tuple[int, ...]
    strength: float  # from 0 to 1, as in all evidence


def header_of(draft: Draft, at: int) -> str:
    """Without the number that makes a repeated name unique; "" where a program made it up."""
    column = draft.columns[at]
    name = column.name or " > ".join(column.path)
    return "" if _MADE_UP.fullmatch(name) else name


def source_headers(draft: Draft) -> dict[int, str]:
    """By position. Levels and lines, as our own actions make them, are no series to undo."""
    own = (
        at for at in profile_of(draft).own if draft.columns[at].header or draft.columns[at].aliases
    )
    return {at: name for at in own if (name := header_of(draft, at)) and not _PART.search(name)}


def is_data(label: str) -> bool:
    """A period, a number or a band such as 18-24, which names no measure."""
    is_figure = sort_of(label) in (Sort.NUMBER, Sort.DATE) or _BAND.fullmatch(label)
    return bool(
        is_figure or period_named(label) or stem_of(label).strip(BETWEEN + "#@") == "" != label
    )


def stem_of(name: str) -> str:
    """With # for each number and @ for each month or day: equal along a series."""
    words = _WORD.findall(name.casefold())
    return "".join(
        "#" if w[0].isdigit() else "@" if w in MONTHS or w in DAY_NAMES else w for w in words
    )


@per_draft
def value_runs(draft: Draft) -> list[ValueRun]:
    """The likeliest first."""
    profile = profile_of(draft)
    if not len(draft.rows):
        return []
    names = source_headers(draft)
    found = [*_series(profile, names), *_alike(profile, names)]
    return sorted(found, key=lambda run: -run.strength)


def _series(profile: SlotProfile, names: dict[int, str]) -> Iterator[ValueRun]:
    """Those that the header shows: 2023, 2024, 2025 or Week 1, Week 2, Week 3."""
    groups: dict[str, list[int]] = {}
    for at, name in names.items():
        stem = "" if is_data(name) else stem_of(name)
        if not stem or "#" in stem or "@" in stem:
            groups.setdefault(stem, []).append(at)
        if YEAR.search(name) and not names_measure(name):
            groups.setdefault("has a year", []).append(at)
    for stem, own in groups.items():
        filled = [at for at in own if profile.filled[:, at].any()]
        if len(filled) < 2 or len({names[at] for at in own}) < 2:
            continue
        is_period = not stem or "@" in stem or all(YEAR.search(names[at]) for at in own)
        are_numbers = all(profile.sort(at) <= Sort.NUMBER for at in own)
        strength = (1.0 if is_period else 0.8) - (len(own) == 2) * (0.2 if are_numbers else 0.6)
        strength *= min(1, 0.3 + 1.4 * len(own) / len(profile.own)) * evenness_of(
            profile, own, 0.25
        )
        if len(own) == 2 and not is_period:
            strength *= 0.5  # Price 1 and Price 2 are as often two things
        if own[-1] - own[0] >= 2 * len(own):  # with other things between them
            strength *= 0.7
        yield ValueRun(tuple(own), strength)


def _alike(profile: SlotProfile, names: dict[int, str]) -> Iterator[ValueRun]:
    """Those that only their values show, or a word that their headers share."""
    own = [at for at in profile.own if at in names and profile.filled[:, at].any()]
    rests = _less_shared_word({at: names[at] for at in own if at != profile.own[0]})
    if rests and max(rests) - min(rests) < 1.5 * len(rests):
        strength = (0.65 + 0.03 * min(len(rests), 8)) * evenness_of(profile, list(rests), 0.35)
        strength *= 1 - 1.5 * _share_named(list(rests.values()))
        yield ValueRun(tuple(rests), strength * _bulk(len(rests), profile, 0.25))
    for sort, group in groupby(own, profile.sort):
        stretch = list(group)
        # Labels stand before or after them, and may well be of the same sort.
        ends = ((first, len(stretch) - less) for first in range(4) for less in range(3))
        parts = (stretch[first:last] for first, last in ends if last - first > 2)
        runs = [
            _unnamed_run(profile, part, names, sort)
            for part in parts
            if len(part) < len(profile.own)
        ]
        labels = {at for at in stretch if names_measure(names[at])}
        if stretch[-1] == own[-1]:
            labels.add(profile.own[0])
        if runs:  # one of them left out would stand as a label, and be summed again and again
            left_out = [len(set(stretch) - labels - set(run.columns)) for run in runs]
            best = max(zip(runs, left_out, strict=True), key=_merit)[0]
            yield best._replace(strength=max(run.strength for run in runs))


def _merit(pair: tuple[ValueRun, int]) -> float:
    run, left_out = pair
    return run.strength + 0.01 * len(run.columns) - 0.08 * left_out


def _unnamed_run(
    profile: SlotProfile, columns: list[int], names: dict[int, str], sort: Sort
) -> ValueRun:
    """Names of measures speak against it, and so does being a small part of a long record."""
    own = [names[at] for at in columns]
    # The more there are, the less alike they need to be.
    evenness = evenness_of(profile, columns, 0.06 + 0.03 * min(len(columns), 7))
    strength = (0.42 + 0.03 * min(len(columns), 8)) * (0.4 + 0.6 * evenness)
    strength *= max(0, 1 - 2.5 * _share_named(own)) * _bulk(len(columns), profile, 0.3)
    if names_measure(own[0]) or names_measure(own[-1]):
        strength *= 0.7
    if columns[0] == profile.own[0]:
        strength *= evenness * (0.95 if sort == Sort.NUMBER and len(columns) > 3 else 0.5)
    if sort != Sort.NUMBER:
        strength *= min(1, 4 * _shared_values(profile, columns))
    return ValueRun(tuple(columns), strength)


def _share_named(names: list[str]) -> float:
    """Of the names, those of measures. A total is of the same kind as its parts."""
    return float(np.mean(np.array(list(map(names_measure, names))) & ~name_totals(names)))


def _bulk(count: int, profile: SlotProfile, least_share: float) -> float:
    return float(np.clip((count / len(profile.own) - least_share) * 4, 0, 1))


def _less_shared_word(names: dict[int, str]) -> dict[int, str]:
    """Those that start or end with the same word, at least three, less the words that all have."""
    groups: dict[tuple[bool, str], dict[int, list[str]]] = {}
    for at, name in names.items():
        if len(words := re.findall(r"[^\W_]+", name.casefold())) > 1:
            for end in ((True, words[0]), (False, words[-1])):
                groups.setdefault(end, {})[at] = words
    if len(most := max(groups.values(), key=len, default={})) < 3:
        return {}
    common = set.intersection(*map(set, most.values()))
    return {at: " ".join(w for w in words if w not in common) for at, words in most.items()}


def evenness_of(profile: SlotProfile, columns: Sequence[int], allowed: float) -> float:
    """1 where they are no more mixed as one column than they are apart."""
    added = profile.mixing_as_one(columns) - profile.mixing(columns)
    return float(np.clip(1.5 - added / allowed * 0.75, 0, 1))


def _shared_values(profile: SlotProfile, columns: Sequence[int]) -> float:
    """The share of cells whose text stands in another of the columns too, in some other row."""
    sets = [set(profile.which[profile.filled[:, at], at].tolist()) for at in columns]
    counts = Counter(code for own in sets for code in own)
    shares = sorted(sum(counts[code] > 1 for code in own) / len(own) for own in sets)
    return shares[len(shares) // 4]


@per_draft
def on_its_side(draft: Draft) -> float:
    """How plainly the rows are the fields: each holds one kind of value, and the columns don't."""
    profile, height = profile_of(draft), len(draft.rows)
    if len(profile.own) < 3 or not 1 < height <= _MOST_FIELDS or profile.own[0]:
        return 0
    first, *values = profile.own
    names = profile.texts(first)
    if len(set(names) - {""}) < 0.85 * height or sum(map(is_data, names)) * 2 >= height:
        return 0
    if (profile.sorts[:, values] > 0).mean() < 0.5:
        return 0
    down, across = profile.mixing(values), profile.mixing_if(lambda slots: slots[:, values].T)
    named = np.mean([names_measure(name) for name in names])
    is_wide = len(values) > 1.5 * height
    # A small cross table reads as well either way round.
    is_cross = any(
        run.strength >= LIKELY and len(run.columns) >= len(values) - 1 for run in value_runs(draft)
    )
    least = LIKELY * (is_cross and height <= 2 * len(values))
    if across > down + 0.02 or (len(values) < 3 and down - across < 0.15):
        return least
    strength = 3.5 * (down - across) + 0.6 * named + 0.15 * is_wide
    strength += 0.25 * np.log10(len(values) / height)
    if all(is_data(header_of(draft, at)) for at in values[:3]) and height > _MOST_MEASURES:
        strength = min(strength, 0.5)  # accounts by period, which are as well unpivoted
    return float(np.clip(strength, least, 1.3))


def header_is_record(draft: Draft) -> bool:
    """A name comes again under itself, or is a label of a form, so the names are a first row."""
    profile = profile_of(draft)
    names = {at: name for at in profile.own if (name := header_of(draft, at))}
    return any(
        name in profile.texts(at) or name.endswith(":") or (len(names) == 1 and ": " in name)
        for at, name in names.items()
    )


def first_row_is_header(draft: Draft) -> bool:
    """There are no names, and the first row is full and unlike those under it."""
    profile = profile_of(draft)
    if len(draft.rows) < 3 or any(header_of(draft, at) for at in profile.own):
        return False
    unlike = [profile.sorts[0, at] not in profile.sorts[1:, at] for at in profile.own]
    is_distinct = len(set(profile.which[0, profile.own].tolist())) == len(profile.own)
    return bool(is_distinct and profile.filled[0, profile.own].all() and np.mean(unlike) > 0.5)
