"""Prints the tables of docs/speed.md: python -m tests.benchmarks [WORDS...]"""

import argparse
import os
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

from . import everyday, fixtures, works
from .page import waits_on_page
from .running import Input, apart, in_turns

WORKBOOK = Input(fixtures.wide_workbook, 3990)
BLOCKS, WEEKS = everyday.stacked_blocks, everyday.dated_sheets
READING = ("", works.frames, works.pandas_frames)

# Each has its input, the kind of file that comes of it, our work and that of pandas.
WORKS = {
    "the large workbook, read": (WORKBOOK, *READING),
    "the large workbook, with its doubts and suggestions": (WORKBOOK, "", works.looked_over),
    "the large workbook, to Excel": (WORKBOOK, "xlsx", works.converted, works.pandas_sheets),
    "the large workbook, as one table to Excel": (WORKBOOK, "xlsx", works.combined),
    "a page with 20,000 x 20 cells, read": (Input(fixtures.long_page, 20_000, "html"), *READING),
    "a page of 300 small tables, read": (Input(fixtures.many_tables, 300, "html"), *READING),
    "400 plain files, into one Excel file":
        (Input(everyday.plain_files, 400, "files"), "xlsx", works.combined, works.pandas_files),
    "400 files with a title and a total, likewise":
        (Input(everyday.report_files, 400, "files"), "xlsx", works.combined, works.pandas_reports),
    **{
        f"{size:,} stacked blocks, into one Excel table":
            (Input(BLOCKS, size), "xlsx", works.combined, works.pandas_blocks)
        for size in (500, 2000)
    },
    "300 sheets with their own dates, combined":
        (Input(WEEKS, 300), "parquet", works.combined, works.pandas_sheets),
    "900 sheets with their own dates, refused": (Input(WEEKS, 900), "parquet", works.refused),
    **{
        f"{size} sheets with their own dates, unpivoted":
            (Input(WEEKS, size), "parquet", works.all_unpivoted, works.pandas_melted)
        for size in (300, 900)
    },
    "a Word table of 20,000 x 4 cells, read":
        (Input(everyday.word_table, 20_000, "docx"), "", works.frames),
    "the same table as HTML, read": (Input(everyday.html_table, 20_000, "html"), *READING),
    "a PDF of 300 pages, read": (Input(everyday.ruled_pdf, 300, "pdf"), "", works.frames),
    "50,000 long comments beside 60 scores, unpivoted":
        (Input(fixtures.commented_scores, 50_000, "csv"), "parquet", works.unpivoted,
         works.pandas_scores),
    "suggestions alone, for 100,000 untidy rows":
        (Input(fixtures.untidy_sales, 100_000, "csv"), "", works.suggested),
    "long texts merged down 600,000 rows":
        (Input(fixtures.merged_terms, 600_000), "parquet", works.converted, works.pandas_terms),
}  # fmt: skip
IN_THE_APP = {
    "the large workbook in the app": WORKBOOK,
    "a small table in the app": Input(BLOCKS, 1),
}


def line(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*names):
    print()
    line(*names)
    line(*["---"] * len(names))


def report(folder, is_wanted):
    heading("work", "Unmerge", "pandas", "times its time", "by the clock", "memory", "of pandas")
    for name in filter(is_wanted, WORKS):
        ours, *others = in_turns(folder, *WORKS[name])
        seconds = ratio = memory = ""
        for theirs in others:
            seconds, ratio = f"{theirs.cpu:.2f} s", f"{ours.cpu / theirs.cpu:.2f}"
            memory = f"{theirs.megabytes:,.0f} MB"
        clock, peak = f"{ours.clock:.2f} s", f"{ours.megabytes:,.0f} MB"
        line(name, f"{ours.cpu:.2f} s", seconds, ratio, clock, peak, memory)
    heading("to the redrawn page", "a slider", "a click")
    for name in filter(is_wanted, IN_THE_APP):
        waits = apart(waits_on_page, IN_THE_APP[name].path(folder))
        line(name, *(f"{seconds:.2f} s" for seconds in waits))


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("words", nargs="*", help="only the rows that have one of these")
    parser.add_argument("--files", type=Path, help="a folder that keeps the files for next time")
    options = parser.parse_args()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, pandas {version('pandas')}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.files or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        report(folder, lambda name: any(word in name for word in options.words or [""]))


if __name__ == "__main__":
    main()
