import os
import re

import pytest

from core import read_tables
from core.actions.pivot_ready import for_a_pivot_table
from core.outline.verdict import Balance
from tests.outline.reports import STYLES, draw

SEEDS = int(os.environ.get("REPORT_SEEDS", "2"))
NOT_A_PARENT = ("Code", "Month", "Value", "Mark")


def details_of(table):
    return [
        (
            tuple(
                re.sub(r"^[\d. ]+", "", label)
                for name, label in row.items()
                if label and name not in NOT_A_PARENT
            ),
            row["Month"],
            row["Value"],
        )
        for row in table.to_arrow().to_pylist()
    ]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("depth", "totals"), STYLES)
def test_the_long_table_holds_each_detail_once_under_its_true_parents(depth, totals, seed):
    report = draw(depth, totals, seed)
    (plain,) = read_tables(report.file)
    table = plain.apply(*for_a_pivot_table(plain.result))
    assert sorted(details_of(table), key=str) == report.details, report.lines
    assert all(one.agrees for one in table.sums)
    is_whole = all(value is not None for *_, value in report.details)
    state = table.check.state
    assert state == (Balance.ADDS_UP if is_whole else Balance.CANT_TELL)
