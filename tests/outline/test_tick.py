"""The tick is about the download: it is there when summing that gives the source's totals."""

import csv
import io
import os
import random
from dataclasses import dataclass

import numpy as np
import pytest

from core import combine_tables, read_tables
from core.actions import (
    FillDown,
    IndentLevels,
    LeaveOutColumns,
    LeaveOutRows,
    LeaveOutTotals,
    ReadAs,
    Rename,
    SetValue,
    Transpose,
    Unpivot,
)
from core.actions.action import Action, Plan
from core.actions.pivot_ready import for_a_pivot_table
from core.model.fate import Fate
from core.writers import download
from tests.layout.drawn import only
from tests.outline.helpers import CROSS, ready
from tests.outline.reports import STYLES, draw

SEEDS = int(os.environ.get("REPORT_SEEDS", "1"))


@dataclass(frozen=True)
class Spoil(Action):
    """What a faulty step might do to one row."""

    name, title, about = "spoil", "Spoil", ""
    how: str
    at: int
    to: int = 0

    def plan(self, draft):
        rows, ids = np.arange(len(draft.ids), dtype=np.int32), draft.ids.copy()
        if self.how == "moved":
            ids[self.at, 0] = ids[self.to, 0]
        rows = {"doubled": np.append(rows, rows[self.at]), "dropped": np.delete(rows, self.at)}.get(
            self.how, rows
        )
        return Plan(ids[rows], draft.columns, self.how, parents=rows, fate=Fate.CHANGED)


def written(table):
    text = download([table], "csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def assert_sums_as_the_source(table, report):
    """Each column that the tick names has all the details of its months, and so has each parent."""
    rows = written(table)
    for name in (table.names[at] for at in table.check.tallies):
        own = [one for one in report.details if name in ("Value", "Sum", one[1])]
        if name != "Total":
            assert sum(float(row[name] or 0) for row in rows) == sum(one[2] or 0 for one in own)


def long_table(depth, totals, seed):
    report = draw(depth, totals, seed)
    (plain,) = read_tables(report.file)
    return report, plain, plain.apply(*for_a_pivot_table(plain.result))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("depth", "totals"), STYLES)
def test_a_spoiled_table_has_no_tick(depth, totals, seed):
    report, _, table = long_table(depth, totals, seed)
    if any(value is None for *_, value in report.details):
        assert table.adds_up is None
        return
    assert table.adds_up, table.check.sentence
    assert_sums_as_the_source(table, report)

    rng, rows = random.Random(f"{depth} {totals} {seed}"), table.rows()
    at = rng.randrange(len(rows))
    spoils = [Spoil("doubled", at), Spoil("dropped", at), SetValue(at, "Value", "1")]
    tops = {path[0] for path, *_ in report.details if len(path) > 1}
    elsewhere = [n for n, row in enumerate(rows) if row[0] in tops - {rows[at][0]}]
    spoils += [Spoil("moved", at, rng.choice(elsewhere))] if elsewhere else []
    for spoil in spoils:
        assert table.apply(spoil).adds_up is False, spoil


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("depth", "totals"), STYLES)
def test_after_any_actions_a_tick_means_that_the_file_sums_as_the_source(depth, totals, seed):
    report, plain, _ = long_table(depth, totals, seed)
    rng = random.Random(f"{seed} {totals} {depth}")
    for _ in range(4):
        table = plain
        for action in (FillDown(), IndentLevels(), LeaveOutTotals(rng.random() < 0.7), Unpivot()):
            row = rng.randrange(table.shape[0])
            others = [
                LeaveOutRows(row),
                Spoil("doubled", row),
                LeaveOutColumns(table.names[0]),
                Rename(table.names[0], "Name"),
                LeaveOutTotals(),
            ]
            table = table.apply(action if rng.random() < 0.75 else rng.choice(others))
            if table.adds_up:
                assert_sums_as_the_source(table, report)


def test_the_sentence_names_each_column_and_its_sum():
    assert only(CROSS, leave_out_totals=True, fill_down=("Region",)).check.sentence == (
        "“Jan” adds up to 108, “Feb” to 150 and “Total” to 258, as the totals say."
    )


def test_a_group_must_add_up_to_its_own_subtotal():
    table = only(CROSS, leave_out_totals=True, unpivot=True)
    assert (table.adds_up, table.check.sentence) == (
        False,
        "Where “Region” is “North”, “Value” adds up to 35, "
        "which is not the total in row 4 “North Total”.",
    )


def test_a_value_under_another_month_has_no_tick():
    assert ready(CROSS).apply(SetValue(0, "Month", "Feb")).adds_up is False


def test_a_month_that_is_left_out_has_no_tick():
    data = "Shop,Jan,Feb,Mar,Total\nQuay,10,25,7,42\nMill,11,21,9,41\nTotal,21,46,16,83\n"
    table = only(data).apply(LeaveOutColumns("Mar"), LeaveOutTotals(True), Unpivot())
    assert table.adds_up is False


def test_a_value_that_no_total_takes_in_has_no_tick():
    table = ready("Item,Cost\nTea,110\nJam,215\nTotal,325\nFloat,40\n")
    assert table.adds_up is None
    assert table.check.sentence.endswith("no total takes in 1 of its values.")


def test_text_has_no_tick():
    assert ready(CROSS).apply(ReadAs("Value", "text")).adds_up is None


def test_a_swapped_table_is_summed_down_its_new_columns():
    data = "Shop,Jan,Feb,Total\nQuay,10,25,35\nMill,11,21,32\nTotal,21,46,67\n"
    assert only(data).apply(LeaveOutTotals(True), Transpose()).check.sentence == (
        "“Quay” adds up to 35 and “Mill” to 32, as the totals say."
    )


def test_charges_and_costs_are_named():
    bill = "Item,Qty,Price,Amount\nCrate,2,15,30\nHinge,2,20,40\n,,VAT 20%,14\n,,Total due,84\n"
    assert ready(bill).check.sentence == (
        "“Amount” adds up to 70: the total in D5, 84, less 14 of tax and other charges."
    )
    assert ready("Item,EUR\nRevenue,12500\nCosts,7300\nProfit,5200\n").check.sentence == (
        "“EUR” adds up to 19,800. Added and subtracted as in the source, "
        "that is “Profit” in B4, 5,200."
    )


def test_combined_tables_are_checked_as_one():
    other = "Region,Product,Jan,Feb,Total\nEast,Figs,5,6,11\n,Nuts,17,8,25\nTotal,,22,14,36\n"
    both = combine_tables([only(CROSS), only(other)])
    assert both.adds_up is False
    table = both.suggestions[0].table
    assert table.check.sentence == "“Value” adds up to 294, the totals of the 2 tables."
    assert table.apply(Rename("Value", "Sold")).adds_up
    assert table.apply(Spoil("doubled", 9)).adds_up is False
    plain = only("Region,Product,Jan,Feb\nWest,Figs,5,6\nNorth,Nuts,1,9\n")
    assert combine_tables([only(CROSS), plain]).suggestions[0].table.adds_up is None


def test_a_merged_value_that_stands_twice_is_told_and_mended():
    rows = "<tr><td>A<td>420<tr><td>B<td rowspan=2>505<tr><td>C<tr><td>Total<td>925"
    table = only(f"<table><tr><th>Team<th>Budget{rows}</table>", leave_out_totals=True)
    (doubt,) = table.doubts
    assert doubt.message == "The merged 505 in B3 now stands twice, but its total counts it once."
    mended = table.taking(doubt.answers[0])
    assert (table.adds_up, mended.adds_up, mended.doubts) == (False, True, [])


def test_a_sum_that_nothing_marks_is_asked_about():
    rows = "Calls,694,531,388\nVisits,12,31,8\nReceived,125,116,131\nSolved,111,102,108\n"
    data = f"Measure,Jan,Feb,Mar\n{rows}Open,14,14,23\n"
    assert only(data).doubts == []
    table = ready(data)
    (doubt,) = table.doubts
    assert doubt.message == (
        "Row 4 “Received” is the sum of rows 5 and 6, but nothing marks it as a total, "
        "so it was kept."
    )
    for answer, rows in zip(doubt.answers, (12, 15), strict=True):
        answered = only(data, *answer.corrections).apply(*table.actions, *answer.actions)
        assert (answered.shape[0], answered.doubts) == (rows, [])


def test_a_number_that_is_kept_as_a_label_does_not_spoil_the_tick():
    data = "Name,Wage,Jan,Feb\nAnn,21,110,215\nBo,17,37,29\nTotal,38,147,244\n"
    assert ready(data).check.sentence == "“Value” adds up to 391, the totals in C4 and D4 together."
