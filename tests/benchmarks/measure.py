"""The measurements. Each runs in a new process, so that none inherits another's memory."""

import pickle
import resource
import sys
import time
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from core import Settings, read_tables
from core.document import open_document
from core.limits import MEGABYTE
from core.settings import SPECS

MOST_RUNS, ENOUGH_SECONDS = 5, 8


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class WrongResult(Exception):
    """A time for a wrong result is worth nothing."""


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def best_time(work, *earlier):
    times = list(earlier)
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        times.append(timed(work)[0])
    return min(times)


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / MEGABYTE


def make_file(maker, path, size):
    path.with_suffix(".answers").write_bytes(pickle.dumps(maker(path, size)))


def typed_frames(path):
    tables = read_tables(path)
    return [(table.header_paths, table.to_pandas()) for table in tables]


def check(results, answers):
    """Every header and every value, as a typed value."""
    if len(results) != len(answers):
        raise WrongResult(f"{len(results)} tables, not {len(answers)}")
    for (paths, frame), answer in zip(results, answers, strict=True):
        if paths != answer.paths:
            raise WrongResult(f"the header is {paths[:5]}, not {answer.paths[:5]}")
        for name, wanted in zip(frame, zip(*answer.rows, strict=True), strict=True):
            column = frame[name].dt.date if frame[name].dtype.kind == "M" else frame[name]
            if tuple(column.astype(object).where(column.notna(), None)) != wanted:
                raise WrongResult(f"the column {name} has other values")


def with_unmerge(path):
    first, results = timed(lambda: typed_frames(path))
    megabytes = peak_megabytes()
    check(results, pickle.loads(path.with_suffix(".answers").read_bytes()))
    del results
    return Cost(best_time(lambda: typed_frames(path), first), megabytes)


def with_pandas(path, engine):
    if path.suffix == ".html":
        return best_time(lambda: pd.read_html(path, flavor=engine))
    return best_time(lambda: pd.read_excel(path, sheet_name=None, engine=engine))


def slowest_slider(path):
    """From a changed setting to the first table's result, for the slider that takes longest."""
    document, usual = open_document(path), Settings()

    def result(settings):
        return document.tables(settings)[0].summary

    def moved(name):
        result(usual)  # or the steps would remember the last run with the moved slider
        settings = replace(usual, **{name: getattr(usual, name) + SPECS[name].range[2]})
        return timed(lambda: result(settings))[0]

    sliders = [name for name, spec in SPECS.items() if spec.range]
    return max(min(moved(name) for _ in range(MOST_RUNS)) for name in sliders)
