"""What a table says of its own sums."""

import io

import numpy as np
import openpyxl
import pytest

from core.actions import FillDown, LeaveOutTotals
from core.actions.pivot_ready import for_a_pivot_table
from core.model.corrections import Decision
from core.outline.pointing import is_total_column, is_total_row, totals_among
from core.outline.verdict import Balance
from tests.layout.drawn import at_row, only, workbook
from tests.outline.helpers import CROSS, ready


def test_sums_name_source_cells_in_rows_and_columns():
    sums = {(one.cell, one.parts) for one in ready(CROSS).sums}
    assert {("C4", ("C2", "C3")), ("C8", ("C4", "C7")), ("E2", ("C2", "D2"))} <= sums


def test_a_total_that_disagrees_is_doubted_once_with_both_figures():
    table = only(CROSS.replace(",21,46,", ",21,460,"))
    (doubt,) = table.doubts
    assert doubt.message == "The total in D4 is 460, but its parts (D2 to D3) add up to 46."
    assert (str(doubt.place), table.check.state) == ("D4:D4", Balance.DISAGREES)


def test_a_lone_column_is_doubted_only_when_its_total_comes_near():
    data = "Item,Cost\nRent,1200\nFood,450\nCar,310\nTotal,{}\n"
    assert [one.agrees for one in only(data.format(2060)).sums] == [False]
    far = ready(data.format(8270))
    assert (far.doubts, far.check.state) == ([], Balance.CANT_TELL)
    assert "8,270" in far.check.sentence


@pytest.mark.parametrize("total", ["295.60", "934.60"])
def test_a_total_that_is_stale_or_mistyped_is_doubted(total):
    data = f"Item,Cost\nPaper,20.10\nInk,35.50\nDesk,240\nChair,99\nTotal,{total}\n"
    (doubt,) = only(data).doubts
    assert doubt.message.endswith(f"is {total[:-1]}, but its parts (B2 to B5) add up to 394.6.")


def test_prices_withheld_parts_and_summaries_are_no_disagreement():
    rows = "Quay,10,2.5,30\nMill,25,3.5,[c]\nFord,7,4,12\nMax,25,4,30\nTotal,42,3.3,55\n"
    table = only(f"Shop,Units,Price,Staff\n{rows}")
    assert [(one.cell, one.agrees) for one in table.sums] == [("B6", True)]


def test_the_verdict_follows_the_settings():
    assert only(CROSS).check.state == Balance.TOTALS_INSIDE
    assert only(CROSS, unpivot=True).check.state == Balance.TOTALS_INSIDE
    assert ready(CROSS).check.sentence == "“Value” adds up to 258, the total in E8."


def test_the_verdict_owns_up_to_rows_left_out():
    verdict = ready(CROSS, at_row(Decision.LEAVE_OUT_ROW, 3)).check
    assert verdict.state == Balance.DIFFERS
    assert verdict.sentence == (
        "“Value” adds up to 226, and the total in E8 is 258: 2 values are left out or changed."
    )


def test_two_breakdowns_of_one_total_count_twice():
    rows = (
        "*Total|2210|2305\n*Sex\nMen|1080|1131\nWomen|1130|1174\n*Age\nYoung|410|402\nOld|1800|1903"
    )
    verdict = ready(workbook(f"*Group|*2020|*2021\n{rows}")).check
    assert (verdict.state, "more than one way" in verdict.sentence) == (Balance.TOTALS_INSIDE, True)


def test_a_plain_list_has_nothing_to_say_and_needs_nothing():
    table = only("Team,Won,Lost,Share\nA,1,2,33%\nB,2,1,67%\nC,3,3,50%\n")
    assert (table.check.state, table.adds_up) == (Balance.NO_TOTALS, None)
    assert not list(for_a_pivot_table(table.result))


def test_ready_for_a_pivot_table_asks_for_what_is_missing():
    table = only(CROSS, unpivot=True)
    assert list(for_a_pivot_table(table.result)) == [FillDown(), LeaveOutTotals()]
    done = table.apply(*for_a_pivot_table(table.result))
    assert sorted(done.rows()) == sorted(ready(CROSS).rows())
    done = ready(CROSS)
    assert not list(for_a_pivot_table(done.result))


def test_pointing_at_a_total_gives_its_parts():
    result = only(CROSS).result
    found = totals_among(result, np.asarray(result.ids[:3, 2]))
    assert {cell: one.parts.tolist() for cell, one in found.items()} == {
        result.ids[2, 2]: result.ids[:2, 2].tolist()
    }
    assert [row for row in range(8) if is_total_row(result, row)] == [3, 6, 7]
    assert [is_total_column(result, one) for one in result.columns] == [False] * 4 + [True]


def test_the_outline_is_not_worked_out_for_a_download(monkeypatch):
    monkeypatch.setattr("core.outline.detect._outline", lambda *_: 1 / 0)
    assert only(CROSS).to_arrow().shape == (7, 5)


def test_no_figure_of_a_hidden_row_is_quoted():
    book = openpyxl.Workbook()
    rows = [
        ("Tea", 131, 247),
        ("Own", 7777, 1111),
        ("Jam", 219, 353),
        ("Oat", 412, 166),
        ("Rye", 515, 208),
    ]
    book.active.append(["Item", "Jan", "Feb", "Total"])
    for name, one, two in rows:
        book.active.append([name, one, two, one + two + 900 * (name == "Own")])
    book.active.row_dimensions[3].hidden = True
    book.save(file := io.BytesIO())
    table = only(file.getvalue())
    assert ([one.cell for one in table.sums], table.doubts) == (["D2", "D4", "D5", "D6"], [])
    assert "8,888" in str(only(file.getvalue(), keep_hidden=True).doubts[0])
