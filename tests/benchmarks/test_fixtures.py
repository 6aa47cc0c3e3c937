"""The benchmark's files, made small, hold the tables that their makers say. Nothing is timed."""

import pytest

from tests.benchmarks import fixtures
from tests.benchmarks.measure import WrongResult, check, typed_frames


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
