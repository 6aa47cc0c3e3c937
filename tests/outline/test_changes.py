"""One change leaves the others as they were."""

from core.actions import LeaveOutColumns, Rename, Unpivot
from core.document import open_document
from core.model.corrections import Correction, Decision
from core.recipe import fit_recipe, load_recipe, save_recipe
from core.settings import Settings
from tests.layout.drawn import at_row, column_of, only, workbook
from tests.outline.helpers import CROSS, ready, records

LOANS = "Branch,Title,Loans\nCentral,Emma,4\n,Dune,7\nHarbour,Ivanhoe,2\n,Kim,5\n,Beloved,1\n"


def at_column(action, column):
    return Correction(action, 0, 0, column)


def test_a_row_left_out_still_gives_its_label():
    table = only(LOANS, at_row(Decision.LEAVE_OUT_ROW, 4), fill_down=("Branch",))
    assert column_of(table) == ["Central", "Central", "Harbour", "Harbour"]


def test_a_filled_column_stays_filled_under_any_name():
    renames = [Rename("Branch", name) for name in ("Site", "Place")]
    for name in ("Branch", "Place"):
        assert all(column_of(only(LOANS, *renames, fill_down=(name,))))


def test_totals_stay_totals_without_a_part():
    assert sum(row[-1] for row in records(ready(CROSS, at_row(Decision.LEAVE_OUT_ROW, 3)))) == 226
    without_january = ready(CROSS, LeaveOutColumns("Jan"))
    assert sum(row[-1] for row in records(without_january)) == 150


def test_a_renamed_total_column_is_still_one():
    assert len(records(ready(CROSS, Rename("Total", "Mar")))) == 8


def test_children_keep_a_parent_that_is_left_out():
    book = workbook("*Place|*People\nEurope|30\n>France|20\n>Spain|10\nAsia|50")
    table = only(book, at_row(Decision.LEAVE_OUT_ROW, 2), indent_levels=True)
    assert records(table) == [("Europe", "France", 20), ("Europe", "Spain", 10), ("Asia", None, 50)]


def test_an_answered_doubt_holds_after_unpivot():
    data = "Item,Jan,Feb\nA,1.234,2.345\nB,2.500,3.100\n"
    answer = only(data).doubts[0].answers[1].actions
    assert [row[-1] for row in records(only(data, *answer, unpivot=True))] == [
        1234,
        2345,
        2500,
        3100,
    ]


def test_unpivot_knows_its_columns_by_identity():
    data = "Shop,Aisle,Online,Store\nA,10,1,2\nB,20,3,4\n"
    assert records(only(data, Unpivot(label_columns="Aisle")))[0] == ("A", 10, "Online", 1)
    assert only(data, Unpivot(value_columns="Aisle", keep=2)).shape == (6, 3)
    without_shop = only(data, LeaveOutColumns("Shop"), unpivot=True)
    assert without_shop.shape == (6, 2)


def test_a_recipe_carries_what_is_a_total():
    data = "Shop,Cash,Card,Both\nQuay,1,2,9\nMill,3,4,9\nRest,9,9,9\n"
    said = (at_row(Decision.TOTAL_ROW, 4), at_column(Decision.TOTAL_COLUMN, 3))
    settings = Settings(leave_out_totals=True)
    recipe = load_recipe(save_recipe(open_document(data.encode()), settings, said))
    later = open_document(b"Shop,Both,Cash,Card\nFord,9,5,6\nQuay,9,1,2\nMill,9,3,4\nRest,8,8,8\n")
    (table,) = later.tables(recipe.settings, fit_recipe(recipe, later).corrections)
    assert records(table) == [("Ford", 5, 6), ("Quay", 1, 2), ("Mill", 3, 4)]
