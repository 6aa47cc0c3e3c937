import pytest

from pages.state.gestures import on_grid_event
from tests.pages.conftest import STOCK

TWO_WAYS = b"Item,Due\nTea,01/02/2025\nJam,03/04/2025\n"


def first_column(table):
    return [row[0] for row in table.rows()]


def recipe_of(convert):
    return convert.download("Save recipe").data


@pytest.mark.parametrize(
    ("action", "row", "header_rows", "first"),
    [
        ("Header starts here", 1, [2], ["Jam", "Oat", "Rye", "Fig"]),
        ("Header ends here", 1, [1, 2], ["Jam", "Oat", "Rye", "Fig"]),
        ("The table has no header", 0, [], ["Item", "Tea", "Jam", "Oat", "Rye", "Fig"]),
        ("Leave out this row", 2, [1], ["Tea", "Oat", "Rye", "Fig"]),
        ("Split: a new table starts here", 3, [1], ["Tea", "Jam"]),
    ],
)
def test_a_row_is_corrected(stock, action, row, header_rows, first):
    stock.choose_in_menu(action, row=row, column=1)
    assert (stock.table.header_rows, first_column(stock.table)) == (header_rows, first)


def test_columns_are_corrected_and_each_change_is_taken_back_alone(stock):
    stock.choose_in_menu("Rename", column=0, text="Goods")
    stock.choose_in_menu("Leave out this column", column=2)
    stock.choose_in_menu("Read as", column=1, text="text")
    assert stock.table.to_arrow().to_pylist()[0] == {"Goods": "Tea", "Count": "1"}
    assert "Left out “Shelf”" in stock.texts()
    stock.press("once-remove-1")
    assert stock.table.to_arrow().to_pylist()[0] == {"Goods": "Tea", "Count": "1", "Shelf": "a"}


def test_a_range_is_typed(stock):
    stock.type_range("a1:b3")
    assert stock.table.rows() == [["Tea", "1"], ["Jam", "2"]]


def test_what_is_no_range_is_refused(stock):
    stock.type_range("the top bit")
    assert "A4:F20" in stock.texts("problem")[0]
    assert stock.table.range == "A1:C6"


def test_an_empty_range_and_a_type_that_nothing_has_are_refused(stock):
    stock.type_range("Z50:Z60")
    assert "There is nothing in Z50:Z60" in stock.texts("problem")[0]
    stock.choose_in_menu("Read as", column=0, text="number")
    assert "nothing in “Item” can be read as a number" in stock.texts("problem")[0]
    assert not stock.visit.loaded.job.has_changes


def test_another_reading_is_one_click(stock):
    stock.show(**{f"readings-{stock.visit.worker.asked}": True})
    labels = [one.label for one in stock.table.other_readings]
    stock.press(f"reading-{next(at for at, one in enumerate(labels) if 'No header' in one)}")
    assert first_column(stock.table)[:2] == ["Item", "Tea"]


def test_a_text_is_found_in_a_long_table(convert):
    convert.upload(
        {"a.csv": b"Item,Count\n" + b"".join(b"Part %d,%d\n" % (n, n) for n in range(900))}
    )
    found = []
    for text in ("PART 71", "PART 71", "Nowhere"):
        on_grid_event(convert.visit, {"kind": "search", "side": 1, "text": text})
        found.append((convert.visit.looking.spot.row, convert.visit.looking.found["outcome"]))
    assert found == [(71, "1 of 11"), (710, "2 of 11"), (710, "Not found")]


def test_two_tables_are_joined(convert):
    convert.sample("Club budget")
    convert.choose_in_menu("Join with the table below", row=4)
    assert any("Junior" in row for row in convert.table.rows())


def test_a_click_in_another_table_corrects_that_one(convert):
    convert.sample("Club budget")
    box = convert.visit.loaded.job.tables[1].result.box
    convert.choose_in_menu("Rename", row=box.top, column=0, text="Kind")
    assert convert.table.names[0] == "Kind"
    assert convert.visit.loaded.job.tables[0].names[0] == "Item"


def test_a_correction_outlasts_a_slider_another_table_and_another_page(convert):
    convert.sample("Club budget")
    convert.choose_in_menu("Rename", column=0, text="Cost")
    convert.press("step-header")
    convert.set("group_repeat_ratio", 0.5)
    for position in (1, 0):
        convert.app.selectbox(key="table").select_index(position)
        convert.run()
    for page in ("learn.py", "convert.py"):
        convert.app.switch_page(page)
        convert.run()
    assert convert.table.names[0] == "Cost"
    assert convert.app.slider(key="setting-group_repeat_ratio").value == 0.5


def test_the_ledger_shows_what_was_left_out(stock):
    stock.choose_in_menu("Leave out this row", row=2)
    stock.show(tab="Where every cell went")
    assert stock.app.dataframe[0].value.values.tolist()[0] == ["A3", "left out by you", "Jam"]


def test_a_doubt_is_shown_and_settled(convert):
    convert.upload({"due.csv": TWO_WAYS})
    convert.press("step-header")
    convert.press("show-0")
    assert convert.visit.looking.step == "result"
    assert convert.visit.looking.spot.pointed.left == 1
    convert.press("take-0-0")
    assert not convert.texts("doubt")
    assert convert.table.typed[1].type == "date"


def test_a_recipe_opened_with_files_is_applied_to_each(stock):
    stock.choose_in_menu("Leave out this row", row=2)
    moved = STOCK.replace(b"Tea", b"Ale,9,z\nTea")
    stock.upload({"stock.recipe.json": recipe_of(stock), "may.csv": STOCK, "june.csv": moved})
    may, june = map(first_column, stock.visit.loaded.job.tables)
    assert (may, june) == (["Tea", "Oat", "Rye", "Fig"], ["Ale", "Tea", "Oat", "Rye", "Fig"])


def test_a_recipe_names_a_column_that_has_gone(stock):
    stock.choose_in_menu("Leave out this column", column=2)
    stock.upload({"a.json": recipe_of(stock), "may.csv": STOCK.replace(b"Shelf", b"Buyer")})
    assert "Shelf" in " ".join(stock.texts("doubt"))
    assert "Buyer" in stock.table.names


def test_a_damaged_recipe_changes_nothing(stock):
    stock.choose_in_menu("Rename", column=0, text="Goods")
    stock.upload({"stock.recipe.json": recipe_of(stock)[:-20]})
    assert "damaged" in stock.texts("problem")[0]
    assert stock.table.names[0] == "Goods"


def test_the_small_repairs_reach_the_download(convert):
    convert.upload({"a.csv": b"Name,Town,Age\nAnn Lee,Bath,31\nBo Ray,Bth,45\nCy Fox,Bth,27\n"})
    convert.choose_in_menu("Replace it throughout the column", row=2, column=1, text="Bath")
    convert.choose_in_menu("Change this value", row=3, column=2, text="28")
    convert.choose_in_menu("Split this column", column=0, text=" ")
    assert convert.excel_rows()[2:] == [("Bo", "Ray", "Bath", 45), ("Cy", "Fox", "Bath", 28)]


def test_a_field_becomes_a_column_by_a_click(convert):
    convert.upload({"a.csv": b"Order no:,A-17,\n,,\n" + STOCK})
    [item, *_] = convert.menu(0, 1)["first"]
    convert.choose_in_menu(item["label"], row=0, column=1, text=item["text"])
    assert convert.excel_rows()[:2] == [
        ("Order no", "Item", "Count", "Shelf"),
        ("A-17", "Tea", 1, "a"),
    ]


def test_a_choice_made_in_a_table_that_has_since_changed_does_nothing(stock):
    late = {"kind": "menu", "version": stock.visit.version, "label": "Leave out this row"}
    stock.choose_in_menu("Leave out this row", row=1)
    on_grid_event(stock.visit, late)
    stock.run()
    assert "click again" in stock.texts("problem")[0]
    assert len(stock.table.actions) == 1


def test_the_encoding_is_chosen_beside_its_doubt(convert):
    convert.upload({"a.csv": "Waluta,Kurs\ndolar amerykański,1\neuro,2\n".encode("cp1250")})
    convert.app.selectbox(key="chooser-0").set_value("cp1252")
    convert.run()
    assert first_column(convert.table) == ["dolar amerykañski", "euro"]


def test_a_correction_that_changes_nothing_says_so_and_is_not_listed(stock):
    stock.type_range("a1:c6")
    assert stock.texts("problem") == ["“This is the table” changes nothing here."]
    assert not stock.visit.loaded.job.has_changes and not stock.visit.history


@pytest.mark.parametrize(("label", "row"), [("Change this value", 2), ("Rename", 0)])
def test_the_later_of_two_changes_to_one_cell_under_before_holds(stock, label, row):
    stock.choose_in_menu("Leave out this row", row=4)
    for text in ("First", "Second"):
        stock.choose_in_menu(label, row=row, column=0, text=text)
    assert stock.excel_rows()[row][0] == "Second"


def test_a_change_that_a_later_step_writes_over_is_refused(stock):
    stock.add_step("unpivot")
    stock.choose_in_menu("Rename", column=0, text="Goods", side=1)
    stock.choose_in_menu("Rename", column=0, text="Wares")
    assert "a later step" in stock.texts("problem")[0]
    assert len(stock.table.actions) == 2


def test_renaming_a_column_to_its_own_name_is_not_listed(stock):
    stock.choose_in_menu("Rename", column=0, text="Item")
    assert stock.texts("problem") == ["The column is called “Item” already."]
    assert not stock.table.actions
