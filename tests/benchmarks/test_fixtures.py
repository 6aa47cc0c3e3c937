"""Each row of the benchmark, made small, runs and passes its check. Nothing is timed."""

import sys

import pytest

from tests.benchmarks import fixtures, works
from tests.benchmarks.__main__ import WORKS
from tests.benchmarks.checks import WrongResult, check_frames, check_written

ROWS = {(row[0].maker, row[2]): row for row in WORKS.values() if row[2] is not works.refused}


@pytest.mark.filterwarnings("ignore:The default load_merged_cells", "ignore:The DataFrame has")
@pytest.mark.parametrize("row", ROWS.values(), ids=lambda row: row[0].maker.__name__)
def test_the_check_passes_the_right_result_and_no_other(tmp_path, monkeypatch, row):
    from core.cli import main

    monkeypatch.setattr("core.cli.main", lambda: main(sys.argv[1:]))  # or it shuts pandas out
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(fixtures, "ROWS_BETWEEN_GAPS", 50)
    given, result, ours, *theirs = row
    source, target = tmp_path / f"file.{given.suffix}", tmp_path / f"result.{result}"
    answers = given.maker(source, 120 if given.size > 2000 else 3)
    for work in (*theirs, ours):
        work(source, target)
    check, checked = (check_written, target) if result else (check_frames, source)
    check(checked, answers)
    answers[-1].rows[-1][-1] = -1
    with pytest.raises(WrongResult, match="other values"):
        check(checked, answers)
