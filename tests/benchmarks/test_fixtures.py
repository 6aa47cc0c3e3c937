"""The benchmark's files, made small, hold the tables that their makers say. Nothing is timed."""

import pytest

from core import read_tables, write_tables
from core.writers.unmerged import unmerge_workbook
from tests.benchmarks import everyday, fixtures
from tests.benchmarks.measure import (
    WrongResult,
    check,
    check_unmerged,
    check_written,
    make_file,
    typed_frames,
)


@pytest.mark.parametrize(
    ("maker", "size"),
    [
        (fixtures.wide_workbook, 120),
        (fixtures.long_page, 45),
        (fixtures.tall_workbook, 50),
        (fixtures.unique_texts, 20),
        (fixtures.many_sheets, 2),
        (fixtures.many_merges, 20),
        (fixtures.many_tables, 5),
        (everyday.small_sheets, 2),
        (everyday.stacked_tables, 3),
        (everyday.ragged_csv, 40),
        (everyday.ruled_pdf, 2),
    ],
)
def test_the_check_passes_the_right_result_and_no_other(tmp_path, monkeypatch, maker, size):
    monkeypatch.setattr(fixtures, "ROWS_BETWEEN_GAPS", 50)
    answers = maker(tmp_path / "file", size)
    results = typed_frames(tmp_path / "file")
    check(results, answers)
    answers[-1].rows[-1][-1] = "another value"
    with pytest.raises(WrongResult, match="other values"):
        check(results, answers)


def test_written_files_are_checked_too(tmp_path):
    source, result = tmp_path / "source.xlsx", tmp_path / "result.xlsx"
    make_file(fixtures.many_merges, source, 20)
    write_tables(read_tables(source), result)
    check_written(result, source)
    result.write_bytes(unmerge_workbook(source))
    check_unmerged(result, source)
    for checker in (check_written, check_unmerged):
        with pytest.raises(WrongResult, match="other values"):
            checker(source, source)
