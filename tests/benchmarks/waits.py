"""What people wait for, each run in a new process. A part takes the command's options."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from . import everyday, fixtures
from .measure import (
    ROUNDS,
    UNMERGE,
    WIDE_ROWS,
    WrongResult,
    apart,
    check_unmerged,
    check_written,
    checked_peak,
    file_of,
    in_turns,
)
from .report import MOST_GROWTH, against, at_most, line, within

ROOT = Path(__file__).parents[2]
PDF_PAGES = 50
TIMED = """
import json, resource, sys, time
from pathlib import Path
source, target = map(Path, sys.argv[1:])
{before}
start = time.{clock}()
{work}
seconds, peak = time.{clock}() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)]))
"""
COMMAND = """
from core.cli import main
sys.argv = [str(one) for one in ["unmerge", {}, "-o", target]]
assert not main()
"""
CONVERT, FILL = COMMAND.format('"convert", source'), COMMAND.format('"fill", source')
COMBINE = COMMAND.format('"convert", *sorted(source.iterdir()), "--combine"')
PANDAS_CONVERT = """
import pandas as pd
with pd.ExcelWriter(target, engine="xlsxwriter") as book:
    for name, frame in pd.read_excel(source, sheet_name=None, engine="calamine").items():
        frame.to_excel(book, sheet_name=name, index=False)
"""
PANDAS_COMBINE = """
import pandas as pd
frames = [pd.read_excel(path, engine="calamine") for path in sorted(source.iterdir())]
pd.concat(frames).to_excel(target, engine="xlsxwriter", index=False)
"""
IMPORTS = "import pandas as pd, core.library, openpyxl, python_calamine"
FRAMES = "frames = [table.to_pandas() for table in core.read_tables(source)]"
RECIPE = """
from core.document import open_document
from core.model.corrections import Decision, Correction
from core.recipe import save_recipe
rows = range(7, 20_000, 20_000 // {0})
corrections = tuple(Correction(Decision.LEAVE_OUT_ROW, 0, row, 0) for row in rows)
recipe = save_recipe(open_document(source), core.Settings(), corrections).encode()
(table,) = core.read_tables(source, recipe=recipe)
assert table.shape[0] == 20_000 - {0}
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


def result_in(options):
    return options.files / "result.xlsx"


def run(options, work, source, before="", checkout=ROOT, clock="process_time", rounds=ROUNDS):
    """The run of median time. What is done `before` is not timed."""
    script = TIMED.format(before=before, work=work, clock=clock)
    command = [sys.executable, "-c", script, str(source), str(result_in(options))]
    # As in an install, each module is compiled once and not in every run.
    settings = {
        "PYTHONPYCACHEPREFIX": str(options.files / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    runs = []
    for _ in range(rounds):
        done = subprocess.run(
            command, cwd=checkout, env=os.environ | settings, capture_output=True, text=True
        )
        if done.returncode:
            raise WrongResult(done.stderr)
        runs.append(Run(*json.loads(done.stdout.splitlines()[-1])))
    return sorted(runs)[rounds // 2]


def converted(options, work, source):
    ours = run(options, work, source)
    apart(check_written, result_in(options), source)
    return ours


def wide(options):
    return file_of(options.files, fixtures.wide_workbook, WIDE_ROWS, "xlsx")


def excel(options):
    workbook = wide(options)
    ours = converted(options, CONVERT, workbook)
    theirs = run(options, PANDAS_CONVERT, workbook, rounds=1)
    against("the workbook to an Excel file, against pandas", ours.seconds, theirs.seconds, 4)
    as_csv = run(
        options, COMMAND.format('"convert", source, "--table", 1, "--to", "csv"'), workbook
    )
    growth = (ours.megabytes - as_csv.megabytes) * 1e6 / (2 * WIDE_ROWS * fixtures.WIDE_COLUMNS)
    within("its memory beyond one table as CSV", growth, 100, "bytes a cell")


def fill(options):
    workbook = wide(options)
    download, ours = run(options, CONVERT, workbook), run(options, FILL, workbook)
    apart(check_unmerged, result_in(options), workbook)
    against("the workbook unmerged, against its Excel file", ours.seconds, download.seconds, 1)
    within("its peak memory, against the Excel file's", ours.megabytes, download.megabytes, "MB")


def first(options):
    def seconds(work, rounds=ROUNDS):
        return run(
            options, work, wide(options), IMPORTS, clock="perf_counter", rounds=rounds
        ).seconds

    apart(checked_peak, wide(options))
    ours = seconds(FRAMES)
    for engine, least, rounds in (("openpyxl", 12, 1), ("calamine", 2, ROUNDS)):
        theirs = seconds(f"pd.read_excel(source, sheet_name=None, engine={engine!r})", rounds)
        against(f"the workbook, first call in a process, against {engine}", ours, theirs, least)


def tables(options):
    page = file_of(options.files, fixtures.many_tables, 300, "html")
    apart(checked_peak, page)
    ours, theirs = apart(in_turns, (UNMERGE, page), ("lxml", page))
    at_most("a page of 300 small tables, against `read_html`", ours, theirs, 2)


def many(options, name, maker, size, work=CONVERT, in_pandas=PANDAS_CONVERT):
    source = file_of(options.files, maker, size, "files" if work == COMBINE else "xlsx")
    ours = converted(options, work, source).seconds
    against(f"{name}, against pandas", ours, run(options, in_pandas, source).seconds)
    if options.against:
        run(options, "import core.cli", source, checkout=options.against, rounds=1)
        earlier = run(options, work, source, checkout=options.against, rounds=1)
        against("the same, against the earlier release", ours, earlier.seconds, 3)


def sheets(options):
    many(options, "300 small sheets to an Excel file", everyday.small_sheets, 300)


def stacked(options):
    many(options, "500 stacked tables to an Excel file", everyday.stacked_tables, 500)


def combine(options):
    name = "200 files combined into an Excel file"
    many(options, name, everyday.many_files, 200, COMBINE, PANDAS_COMBINE)


def ragged(options):
    uneven = file_of(options.files, everyday.ragged_csv, 20_000, "csv")
    even = file_of(options.files, everyday.regular_csv, 20_000, "csv")
    apart(checked_peak, uneven)
    ours, regular, theirs = apart(in_turns, (UNMERGE, uneven), (UNMERGE, even), ("c", uneven))
    at_most("a CSV of 20,000 ragged rows, against a regular one", ours, regular, 3)
    line("the same with `read_csv`", f"{theirs:.2f} s", "")


def corrections(options):
    source = file_of(options.files, everyday.regular_csv, 20_000, "csv")
    few, more = (run(options, RECIPE.format(n), source, IMPORTS).seconds for n in (100, 1000))
    at_most("a recipe of 1,000 corrections, against one of 100", more, few, MOST_GROWTH)


def pdf(options):
    source = file_of(options.files, everyday.ruled_pdf, PDF_PAGES, "pdf")
    apart(checked_peak, source)
    seconds = run(options, FRAMES, source, IMPORTS).seconds / PDF_PAGES
    line(f"a PDF of {PDF_PAGES} ruled pages", f"{seconds:.3f} s a page", "")


PARTS = (excel, fill, first, tables, sheets, stacked, combine, ragged, corrections, pdf)
