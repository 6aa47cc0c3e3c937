import json

import pytest

from core import Settings, read_tables
from core.actions import (
    LeaveOutColumns,
    ReadAs,
    Rename,
    SetValue,
)
from core.document import open_document
from core.job import Job, JobFile, following, job_recipe
from core.model.corrections import Anchor, Correction, Decision
from core.recipe import fit_recipe, load_recipe, save_recipe
from core.recipe.area import Area
from tests.recipe.replaying import at_row, in_range, labels, replay, said, workbook

MAY = "Name,Boss,Hours\nAnn,Kim,10\nKim,Lee,20\nBo,Ann,30\n"


def test_corrections_follow_columns_that_moved():
    june = ",Hours worked in June,,\n,,,\n,Hours,NAME,Boss\n,5,Cy,Lee\n,11,Bo,Ann\n,21,Ann,Kim\n"
    fixes = [
        LeaveOutColumns("Boss"),
        Rename("Hours", "Time"),
        ReadAs("Time", "text"),
    ]
    (table,) = replay(MAY, fixes, june)
    assert table.to_arrow().to_pydict() == {"Time": ["5", "11", "21"], "NAME": ["Cy", "Bo", "Ann"]}
    assert not said(table)


@pytest.mark.parametrize(
    "june",
    [
        "Name,Boss,Hours\nAnn,Kim,10\nCy,Lee,20\nBo,Ann,30\n",
        "Name,Boss,Hours\nKim,Lee,20\nKim,Lee,20\nBo,Ann,30\n",
    ],
    ids=["gone", "twice"],
)
def test_a_row_that_is_not_sure_is_named_and_left_alone(june):
    (table,) = replay(MAY, [at_row(Decision.LEAVE_OUT_ROW, 3)], june)
    assert table.shape[0] == 3
    assert "“leave out row” was not made" in said(table)


def test_missing_and_new_columns_are_named():
    june = "Name,Team,Hours\nAnn,Red,10\nBo,Blue,5\n"
    (table,) = replay(MAY, [LeaveOutColumns("Boss")], june)
    assert table.names == ["Name", "Team", "Hours"]
    missing, new, unmade = table.recipe_doubts
    assert "expects the column “Boss”" in missing.message
    assert "has the column “Team”" in new.message
    assert new.place.left == 1
    assert "“leave out columns” was not made" in unmade.message


def test_columns_with_one_header_are_told_apart_only_while_their_count_holds():
    old = "Name,Score,Score\nAnn,1,2\nBo,3,4\n"
    fixes = [Rename("Score (2)", "Retake")]
    assert replay(old, fixes, old)[0].names == ["Name", "Score", "Retake"]
    assert "Retake" not in replay(old, fixes, "Name,Score,Score,Score\nAnn,1,2,3\n")[0].names


def test_a_duplicate_that_was_mended_at_the_source_is_not_removed_twice():
    old, new = "Item,Units\nPen,1\nPen,1\nInk,2\n", "Item,Units\nPen,1\nInk,2\n"
    assert labels(replay(old, [at_row(Decision.LEAVE_OUT_ROW, 3)], new)[0]) == ["Pen", "Ink"]


def test_a_header_is_found_again_with_one_more_column():
    old = "Name,Boss,Hours\nfirst,last,weekly\nAnn,Kim,ten\nBo,Lee,six\n"
    new = "Staff list,,,\n,,,\nName,Boss,Hours,Pay\nfirst,last,weekly,net\nCy,Kim,two,low\n"
    (table,) = replay(old, [at_row(Decision.HEADER_ENDS, 2)], new)
    assert table.header_rows == [3, 4]


def test_a_table_without_a_header():
    fixes = [at_row(Decision.NO_HEADER, 1), Rename("Column B", "Town")]
    (table,) = replay("Ann,Leeds\nBo,York\n", fixes, "Cy,Bath\nDi,Hull\nEd,Ely\n")
    assert (table.names[1], table.shape) == ("Town", (3, 2))


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("x,,,\nx,,,\nx,Item,Units,\nx,Pen,1,\nx,Cap,5,\nx,Ink,2,\nx,Checked,9,\n", "B3:C6"),
        ("x,Item,Units,Price\nx,Pen,1,4\nx,Checked,9,\n", "B1:D2"),
    ],
    ids=["moved and longer", "wider"],
)
def test_a_range_moves_and_grows(new, expected):
    old = "x,Item,Units\nx,Pen,1\nx,Ink,2\nx,Checked,3\n"
    assert expected in [table.range for table in replay(old, [in_range("B1:C3")], new)]


def test_a_range_over_one_of_two_twin_blocks():
    old = "Item,Units,Item,Units\nPen,1,Cap,3\nInk,2,Pad,4\n"
    tables = replay(old, [in_range("C1:D3")], old + "Nib,5,Tag,6\n")
    assert "C1:D4" in [table.range for table in tables]


def test_a_range_to_the_end_stays_so():
    old = "Item,Units,Doubt\nPen,1,a\nInk,2,b\n"
    assert replay(old, [in_range("A1:B3")], old + "Cap,3,c\n")[0].range == "A1:B4"


def test_a_range_that_lost_its_end_is_not_guessed():
    old = "Item,Units\nPen,1\nInk,2\nChecked,3\n"
    tables = replay(old, [in_range("A1:B3")], "Item,Units\nPen,1\nInk,2\nCap,3\n")
    assert tables[0].range == "A1:B4"
    assert "“table range” was not made" in said(tables[0])


def test_a_split_follows_its_row():
    old = "Item,Kind\nPen,tool\nInk,fluid\nTown,Land\nLeeds,England\n"
    tables = replay(old, [at_row(Decision.SPLIT, 4)], old.replace("Ink", "Cap,part\nInk"))
    assert [table.range for table in tables] == ["A1:B4", "A5:B6"]


def test_a_join_follows_its_table():
    old = "Item,Units\nPen,1\nInk,2\n" + ",\n" * 6 + "Item,Units\nCap,3\nPad,4\n"
    (table,) = replay(old, [at_row(Decision.JOIN_BELOW, 2)], old.replace("Pen", "Nib"))
    assert labels(table) == ["Nib", "Ink", "Cap", "Pad"]


def test_twin_sheets_keep_their_own_corrections():
    fixes = [at_row(Decision.LEAVE_OUT_ROW, 2, sheet=1)]
    south, north = replay(workbook(North=MAY, South=MAY), fixes, workbook(South=MAY, North=MAY))
    assert (labels(south), labels(north)) == (["Kim", "Bo"], ["Ann", "Kim", "Bo"])
    (north,) = replay(workbook(North=MAY, South=MAY), fixes, workbook(North=MAY))
    assert north.shape[0] == 3
    assert "“South”, so it skipped 1 change" in said(north)


def test_a_renamed_sheet_is_known_by_its_header():
    fixes = [at_row(Decision.LEAVE_OUT_ROW, 2)]
    (table,) = replay(workbook(May=MAY), fixes, workbook(June=MAY))
    assert (labels(table), said(table)) == (["Kim", "Bo"], "")


def test_another_kind_of_file_is_left_alone():
    (table,) = replay(MAY, [at_row(Decision.LEAVE_OUT_ROW, 2)], "Pet,Age\nAnn,3\nRex,4\n")
    assert labels(table) == ["Ann", "Rex"]
    assert "finds no table" in said(table)


def test_a_column_that_a_step_added():
    wide = "Name,Jan,Feb\nAnn,1,2\nBo,3,4\n"
    fixes = [Rename("Value", "Hours")]
    assert replay(wide, fixes, wide, unpivot=True)[0].names == ["Name", "Month", "Hours"]


def test_a_twin_column_is_not_taken_for_another_when_columns_change_places():
    old = "Town,Men,Share,Women,Share\nAyr,1,20,4,80\nEly,3,75,1,25\n"
    new = "Town,Women,Share,Men,Share\nAyr,4,80,1,20\nEly,1,25,3,75\n"
    (table,) = replay(old, [Rename("Share", "Share of men")], new)
    assert "Share of men" not in table.names
    assert "“rename” was not made" in said(table)


def test_a_range_is_not_narrowed_by_columns_that_changed_places():
    old = "Name,Boss,Hours,Doubt\nAnn,Kim,10,new\nBo,Ann,30,away\n"
    new = "Name,Hours,Boss,Doubt\nAnn,10,Kim,new\nBo,30,Ann,away\n"
    (table,) = replay(old, [in_range("A1:C3")], new)
    assert "Boss" in table.names
    assert "“table range” was not made" in said(table)


def test_label_columns_are_known_by_their_headers():
    old, new = "Shop,Code,Web,Post\nQuay,10,1,2\n", "Shop,Web,Post,Code\nQuay,1,2,10\n"
    (table,) = replay(old, [], new, unpivot=True, unpivot_keep=2)
    assert table.rows() == [["Quay", "10", "Web", "1"], ["Quay", "10", "Post", "2"]]
    (table,) = replay(old, [], "Code,Shop,Web,Post\n10,Quay,1,2\n", transpose=True)
    assert "There stood the column “Shop”, but here it is the column “Code”" in said(table)


@pytest.mark.parametrize("action", [one for one in Decision if one.anchor is not Anchor.RANGE])
def test_every_correction_comes_back_from_a_recipe(action):
    document = open_document(MAY.encode())
    row = 2 if action.anchor is Anchor.ROW or action == Decision.SPLIT else 0
    column = 0 if action.anchor in (Anchor.ROW, Anchor.HEADING, Anchor.TABLE) else 1
    made = (Correction(action, 0, row, column),)
    recipe = load_recipe(save_recipe(document, Settings(), made))
    assert fit_recipe(recipe, document).corrections == made


def test_a_table_is_laid_out_once_however_many_rows_are_corrected(monkeypatch):
    built, build = [], Area.__init__
    monkeypatch.setattr(Area, "__init__", lambda *given: built.append(build(*given)))
    text = "Order,Shop\n" + "".join(f"{5000 + n},Quay\n" for n in range(100))
    fixes = [at_row(Decision.LEAVE_OUT_ROW, row) for row in range(2, 60)]
    assert (replay(text, fixes, text)[0].shape[0], len(built)) == (42, 2)


@pytest.mark.parametrize(
    "columns",
    [["Staff > Name", "Staff > Boss", "May > Hours"], ["", "", ""], ["Name", "Boss", "Hourˢ"]],
    ids=["a title taken for a level", "no header found", "a raised letter"],
)
def test_a_recipe_outlasts_a_better_reading_of_the_header(columns):
    nth = columns.count(columns[2])
    rename = {"action": "rename", "column": columns[2], "nth": nth, "text": "Time"}
    recipe = {"unmerge_recipe": 1, "tables": [{"columns": columns, "corrections": [rename]}]}
    (table,) = read_tables(MAY.encode(), recipe=json.dumps(recipe).encode())
    assert (table.names, said(table)) == (["Name", "Boss", "Time"], "")


def test_no_value_is_changed_in_a_row_that_may_be_another():
    text = "Order,Customer,Amount\n{},Acme,50\n1002,Bo,7\n"
    (table,) = replay(text.format(1001), [SetValue(0, "Amount", "55")], text.format(1005))
    assert table.rows()[0][2] == "50"
    assert table.taking(table.doubts[0].answers[0]).rows()[0][2] == "55"


@pytest.mark.parametrize(
    ("changes", "settings", "then", "now"),
    [
        ([ReadAs("Seen", "date, day first")], {}, "03/04/2024|05/06/2024", "03/04/2024|02/13/2024"),
        ([ReadAs("Seen", "number with decimal comma")], {}, "2.500|3.125", "2.500|1.5"),
        ([ReadAs("Seen", "number")], {"decimal_mark": "point"}, "2,500|3,125", "2,500|1,5"),
        ([], {"date_order": "month first"}, "03/04/2024|05/06/2024", "03/04/2024|13/02/2024"),
        ([], {"decimal_mark": "comma"}, "2.500|3.125", "2.500|12.75"),
    ],
)
def test_values_that_contradict_a_saved_reading(changes, settings, then, now):
    old, new = ("Name;Seen\nAnn;{}\nBo;{}\n".format(*one.split("|")) for one in (then, now))
    assert not replay(old, changes, old, **settings)[0].doubts
    (table,) = replay(old, changes, new, **settings)
    (doubt,) = table.doubts
    assert f"“{now.split('|')[1]}” in B3 is written the other way" in str(doubt)
    turned = table.taking(doubt.answers[0])
    assert not turned.doubts
    assert turned.typed[1].type != "text"


def test_a_missing_file_is_not_laid_at_anothers_door():
    def job(*names):
        texts = (MAY.replace("10", str(at)).encode() for at, _ in enumerate(names))
        files = map(JobFile.open, texts, [Settings()] * 2, names)
        return Job(one_table=True).adding(*files)

    old = job("may.csv", "june.csv").correcting(1, at_row(Decision.LEAVE_OUT_ROW, 2))
    new = following(job("july.csv", "august.csv"), load_recipe(job_recipe(old)))
    assert str(new.combined.doubts[0]).startswith("The recipe has changes for “june.csv” alone")


def test_new_months_are_no_news_to_a_long_table():
    assert not said(
        replay("Shop,Jan,Feb\nQuay,1,2\n", [], "Shop,Apr,May\nQuay,3,4\n", unpivot=True)[0]
    )
