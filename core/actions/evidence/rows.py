"""Rows that are no records: a record over several rows, a heading, a label that is typed once."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.draft import Draft
from ...model.sheet import Flags
from ...words.notes import NOTE_LABEL
from ..finding import first_own_column
from .profile import SlotProfile, Sort, per_draft, profile_of

_MOST_LINES = 12  # of a record that only its regularity shows
_DITTO = {'"', "''", "”", "„", "〃", "同上", "ditto"}


class Sign(NamedTuple):
    at: int  # a column, or a number of rows
    strength: float


def group_starts(draft: Draft) -> Flags:
    """The first row of each section, and of each table of a combined one."""
    starts: Flags = np.arange(len(draft.rows)) == 0
    front = draft.ids[:, : first_own_column(draft)]
    starts[1:] |= (front[1:] != front[:-1]).any(axis=1)
    if draft.origins is not None:
        starts[1:] |= np.diff(draft.origins[:, 0]) != 0
    return starts


def block_starts(draft: Draft) -> Flags:
    """Those, and each row that follows a blank one: in the table, or only in its source."""
    own = draft.ids[:, first_own_column(draft) :]
    filled = draft.sheet.kinds(own) > 0
    lines = np.where(filled, draft.sheet.row[own], -1).max(axis=1, initial=-1)
    after_gap: Flags = np.diff(lines, prepend=-1) > 1
    return group_starts(draft) | after_gap


@per_draft
def record_lengths(draft: Draft) -> list[Sign]:
    """Every so many rows are one record; 0 stands for blocks between blank rows."""
    profile, height = profile_of(draft), len(draft.rows)
    own, found = list(profile.own), []
    if height < 4 or len(own) > 20 or profile.filled[:, own].mean() < 0.55:
        return []
    sizes = np.diff(np.flatnonzero(block_starts(draft)), append=height)
    if len(sizes) > 1 and 1 < np.median(sizes) <= 2 * _MOST_LINES and len(own) == 1:
        found.append(Sign(0, 0.7 if sizes.max() - sizes.min() <= 2 else 0.2))
    before, best = profile.mixing(own), Sign(0, 0.0)
    levels = max(len(draft.columns[at].path) for at in own)
    for lines in range(2, min(_MOST_LINES, height // 2) + 1):
        records, rest = divmod(height, lines)
        if rest and height < 50:
            continue
        after = profile.mixing_if(partial(_folded, own, lines))
        strength = min(0.9, 4 * (before - after)) * (after < 0.5 * before)
        # Any few rows look alike, and the more columns, the more ways to.
        strength *= 1 if lines == levels or records >= (3 if len(own) == 1 else 1 + lines) else 0.3
        if lines == levels and records > 2:  # as printed under a header of as many lines
            filled = _folded(own, lines, profile.filled)
            first, second = filled[0, : len(own)], filled[0, len(own) : 2 * len(own)]
            takes_turns = (first & ~second).any() and (second & ~first).any()
            strength = 0.9 if takes_turns and (filled == filled[0]).all() else strength
        if strength > 1.15 * best.strength + 0.02:
            best = Sign(lines, strength)
    return [*found, best] if best.strength > 0.3 else found


def _folded(columns: list[int], lines: int, slots: NDArray[Any]) -> NDArray[Any]:
    records = len(slots) // lines
    return slots[: records * lines, columns].reshape(records, -1)


@per_draft
def heading_rows(draft: Draft) -> Flags:
    """Rows with one label in the first column, over rows that are fuller."""
    profile, height = profile_of(draft), len(draft.rows)
    lone, sorts = lone_labels(draft), profile.sorts[:, profile.own[:1]].ravel()
    # A date or a year heads rows too, unless the column is one of such.
    lone &= (sorts == Sort.TEXT) | ~np.isin(sorts, sorts[~lone])
    heads = lone & ~np.append(lone[1:], True)
    least = 1 if heads[:1].any() else 2 if heads[:2].any() else 3
    is_regular = heads.sum() >= least and heads.sum() >= 0.6 * lone.sum()
    return heads if is_regular and lone.sum() <= 0.4 * height else np.zeros(height, bool)


def lone_labels(draft: Draft) -> Flags:
    """The rows whose only cell is in the first of the table's own columns."""
    own = draft.ids[:, first_own_column(draft) :]
    filled = draft.filled[:, first_own_column(draft) :]
    if own.shape[1] < 2:
        return np.zeros(len(own), bool)
    lone: Flags = filled[:, 0] & ~(filled & (own != own[:, :1])).any(axis=1)
    return lone


@per_draft
def wrapped_rows(draft: Draft) -> Sign | None:
    """A column that is blank only in rows that hold nothing but the rest of the texts above."""
    profile, height = profile_of(draft), len(draft.rows)
    filled, sorts = profile.filled[:, profile.own], profile.sorts[:, profile.own]
    figures = [n for n, at in enumerate(profile.own) if Sort.EMPTY < profile.sort(at) < Sort.TEXT]
    if height < 4 or not figures:
        return None
    key = max(figures, key=lambda n: filled[:, n].sum())
    rest = ~filled[:, key]
    if rest[0] or rest.sum() < 2 or filled[rest][:, figures].any() or heading_rows(draft).any():
        return None
    is_thin = filled[rest].sum(axis=1).max() <= max(1, filled[~rest].sum(axis=1).mean() / 3)
    goes_on = filled[:-1][rest[1:]] >= filled[1:][rest[1:]]
    are_words = (
        (sorts[rest][filled[rest]] == Sort.TEXT).mean() > 0.7 if filled[rest].any() else False
    )
    return Sign(profile.own[key], 0.45) if is_thin and goes_on.all() and are_words else None


@per_draft
def typed_once(draft: Draft) -> list[int]:
    """The leading columns in which a blank means “same as above”."""
    profile, found = profile_of(draft), list[int]()
    if len(draft.rows) < 3:
        return []
    outer = group_starts(draft)
    for at in profile.own[: min(len(profile.own) - 1, 5)]:
        dittos = np.array([text.casefold() in _DITTO for text in profile.texts(at)])
        has = profile.filled[:, at] & ~dittos
        if not profile.filled[:, at].any():
            continue
        right = profile.filled[:, at + 1 :]
        again = has[1:] & has[:-1] & (profile.which[1:, at] == profile.which[:-1, at])
        is_label = profile.sort(at) != Sort.NUMBER or _are_keys(profile, at)
        goes_on = (~has).mean() >= (0.08 if at == profile.own[0] else 0.15) and right[~has][
            :, :3
        ].any(axis=1).mean() > 0.9
        leads = has[outer].mean() > 0.9 and (again & ~outer[1:]).sum() <= 0.15 * has.sum()
        if dittos.any() or (goes_on and leads and is_label and _is_first_gap(profile, at, found)):
            found.append(at)
            outer = outer | has
    return found


def _are_keys(profile: SlotProfile, at: int) -> bool:
    """Whole numbers that mostly go one way, as years and ranks do, and no amounts."""
    texts = [text.removesuffix(".0") for text in profile.texts(at) if text]
    if not all(map(str.isdecimal, texts)):
        return False
    rises = np.diff([float(text) for text in texts]) > 0
    return len(texts) < 2 or not 0.25 < rises.mean() < 0.7


def _is_first_gap(profile: SlotProfile, at: int, found: list[int]) -> bool:
    """After a column that names each row, a blank is only a blank. A running number is none."""
    before = (n for n in profile.own if n < at and n not in found and profile.filled[:, n].any())
    height = len(profile.filled)
    return not any(
        profile.variety(n) > 0.5 * height and not (n == profile.own[0] and _are_keys(profile, n))
        for n in before
    ) and (at == profile.own[0] or bool(found) or profile.filled[:, at + 1].mean() > 0.9)


@per_draft
def named_below(draft: Draft) -> list[int]:
    """Columns whose label stands in the last row of its block."""
    profile, found = profile_of(draft), []
    for at in profile.own[:5] if len(profile.own) > 1 else ():
        has = profile.filled[:, at]
        if len(has) < 4 or has[0] or not has[-1] or not 1 < has.sum() <= 0.5 * len(has):
            continue
        is_spaced = not (has[1:] & has[:-1]).any() and not NOTE_LABEL.match(draft.names[at])
        if (
            is_spaced
            and profile.sort(at) == Sort.TEXT
            and (at == profile.own[0] or closing_column(draft, at) is not None)
        ):
            found.append(at)
    return found


def closing_column(draft: Draft, labels: int) -> int | None:
    """One that is blank in just the rows of those labels, where these are no records themselves."""
    filled = draft.filled
    opposite = np.flatnonzero((filled != filled[:, [labels]]).all(axis=0))
    return int(opposite[0]) if len(opposite) * 2 >= filled.shape[1] - 2 and len(opposite) else None


@per_draft
def stray_values(draft: Draft) -> list[int]:
    """Columns of dates, or the one of numbers, in which a few cells hold words."""
    profile, found = profile_of(draft), []
    figures = [at for at in profile.own if profile.sort(at) in (Sort.NUMBER, Sort.DATE)]
    for at in figures:
        words = profile.sorts[:, at] == Sort.TEXT
        if not 0 < words.mean() <= 0.35 or profile.filled[:, at].mean() < 0.9:
            continue
        has_digits = np.mean(
            [any(map(str.isdigit, text)) for text in np.array(profile.texts(at))[words]]
        )
        others = profile.sorts[words][:, [n for n in figures if n != at]]
        is_bare = bool(others.size) and not np.isin(others, (Sort.NUMBER, Sort.DATE)).any()
        is_value = not draft.columns[at].sources and at == figures[-1] and not has_digits
        is_dated = at == profile.own[0] and profile.sort(at) == Sort.DATE and not has_digits
        if is_bare or is_value or is_dated:
            found.append(at)
    return found


@per_draft
def has_copies(draft: Draft) -> bool:
    """Whole rows stand twice, although a column otherwise tells each row from all others."""
    profile = profile_of(draft)
    rows = {tuple(row) for row in profile.which.tolist()}
    if len(rows) == len(draft.rows) or len(rows) < 3 or len(profile.own) < 2:
        return False
    keys = (at for at in profile.own[:2] if profile.filled[:, at].all())
    return any(profile.variety(at) == len(rows) for at in keys)
