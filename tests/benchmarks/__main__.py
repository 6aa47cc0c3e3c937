"""Prints the tables of docs/speed.md: python -m tests.benchmarks [PART...]"""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from . import fixtures, waits
from .measure import UNMERGE, WIDE_ROWS, apart, checked_peak, file_of, in_turns, slowest_slider
from .page import slider_to_page
from .report import MOST_GROWTH, against, heading, judged, line, within

PAGE_ROWS = 20_000
SHAPES = (
    ("200,000 rows of 3 columns", fixtures.tall_workbook, 200_000),
    ("400,000 texts, no two alike", fixtures.unique_texts, 20_000),
    ("50 sheets of 8,000 cells", fixtures.many_sheets, 50),
    ("50,000 merges", fixtures.many_merges, 50_000),
)


def pandas(options):
    workbook = file_of(options.files, fixtures.wide_workbook, WIDE_ROWS, "xlsx")
    page = file_of(options.files, fixtures.long_page, PAGE_ROWS, "html")
    megabytes, _ = apart(checked_peak, workbook), apart(checked_peak, page)
    for engine, least in (("openpyxl", 12), ("calamine", 2)):
        ours, theirs = apart(in_turns, (UNMERGE, workbook), (engine, workbook))
        against(f"the workbook, against `read_excel` with {engine}", ours, theirs, least)
    ours, theirs = apart(in_turns, (UNMERGE, page), ("lxml", page))
    against("the page, against `read_html`", ours, theirs, 2)
    within("peak memory on the workbook", megabytes, 300, "MB")


def tenfold(options):
    usual, long = (
        file_of(options.files, fixtures.wide_workbook, n * WIDE_ROWS, "xlsx") for n in (1, 10)
    )
    small, large = apart(in_turns, (UNMERGE, usual), (UNMERGE, long))
    growth = large / small
    measured = f"{large:.2f} s: {growth:.1f}x the time"
    line("ten times the rows", measured, judged(f"{MOST_GROWTH}x", growth <= MOST_GROWTH))
    within("peak memory on ten times the rows", apart(checked_peak, long), 1200, "MB")


def slider(options):
    workbook = file_of(options.files, fixtures.wide_workbook, WIDE_ROWS, "xlsx")
    within("the slowest slider, in `core`", 1000 * apart(slowest_slider, workbook), 150, "ms")
    name, seconds = "a slider, to the redrawn page", apart(slider_to_page, workbook)
    if seconds is None:
        line(name, "not measured: `chromium` is not on the PATH", "")
    else:
        within(name, 1000 * seconds, 1000, "ms")


def shapes(options):
    for name, maker, size in SHAPES:
        tenth, whole = (file_of(options.files, maker, one, "xlsx") for one in (size // 10, size))
        apart(checked_peak, whole)
        readers = (UNMERGE, "openpyxl", "calamine")
        small, *times = apart(in_turns, (UNMERGE, tenth), *((one, whole) for one in readers))
        growth, shown = times[0] / small, [f"{seconds:.2f} s" for seconds in times]
        verdict = judged(f"{MOST_GROWTH}x", growth <= MOST_GROWTH)
        line(name, *shown, f"{growth:.1f}x", verdict)


GOALS = ("work", "measured", "goal")
SHAPE_NAMES = ("shape", "Unmerge", "pandas", "pandas, calamine", "growth from a tenth", "goal")
TABLES = {
    "waits": (GOALS, waits.PARTS),
    "reading": (GOALS, (pandas, tenfold, slider)),
    "shapes": (SHAPE_NAMES, (shapes,)),
}
PARTS = [part.__name__ for _, parts in TABLES.values() for part in parts]


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    names = dict.fromkeys([*TABLES, *PARTS])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(names)}; by default, waits")
    parser.add_argument("--files", type=Path, help="a folder that keeps the files for next time")
    parser.add_argument("--against", type=Path, help="a checkout of an earlier release to compare")
    options = parser.parse_args()
    chosen = set(options.parts or ["waits"])
    if unknown := chosen - names.keys():
        parser.error(f"there is no part called {min(unknown)}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        options.files = (options.files or Path(scratch)).resolve()
        options.files.mkdir(parents=True, exist_ok=True)
        for table, (columns, parts) in TABLES.items():
            if wanted := [part for part in parts if chosen & {table, part.__name__}]:
                heading(*columns)
                for part in wanted:
                    part(options)


if __name__ == "__main__":
    main()
