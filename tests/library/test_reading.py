import io

import pytest
import xlsxwriter

from core import Settings, UnreadableInput, combine_tables, read_tables
from core.document import open_document
from core.recipe import save_recipe

MAY = [
    ["Stock, May"],
    ["Item", "Sold", "Sold"],
    [None, "Shop", "Web"],
    ["Pen", 1, 2],
    ["Ink", 3, 4],
    ["Cap", 5, 6],
]


@pytest.fixture(scope="module")
def book():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        for name, rows in {"Staff": [["Name", "Age"], ["Ann", 30]], "May": MAY, "Nil": []}.items():
            sheet = workbook.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


@pytest.mark.parametrize("sheet", ["May", " may", 2])
def test_a_sheet_by_name_or_number(book, sheet):
    assert [table.sheet for table in read_tables(book, sheet=sheet)] == ["May"]


def test_a_range_with_its_header(book):
    (table,) = read_tables(book, sheet="May", range="A2:C5", header_rows=[2, 3])
    assert (table.range, table.header_rows) == ("A2:C5", [2, 3])
    assert table.rows() == [["Pen", 1, 2], ["Ink", 3, 4]]
    frame = table.to_pandas(multiindex=True)
    assert list(frame.columns) == [("Item", ""), ("Sold", "Shop"), ("Sold", "Web")]
    assert frame["Sold"]["Web"].tolist() == [2, 4]


@pytest.mark.parametrize(("rows", "first"), [([3], "Pen"), ([4], "Ink"), ([1, 2, 3], "Pen")])
def test_a_header_alone(book, rows, first):
    (table,) = read_tables(book, sheet="May", header_rows=rows)
    assert (table.header_rows, table.rows()[0][0]) == (rows, first)


def test_no_header(book):
    assert read_tables(book, header_rows=[])[0].rows() == [["Name", "Age"], ["Ann", 30]]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"sheet": "June"}, "it has “Staff”, “May” and “Nil”"),
        ({"sheet": 0}, "counted from 1"),
        ({"sheet": "Nil"}, "is empty"),
        ({"range": "X40:Y50"}, "nothing in X40:Y50"),
        ({"range": "A1:B2", "header_rows": [5]}, "outside A1:B2"),
        ({"recipe": "absent.json"}, "no such file"),
        ({"recipe": b"Item,Units"}, "not a recipe"),
    ],
)
def test_what_is_not_there_is_named(book, given, cause):
    with pytest.raises(UnreadableInput, match=cause):
        read_tables(book, **given)


def test_arguments_that_make_no_sense(book):
    for given in ({"range": "two"}, {"header_rows": [1, 3]}, {"header_rows": [0]}):
        with pytest.raises(ValueError, match=r"first and last|counted from 1"):
            read_tables(book, **given)
    for tables in ([], ["may.xlsx"]):
        with pytest.raises(ValueError, match="at least one table"):
            combine_tables(tables)


def test_settings_overrule_a_recipe_only_where_they_are_given(tmp_path):
    data, path = b"Shop,Jan,Feb\nQuay,1,2\n", tmp_path / "r.json"
    path.write_text(save_recipe(open_document(data), Settings(unpivot=True, title_rows=2)))
    (table,) = read_tables(data, Settings(title_rows=5), recipe=path)
    assert (table.shape, table.settings.title_rows) == ((2, 3), 5)


def test_a_multiindex_keeps_currencies_and_repeats_apart():
    page = (
        b"<table><tr><th rowspan=2>Item<th colspan=3>Price<tr><th>Net<th>Net<th>Old"
        b"<tr><td>Pen<td>1<td>2<td>$3</table>"
    )
    columns = read_tables(page)[0].to_pandas(multiindex=True).columns
    assert list(columns)[1:] == [("Price", "Net"), ("Price", "Net (2)"), ("Price", "Old ($)")]
