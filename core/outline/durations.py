"""Hours and minutes, which are amounts where the table adds them up, and else times of day."""

import numpy as np

from ..model.outline import AllRows
from ..model.sheet import Flags, Ints, Kind, Sheet
from ..values.durations import clock_seconds
from ..values.shapes import short_texts
from ..words.totals import says_of
from .figures import Lines, Numbers

_STORED = (Kind.TIME, Kind.DURATION)


def minutes_in(sheet: Sheet, ids: Ints) -> Numbers:
    """NaN for any other cell."""
    kinds = sheet.kinds(ids)
    minutes = np.where(np.isin(kinds, _STORED), np.rint(sheet.number[ids]) / 60, np.nan)
    at, texts = short_texts(sheet, ids.ravel())
    minutes.flat[at] = clock_seconds(texts) / 60
    return minutes


def timed_columns(body: AllRows, rows: Lines) -> Flags:
    """Those that a total row has a time in, or that a total column adds up. Going by these rows."""
    timed = np.zeros(body.ids.shape[1], bool)
    ends = body.ids[[0, -1]]
    shown = [body.sheet.shown(ids) for ids in ends]
    if not any(":" in text for texts in shown for text in texts):
        return timed
    for ids, texts in zip(ends, shown, strict=True):
        if any(map(says_of, texts)):
            timed |= ~np.isnan(minutes_in(body.sheet, ids))
    if totals := [at for at, path in enumerate(body.paths) if any(map(says_of, path))]:
        minutes = minutes_in(body.sheet, body.ids[rows])
        times = ~np.isnan(minutes).all(axis=0)
        parts = np.nansum(np.delete(minutes, totals, axis=1), axis=1, keepdims=True)
        if np.isclose(minutes[:, totals], parts).any(axis=1).mean() >= 0.5:
            timed |= times
    return timed


def as_hours(minutes: float) -> str:
    hours, seconds = divmod(round(abs(minutes) * 60), 3600)
    return f"{'-' if minutes < 0 else ''}{hours}:{seconds // 60:02}:{seconds % 60:02}".removesuffix(
        ":00"
    )
