import io

import pytest
import xlsxwriter

from core import Settings, UnreadableInput
from core.document import open_document
from core.model.corrections import Decision
from core.model.fate import Fate
from core.model.places import Box
from core.recipe import fit_recipe, load_recipe, save_recipe
from core.steps.repairs import repair_at
from core.views.changes import changes

STAFF = "Name,Town,Pay\nAnn Lee,Leds,10\nBo Kim Park,York,\nCy,Leds,3O\nDi Ray,Hull,40\n"


def stage(table):
    return next(one for one in table.stages if one.step.key == "repairs")


def repaired(data, *clicks, settings=Settings()):  # noqa: B008
    """Each click is an action, a cell, and what is typed."""
    document, made = open_document(data.encode() if isinstance(data, str) else data), ()
    for action, cell, *typed in clicks:
        after = stage(document.tables(settings, made)[0]).after
        made += (repair_at(after, action, *Box.parse(cell)[:2], *typed),)
    return document.tables(settings, made)[0]


def again(table, old, new):
    recipe = load_recipe(save_recipe(open_document(old.encode()), Settings(), table.corrections))
    document = open_document(new.encode())
    fit = fit_recipe(recipe, document)
    return fit.attach(document.tables(recipe.settings, fit.corrections))[0]


def column(table, name):
    return table.to_arrow()[name].to_pylist()


def test_a_changed_value_makes_numbers_and_shows_in_the_ledger_and_views():
    table = repaired(STAFF, (Decision.SET_VALUE, "C4", "30"), (Decision.SET_VALUE, "C3", "20"))
    assert column(table, "Pay") == [10, 20, 30, 40]
    assert table.original.shown(table.ledger.cells_of(Fate.CHANGED)) == ["3O"]
    before, after = changes(stage(table).before, stage(table).after)
    assert (before.nonzero()[0].tolist(), after.nonzero()[0].tolist()) == ([2], [1, 2])
    assert str(table.corrections[0]) == "Cell C4 is changed from “3O” to “30”"


def test_repairs_build_on_one_another():
    clicks = [(Decision.SET_VALUE, "B3", "Leds"), (Decision.REPLACE, "B2", "Leeds")]
    table = repaired(STAFF, *clicks, (Decision.SET_VALUE, "B4", ""))
    assert column(table, "Town") == ["Leeds", "Leeds", None, "Hull"]
    assert column(again(table, STAFF, STAFF), "Town") == column(table, "Town")


def test_a_number_typed_in_a_workbook_keeps_the_cell_format():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Item", "Pen", "Ink"])
        sheet.write(0, 1, "Share")
        sheet.write_column(1, 1, [0.25, 0.5], book.add_format({"num_format": "0%"}))
    table = repaired(file.getvalue(), (Decision.SET_VALUE, "B2", "7%"))
    assert (column(table, "Share"), table.typed[1].number_format) == ([0.07, 0.5], "0%")


def test_a_split_and_its_new_columns_go_into_recipes():
    table = repaired(
        STAFF, (Decision.SPLIT_COLUMN, "A2", " "), (Decision.REPLACE, "A2", "Li", "Name 2")
    )
    assert table.names[:4] == ["Name", "Name 2", "Name 3", "Town"]
    assert [row[:3] for row in table.rows()[:3]] == [
        *(["Ann", "Li", None], ["Bo", "Kim", "Park"], ["Cy", None, None])
    ]
    june = again(table, STAFF, "Town,Name,Pay\nEly,Ed Lee,5\n")
    assert (june.rows(), june.doubts) == ([["Ely", "Ed", "Li", "5"]], [])


def test_rows_like_one_go_whatever_their_numbers_but_only_if_they_are_odd():
    text = "Code,Item,Units\n" + "".join(
        f"SKU-{n},Pen,{n}\nSKU-{n}0,Ink,{n}\nSKU-{n}1,Cap,{n}\n,Carried to sheet {n},9\n"
        for n in (1, 2)
    )
    assert repaired(text, (Decision.LEAVE_OUT_LIKE, "A2")).shape[0] == 7
    table = repaired(text, (Decision.LEAVE_OUT_LIKE, "B5"))
    assert column(table, "Item") == ["Pen", "Ink", "Cap"] * 2
    assert table.ledger.counts()[Fate.LEFT_OUT] == 4
    assert repaired(text, (Decision.LEAVE_OUT_LIKE, "A5")).shape[0] == 6


def test_continuation_lines_join_and_two_numbers_never_become_one():
    text = "Day,Text,Paid,Ref\n1,Rent for,,12\n,the shop,,150\n,in May,90,\n2,Tea,3,7\n3,Jam,4,8\n"
    table = repaired(text, (Decision.JOIN_ABOVE, "B3"), (Decision.JOIN_ABOVE, "B4"))
    assert table.rows()[0] == ["1", "Rent for the shop in May", "90", "12; 150"]
    assert table.shape[0] == 3
    assert "Not done" in str(repaired(text, (Decision.JOIN_ABOVE, "B2")).doubts[0])


def test_a_value_mended_at_the_source_is_not_written_over():
    table = repaired(STAFF, (Decision.SET_VALUE, "C4", "30"))
    june = again(table, STAFF, STAFF.replace("3O", "35"))
    assert column(june, "Pay")[2] == 35
    assert "was not made" in str(june.doubts[0])
    june = again(
        repaired(STAFF, (Decision.SET_VALUE, "C2", "11")), STAFF, STAFF.replace("10", "12")
    )
    assert (june.rows()[0][2], "says something else by now" in str(june.doubts[0])) == ("12", True)


def test_a_cell_of_stacked_blocks_and_a_section_label():
    blocks = "Item,Units,Item,Units\nPen,1,Cap,\nInk,2,Pad,4\n"
    assert column(repaired(blocks, (Decision.SET_VALUE, "D2", "3")), "Units") == [1, 2, 3, 4]
    sections = "Item,Units,Price\nTols,,\nPen,1,2\nInk,2,3\nFood,,\nTea,3,4\nJam,4,5\n"
    for action in (Decision.SET_VALUE, Decision.REPLACE):
        labels = [row[0] for row in repaired(sections, (action, "A2", "Tools")).rows()]
        assert labels == ["Tools", "Tools", "Food", "Food"]


def test_a_header_is_no_value():
    with pytest.raises(UnreadableInput, match="not among the table's values"):
        repaired(STAFF, (Decision.SET_VALUE, "A1", "Who"))
