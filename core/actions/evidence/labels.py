"""Labels that stand among the values: a form, or a column of names beside their values."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...model.draft import Draft
from ...words.labels import bare_label, label_and_value
from ...words.measures import names_measure
from ..finding import first_own_column
from .headers import header_of, is_data
from .profile import SlotProfile, Sort, per_draft, profile_of
from .rows import Sign


class LabelledValue(NamedTuple):
    row: int
    label: str
    label_at: int
    value_at: int  # the label's too, where one cell says "Town: Leeds"; -1 for a blank
    text: str = ""  # the value, where it shares the label's cell


def own_texts(draft: Draft) -> list[list[str]]:
    """Row by row, with a merged cell in its first slot only."""
    ids = draft.ids[:, first_own_column(draft) :]
    ids = np.where(np.diff(ids, axis=1, prepend=-1) == 0, -1, ids)
    texts: list[list[str]] = (
        np.array(draft.sheet.shown(ids.ravel()), object).reshape(ids.shape).tolist()
    )
    return texts


def labelled_values(rows: list[list[str]]) -> Iterator[LabelledValue]:
    """Of a form, in reading order: each label with the value after it. A stray value has none."""
    for row, texts in enumerate(rows):
        cells = [(at, text) for at, text in enumerate(texts) if text]
        has_colons = any(text != bare_label(text) for _, text in cells)
        while cells:
            at, text = cells.pop(0)
            is_alone = len(texts) == 1 or not cells or label_and_value(cells[0][1])
            if is_alone and (pair := label_and_value(text)) and pair[1]:
                yield LabelledValue(row, pair[0], at, at, pair[1])
            elif text == bare_label(text) and (has_colons or at == len(texts) - 1):
                yield LabelledValue(row, "", -1, at)
            elif cells and cells[0][1] == bare_label(cells[0][1]):
                yield LabelledValue(row, bare_label(text), at, cells.pop(0)[0])
            else:
                yield LabelledValue(row, bare_label(text), at, -1)


@per_draft
def form_strength(draft: Draft) -> float:
    """How plainly the cells are labels, each followed by its value."""
    profile = profile_of(draft)
    if not 0 < len(profile.own) <= 8 or len(draft.rows) < 2:
        return 0
    rows = own_texts(draft)
    pairs = list(labelled_values(rows))
    counts = Counter(one.label for one in pairs if one.label and not is_data(one.label))
    if len(counts) < 2 or counts.total() < 0.9 * len(pairs):
        return 0
    with_colon = np.mean([one.label != rows[one.row][one.label_at] for one in pairs])
    if with_colon > 0.8:
        return counts.total() / len(pairs)
    names, *values = (at for at in profile.own if profile.filled[:, at].any())
    if len(values) != 1:
        return 0
    unlike = _told_by_names(profile, names, values[0])
    is_headless = not header_of(draft, names)
    return _cycling(profile, names) * min(1, unlike + 0.7 * is_headless)


@per_draft
def names_and_values(draft: Draft) -> Sign | None:
    """A column of names that come round for each record, before the column of their values."""
    profile, found = profile_of(draft), []
    for at in profile.own[:-1] if 2 < len(profile.own) <= 12 else ():
        if profile.sort(at) == Sort.TEXT and profile.filled[:, at].all():
            keys = np.delete(profile.which, [at, at + 1], axis=1).tolist()
            records = len(set(map(tuple, keys)))
            if 1 < records <= 0.67 * len(keys):
                fit = min(1, 1.3 * len(keys) / (records * profile.variety(at)))
                found.append(Sign(at, fit * _told_by_names(profile, at, at + 1)))
    best = max(found, key=lambda sign: sign.strength, default=None)
    return best if best and best.strength > 0.3 else None


def _cycling(profile: SlotProfile, at: int) -> float:
    """The share of labels that are followed by the one that usually follows them."""
    codes = profile.which[:, at].tolist()
    if not 2 <= len(set(codes)) <= 0.6 * len(codes):
        return 0
    steps = Counter(pairwise(codes))
    usual: dict[int, int] = {}
    for (code, following), count in steps.items():
        usual[code] = max(usual.get(code, 0), count * (code != following))
    return float(np.clip(sum(usual.values()) / steps.total() * 2.5 - 1.1, 0, 1))


def _told_by_names(profile: SlotProfile, names: int, values: int) -> float:
    """How far the names say what kind of value stands beside them."""
    codes = profile.which[:, names]
    if not 1 < len(distinct := np.unique(codes)) <= 60:
        return 0
    apart = profile.mixing_if(lambda slots: slots[:, [values]] * (codes[:, None] == distinct))
    measures = np.mean([names_measure(profile.distinct[code]) for code in distinct])
    return float(min(1, 3 * max(0, profile.mixing([values]) - apart - 0.05) + 0.8 * measures))
