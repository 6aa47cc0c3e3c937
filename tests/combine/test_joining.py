import datetime as dt
import io
import json

import xlsxwriter

from core import combine_tables
from core.combine import combine, same_columns
from core.document import open_document
from core.writers import download


def table(name, text):
    return open_document(text.encode("utf-8-sig"), name=name).tables()[0]


def rows(dataset):
    return [list(row.values()) for row in json.loads(download([dataset], "json").data)["data"]]


def test_columns_match_in_any_order_and_case():
    jan, feb = table("jan.csv", "Item,Units\nPen,1\n"), table("feb.csv", "UNITS,item\n2.5,Ink\n")
    other = table("staff.csv", "Name,Age\nAnn,30\n")
    assert same_columns([jan, other, feb]) == [[jan, feb], [other]]
    combined = combine([jan, feb])
    assert combined.names == ["Source", "Item", "Units"]
    assert rows(combined) == [["jan.csv", "Pen", 1], ["feb.csv", "Ink", 2.5]]


def test_sheets_of_one_workbook_are_named_by_sheet():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name in ("North", "South"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Source", "Units"])
            sheet.write_row(1, 0, ["Well", 3])
    combined = combine(open_document(file.getvalue(), name="water.xlsx").tables())
    assert combined.names == ["Source (2)", "Source", "Units"]
    assert rows(combined) == [["North", "Well", 3], ["South", "Well", 3]]


def test_files_of_the_same_name_stay_apart():
    twins = [table("a.csv", "Item,Units\nPen,1\n") for _ in range(2)]
    assert len({row[0] for row in rows(combine(twins))}) == 2


def test_codes_stay_text_in_every_table():
    tables = [table("a.csv", "Item,Code\nPen,0042\n"), table("b.csv", "Item,Code\nInk,1042\n")]
    assert [row[2] for row in rows(combine(tables))] == ["0042", "1042"]


def test_an_empty_column_takes_the_type_of_the_others():
    tables = [
        table("a.csv", "Item,Units,Paid\nPen,1,\n"),
        table("b.csv", "Item,Units,Paid\nInk,2,2024-03-25\n"),
    ]
    assert combine(tables).to_arrow()["Paid"].to_pylist() == [None, dt.date(2024, 3, 25)]


def test_currencies_are_never_mixed_unseen():
    euros, dollars = table("a.csv", "Item,Price\nPen,€5\n"), table("b.csv", "Item,Price\nInk,$6\n")
    assert combine_tables([euros, euros]).names[2] == "Price (€)"
    both = combine([euros, dollars])
    assert (both.names[2], [row[2] for row in rows(both)]) == ("Price", ["€5", "$6"])


def test_titles_come_along():
    page = "<table><caption>{}</caption><tr><th>Item<th>Units<tr><td>Pen<td>1</table>"
    tables = [table("a.html", page.format("May")), table("b.html", page.format("June"))]
    assert combine(tables).notes == ["a.html: May", "b.html: June"]


def test_a_cell_format_counts_as_a_sign():
    def formatted(code):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file) as book:
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["Item", "Pen"])
            sheet.write(0, 1, "Price")
            sheet.write(1, 1, 0.5, book.add_format({"num_format": code}))
        return open_document(file.getvalue(), name=f"{len(code)}.xlsx").tables()[0]

    doubt = combine([formatted('"$"0.00'), formatted('0.00 "€"')]).doubts[-1]
    assert "$ in 7.xlsx and € in 8.xlsx" in str(doubt)
    for code, typed, value in (('"$"0.00', "$4", 4), ("0%", "4%", 0.04)):
        both = combine([formatted(code), table("b.csv", f"Item,Price\nInk,{typed}\n")])
        assert (both.to_arrow()[2].to_pylist(), both.doubts) == ([0.5, value], [])
