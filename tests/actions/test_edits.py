import io

import numpy as np
import xlsxwriter

from core import Settings, read_tables
from core.actions import (
    FilterRows,
    JoinAbove,
    LeaveOutRows,
    Rename,
    Replace,
    SetValue,
    SplitColumn,
)
from core.job import Job, JobFile, job_recipe
from core.model.fate import Fate
from core.views.changes import changes
from tests.layout.drawn import only

STAFF = "Name,Town,Pay\nAnn Lee,Leds,10\nBo Kim Park,York,\nCy,Leds,3O\nDi Ray,Hull,40\n"


def repaired(data, *actions):
    return only(data).apply(*actions)


def again(table, old, new):
    job = Job().adding(JobFile.open(old.encode(), Settings()))
    recipe = job_recipe(job.with_actions(job.tables[0], table.actions))
    return read_tables(new.encode(), recipe=recipe.encode())[0]


def like(text, row, at):
    table = only(text)
    return table.apply(next(FilterRows.menu(table.untyped, row, at)).action)


def column(table, name):
    return table.to_arrow()[name].to_pylist()


def test_a_changed_value_makes_numbers_and_shows_in_the_ledger_and_views():
    table = repaired(STAFF, SetValue(2, "Pay", "30"), SetValue(1, "Pay", "20"))
    assert column(table, "Pay") == [10, 20, 30, 40]
    assert table.original.shown(table.ledger.cells_of(Fate.CHANGED)) == ["3O"]
    before, after = changes(table.made_out[-1].after, table.untyped)
    assert (before.nonzero()[0].tolist(), after.nonzero()[0].tolist()) == ([2], [1, 2])
    assert "changed “3O” to “30” in one cell" in table.summary


def test_repairs_build_on_one_another():
    clicks = [SetValue(1, "Town", "Leds"), Replace("Town", "Leds", "Leeds")]
    table = repaired(STAFF, *clicks, SetValue(2, "Town", ""))
    assert column(table, "Town") == ["Leeds", "Leeds", None, "Hull"]
    assert column(again(table, STAFF, STAFF), "Town") == column(table, "Town")


def test_a_number_typed_in_a_workbook_keeps_the_cell_format():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Item", "Pen", "Ink"])
        sheet.write(0, 1, "Share")
        sheet.write_column(1, 1, [0.25, 0.5], book.add_format({"num_format": "0%"}))
    table = repaired(file.getvalue(), SetValue(0, "Share", "7%"))
    assert (column(table, "Share"), table.typed[1].number_format) == ([0.07, 0.5], "0%")


def test_a_split_and_its_new_columns_go_into_recipes():
    table = repaired(STAFF, SplitColumn("Name"), Replace("Name 2", "Lee", "Li"))
    assert table.names[:4] == ["Name", "Name 2", "Name 3", "Town"]
    assert [row[:3] for row in table.rows()[:3]] == [
        *(["Ann", "Li", None], ["Bo", "Kim", "Park"], ["Cy", None, None])
    ]
    june = again(table, STAFF, "Town,Name,Pay\nEly,Ed Lee,5\n")
    assert (june.rows(), june.doubts) == ([["Ely", "Ed", "Li", None, "5"]], [])


def test_a_split_gives_the_next_file_the_same_columns_and_names_a_longer_text():
    may = "Name,Pay\nAnn Lee,10\nBo Kim,20\n"
    table = repaired(may, SplitColumn("Name"), Rename("Name 2", "Surname"))
    june = again(table, may, may.replace("Ann", "Mary Jo"))
    assert june.names == ["Name", "Surname", "Pay"]
    assert "more parts in “Mary Jo Lee”" in str(june.doubts[0])


def test_rows_like_one_go_whatever_their_numbers_but_only_if_they_are_odd():
    text = "Code,Item,Units\n" + "".join(
        f"SKU-{n},Pen,{n}\nSKU-{n}0,Ink,{n}\nSKU-{n}1,Cap,{n}\n,Carried to sheet {n},9\n"
        for n in (1, 2)
    )
    assert like(text, 0, 0).shape[0] == 7
    table = like(text, 3, 1)
    assert column(table, "Item") == ["Pen", "Ink", "Cap"] * 2
    assert table.ledger.counts()[Fate.LEFT_OUT] == 4
    assert like(text, 3, 0).shape[0] == 6


def test_continuation_lines_join_and_two_numbers_never_become_one():
    text = "Day,Text,Paid,Ref\n1,Rent for,,12\n,the shop,,150\n,in May,90,\n2,Tea,3,7\n3,Jam,4,8\n"
    table = repaired(text, JoinAbove(1), JoinAbove(1))
    assert table.rows()[0] == ["1", "Rent for the shop in May", "90", "12; 150"]
    assert table.shape[0] == 3
    assert "no row above" in str(repaired(text, JoinAbove(0)).doubts[0])


def test_a_value_mended_at_the_source_is_not_written_over():
    table = repaired(STAFF, SetValue(2, "Pay", "30"))
    june = again(table, STAFF, STAFF.replace("3O", "35"))
    assert column(june, "Pay")[2] == 35
    assert "was not done" in str(june.doubts[0])
    june = again(repaired(STAFF, SetValue(0, "Pay", "11")), STAFF, STAFF.replace("10", "12"))
    assert (june.rows()[0][2], "is only like it" in str(june.doubts[0])) == ("12", True)


def test_a_row_that_is_left_out_takes_its_joined_line_along():
    table = repaired("Item,Qty\nPen,1\nInk,2\nblue,\nCap,3\nPad,4\n", JoinAbove(2), LeaveOutRows(1))
    assert (column(table, "Item"), table.doubts) == (["Pen", "Cap", "Pad"], [])


def test_changed_values_share_one_sheet_and_branches_stay_apart():
    first = repaired(STAFF, SetValue(0, "Town", "Leeds"))
    one, other = (first.apply(SetValue(1, "Town", town)) for town in ("Bath", "Ely"))
    towns = [table.to_arrow()["Town"].to_pylist()[:2] for table in (one, other, first)]
    assert towns == [["Leeds", "Bath"], ["Leeds", "Ely"], ["Leeds", "York"]]
    assert np.shares_memory(first.untyped.sheet.number, one.untyped.sheet.number)
