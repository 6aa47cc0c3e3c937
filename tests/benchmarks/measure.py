"""The measurements. Each runs in a new process, so that none inherits another's memory."""

import gc
import multiprocessing
import pickle
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import pandas as pd
import python_calamine

from core import Settings, read_sheets, read_tables
from core.document import open_document
from core.limits import MEGABYTE
from core.settings import SPECS
from core.writers.remarks import REMARKS

ROUNDS, WIDE_ROWS = 3, 3990
UNMERGE = "unmerge"


class WrongResult(Exception):
    """A time for a wrong result is worth nothing."""


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def file_of(folder, maker, size, suffix):
    path = folder / f"{maker.__name__}_{size}.{suffix}"
    if not path.with_suffix(".answers").exists():
        apart(make_file, maker, path, size)
    return path


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / MEGABYTE


def make_file(maker, path, size):
    path.with_suffix(".answers").write_bytes(pickle.dumps(maker(path, size)))


def answers_to(path):
    return pickle.loads(path.with_suffix(".answers").read_bytes())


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


def checked_peak(path):
    """Megabytes at the peak of one run, whose result is then checked."""
    results = typed_frames(path)
    megabytes = peak_megabytes()
    check(results, answers_to(path))
    return megabytes


def check_written(result, source):
    """Every value of an Excel file, as calamine reads it, less any column added in front."""
    wanted = [
        ["" if v is None else v for v in row] for one in answers_to(source) for row in one.rows
    ]
    book = python_calamine.load_workbook(result)
    sheets = [book.get_sheet_by_name(name) for name in book.sheet_names if name != REMARKS]
    if [row[-len(wanted[0]) :] for sheet in sheets for row in sheet.to_python()[1:]] != wanted:
        raise WrongResult(f"{result} has other values")


def check_unmerged(result, source):
    titles = {" ".join(title.split()) for table in read_tables(source) for title in table.titles}
    for before, after in zip(read_sheets(source), read_sheets(result), strict=True):
        wanted = {
            (row + down, column + across, 1, 1, value)
            for row, column, height, width, value in before.cells()
            for down in range(height)
            for across in range(1 if " ".join(str(value).split()) in titles else width)
        }
        if set(after.cells()) != wanted:
            raise WrongResult(f"{result} has other values")


def read_with(reader, path):
    """`reader` is UNMERGE, or one of pandas' engines."""
    if reader == UNMERGE:
        return typed_frames(path)
    if path.suffix == ".html":
        return pd.read_html(path, flavor=reader)
    if path.suffix == ".csv":
        return pd.read_csv(path, engine=reader)
    return pd.read_excel(path, sheet_name=None, engine=reader)


def in_turns(*jobs):
    """The median seconds of each (reader, path). In turns, a machine's slow spell hits them all."""

    def seconds(job):
        gc.collect()  # so that none pays for the garbage of the one before
        return timed(lambda: read_with(*job))[0]

    rounds = [[seconds(job) for job in jobs] for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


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
    return max(min(moved(name) for _ in range(ROUNDS)) for name in sliders)
