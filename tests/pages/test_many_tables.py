import io

import openpyxl
import pytest

from core.views.compare import AFTER, BEFORE
from tests.pages.conftest import STOCK

MAY = b"Item,Qty,Shelf\nTea,1,a\nJam,2,b\nOat,7,c\n"
JUNE = b"Item,Quantity,Shelf\nTea,5,a\nJam,8,b\nRye,4,d\n"
OTHER = b"Name,Town\nAnn,Bath\nBob,York\n"


@pytest.fixture
def months(convert):
    convert.upload({"may.csv": MAY, "june.csv": JUNE})
    return convert


def test_files_of_one_kind_open_as_one_table_and_the_green_button_follows_the_choice(months):
    assert [row[0] for row in months.excel_rows()] == ["Source"] + ["may.csv"] * 3 + [
        "june.csv"
    ] * 3
    months.app.get_by_key("one-or-each").set_value("Each on its own")
    months.run()
    months.app.selectbox(key="table").select_index(1)
    months.run()
    assert months.excel_rows()[:2] == [("Item", "Quantity", "Shelf"), ("Tea", 5, "a")]


def test_a_match_is_shown_undone_and_made_again_by_hand(months):
    assert "were taken as one column" in months.texts("doubt")[0]
    months.press("Keep apart")
    names = months.excel_rows()[0]
    assert {"Qty", "Quantity"} < set(names)
    months.choose_in_menu(
        "It is the same as", column=names.index("Quantity"), text="Qty", side=AFTER
    )
    assert [row[2] for row in months.excel_rows()[1:]] == [1, 2, 7, 5, 8, 4]


def test_a_file_added_later_joins_the_table_and_its_changes(months):
    months.choose_in_menu("Leave out all rows like this one", row=2, column=0, similar=True)
    months.upload({"july.csv": MAY.replace(b"Tea", b"Ale")}, add=True)
    assert [row[1] for row in months.excel_rows()[1:]] == ["Tea", "Oat", "Tea", "Rye", "Ale", "Oat"]
    months.press("undo")
    months.press("undo")
    assert len(months.excel_rows()) == 1 + 6


def test_a_file_that_replaced_another_can_join_it_instead(convert):
    convert.upload({"may.csv": MAY})
    convert.upload({"june.csv": JUNE})
    convert.press("Keep both open")
    assert len(convert.excel_rows()) == 1 + 6


def test_a_click_in_the_one_table_changes_what_was_clicked(months):
    assert months.menu(4, 2, AFTER)["first"][0]["text"] == "8"
    months.choose_in_menu("Change this value", row=4, column=2, text="80", side=AFTER)
    months.choose_in_menu("Rename", column=2, text="Jars", side=AFTER)
    months.choose_in_menu("Leave out this column", column=0, side=AFTER)
    assert [row[1] for row in months.excel_rows()] == ["Jars", 1, 2, 7, 5, 80, 4]


def test_what_is_left_out_is_named_with_its_reason_and_can_be_put_in(convert):
    convert.upload({"may.csv": MAY, "people.csv": OTHER, "june.csv": JUNE})
    assert convert.texts("remark")[0].startswith("people.csv is left out, since it has other col")
    convert.press("Put it in")
    assert "Town" in convert.excel_rows()[0]


def test_leaving_out_every_table_says_why_there_is_no_download(months):
    for number in (0, 1):
        months.show(parts=True)
        months.app.checkbox(key=f"tick-{number}-True").uncheck()
        months.show(parts=True)
    assert months.button("once-excel").disabled
    assert "Every table is left out" in months.texts("remark")[0]


def test_a_doubt_of_any_file_is_in_view_and_shown_in_its_own_sheet(convert):
    sure = b"Item,Count\nTea,1\nJam,2\nOat,7\nRye,5\nFig,9\n"
    convert.upload({"a.csv": sure, "b.csv": sure.replace(b"Jam,2", b"Jam,2,x")})
    assert convert.texts("doubt")[0].startswith("b.csv: ")
    convert.press("show-0")
    assert convert.table.source == "b.csv" and convert.visit.looking.spot.pointed


def test_all_tables_names_what_it_leaves_out_and_leaves_a_hidden_sheet_unticked(convert):
    book = openpyxl.Workbook()
    book.remove(book.active)
    emails = b"Email\n" + b"".join(b"p%d@example.org\n" % n for n in range(30))
    for name, text in {"Stock": STOCK, "People": OTHER, "Emails": emails}.items():
        sheet = book.create_sheet(name)
        for line in text.decode().splitlines():
            sheet.append(line.split(","))
    book["People"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    convert.upload({"book.xlsx": file.getvalue()})
    convert.show(all=True)
    ticks = [(one.label, one.value) for one in convert.app.checkbox]
    assert ticks == [("Stock", True), ("Emails", False), ("People (hidden)", False)]
    assert any(text.startswith("Left out: Emails") for text in convert.texts())
    convert.app.checkbox[1].check()
    convert.show(all=True)
    assert convert.workbook("once-download-all-xlsx").sheetnames[:2] == ["Stock", "Emails"]


def test_a_recipe_holds_the_whole_job(months):
    months.press("Keep apart")
    recipe = months.download("Save recipe")
    months.upload({"july.csv": MAY, "august.csv": JUNE, recipe.file_name: recipe.data})
    assert {"Source", "Qty", "Quantity"} < set(months.excel_rows()[0])


@pytest.mark.parametrize(
    ("side", "row", "column", "wanted"),
    [(AFTER, 1, 1, ["Figs", "Figs"]), (BEFORE, 2, 0, ["Figs", "Jam"])],
)
def test_a_value_is_replaced_throughout_the_column_that_was_clicked(
    months, side, row, column, wanted
):
    months.choose_in_menu("Replace it throughout the column", row, column, "Figs", side)
    assert [row[1] for row in months.excel_rows()[2::3]] == wanted


def test_the_menu_of_the_one_table_has_no_tick_that_changes_nothing(months):
    on_a_row, on_a_column = months.menu(4, 1, AFTER), months.menu(column=1, side=AFTER)
    assert on_a_row["heading"] == "Row 5, “Item”"
    assert not (on_a_row["similar"] or on_a_column["similar"])


def test_before_moves_on_from_a_table_that_is_left_out(months):
    months.show(parts=True)
    months.app.checkbox(key="tick-0-True").uncheck()
    months.run()
    assert months.table.source == "june.csv"


def test_a_recipe_gives_the_next_file_alone_its_month_and_the_new_name_of_its_column(months):
    months.press("Add Month as a column")
    months.choose_in_menu("Rename", column=3, text="Jars", side=AFTER)
    recipe = months.download("Save recipe")
    months.upload({"stock july final.csv": JUNE, recipe.file_name: recipe.data})
    assert [row[1:4] for row in months.excel_rows()[:2]] == [
        ("Month", "Item", "Jars"),
        ("july", "Tea", 5),
    ]
