"""Prints the tables of docs/speed.md: python -m tests.benchmarks [PART...]"""

import argparse
import multiprocessing
import os
import platform
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import fixtures
from .measure import UNMERGE, checked_peak, in_turns, make_file, slowest_slider
from .page import slider_to_page

WIDE_ROWS, PAGE_ROWS = 3990, 20_000
MOST_GROWTH = 13  # times the time, for ten times the size
SHAPES = (
    ("200,000 rows of 3 columns", fixtures.tall_workbook, 200_000, "xlsx"),
    ("400,000 texts, no two alike", fixtures.unique_texts, 20_000, "xlsx"),
    ("50 sheets of 8,000 cells", fixtures.many_sheets, 50, "xlsx"),
    ("50,000 merges", fixtures.many_merges, 50_000, "xlsx"),
    ("a page of 1,000 small tables", fixtures.many_tables, 1000, "html"),
)


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def file_of(folder, maker, size, suffix):
    path = folder / f"{maker.__name__}_{size}.{suffix}"
    if not path.with_suffix(".answers").exists():
        apart(make_file, maker, path, size)
    return path


def line(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*names):
    print()
    line(*names)
    line(*["---"] * len(names))


def judged(goal, met):
    return f"{goal}: {'met' if met else 'MISSED'}"


def against(name, ours, theirs, least):
    ratio = theirs / ours
    measured = f"{ours:.2f} s against {theirs:.2f} s: {ratio:.1f}x as fast"
    line(name, measured, judged(f"{least}x", ratio >= least))


def within(name, value, most, unit):
    line(name, f"{value:,.0f} {unit}", judged(f"{most:,} {unit}", value <= most))


def pandas(folder):
    workbook = file_of(folder, fixtures.wide_workbook, WIDE_ROWS, "xlsx")
    page = file_of(folder, fixtures.long_page, PAGE_ROWS, "html")
    megabytes, _ = apart(checked_peak, workbook), apart(checked_peak, page)
    for engine, least in (("openpyxl", 12), ("calamine", 2)):
        ours, theirs = apart(in_turns, (UNMERGE, workbook), (engine, workbook))
        against(f"the workbook, against `read_excel` with {engine}", ours, theirs, least)
    ours, theirs = apart(in_turns, (UNMERGE, page), ("lxml", page))
    against("the page, against `read_html`", ours, theirs, 2)
    within("peak memory on the workbook", megabytes, 300, "MB")


def tenfold(folder):
    usual, long = (file_of(folder, fixtures.wide_workbook, n * WIDE_ROWS, "xlsx") for n in (1, 10))
    small, large = apart(in_turns, (UNMERGE, usual), (UNMERGE, long))
    growth = large / small
    measured = f"{large:.2f} s: {growth:.1f}x the time"
    line("ten times the rows", measured, judged(f"{MOST_GROWTH}x", growth <= MOST_GROWTH))
    within("peak memory on ten times the rows", apart(checked_peak, long), 1200, "MB")


def slider(folder):
    workbook = file_of(folder, fixtures.wide_workbook, WIDE_ROWS, "xlsx")
    within("the slowest slider, in `core`", 1000 * apart(slowest_slider, workbook), 150, "ms")
    name, seconds = "a slider, to the redrawn page", apart(slider_to_page, workbook)
    if seconds is None:
        line(name, "not measured: `chromium` is not on the PATH", "")
    else:
        within(name, 1000 * seconds, 1000, "ms")


def shapes(folder):
    heading("shape", "Unmerge", "pandas", "pandas, calamine", "growth from a tenth", "goal")
    for name, maker, size, suffix in SHAPES:
        tenth, whole = (file_of(folder, maker, one, suffix) for one in (size // 10, size))
        apart(checked_peak, whole)
        readers = (UNMERGE, "openpyxl", "calamine") if suffix == "xlsx" else (UNMERGE, "lxml")
        small, *times = apart(in_turns, (UNMERGE, tenth), *((one, whole) for one in readers))
        growth, shown = times[0] / small, [f"{seconds:.2f} s" for seconds in times]
        verdict = judged(f"{MOST_GROWTH}x", growth <= MOST_GROWTH)
        line(name, *[*shown, ""][:3], f"{growth:.1f}x", verdict)


PARTS = {part.__name__: part for part in (pandas, tenfold, slider, shapes)}


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--files", type=Path, help="a folder that keeps the files for next time")
    options = parser.parse_args()
    chosen = set(options.parts or PARTS)
    if unknown := chosen - PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}")
    if chosen != {"shapes"}:
        heading("work", "measured", "goal")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.files or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, part in PARTS.items():
            if name in chosen:
                part(folder)


if __name__ == "__main__":
    main()
