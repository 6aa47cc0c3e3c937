import datetime as dt

import pytest

from core import read_sheets
from tests.readers.workbooks import cells, first_sheet, flat_ods, looks, ods, remarks
from tests.readers.workbooks import ods_cell as cell
from tests.readers.workbooks import ods_row as row
from tests.readers.workbooks import ods_table as table

STYLES = """
<number:number-style style:name="padded"><number:number number:min-integer-digits="5"/>
</number:number-style>
<style:style style:name="head" style:family="table-cell" style:data-style-name="padded">
  <style:table-cell-properties fo:border-bottom="1pt solid #000" fo:background-color="#ddebf7"/>
  <style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="up" style:family="text">
  <style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="unseen" style:family="table">
  <style:table-properties table:display="false"/></style:style>
"""


def typed(value_type, attribute, stored):
    return cell("shown", f'office:value-type="{value_type}" office:{attribute}="{stored}"')


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (typed("float", "value", "1.5"), 1.5),
        (typed("percentage", "value", "0.25"), 0.25),
        (typed("boolean", "boolean-value", "true"), True),
        (typed("date", "date-value", "2024-03-01"), dt.date(2024, 3, 1)),
        (typed("time", "time-value", "PT18H00M00S"), dt.time(18)),
        (typed("time", "time-value", "PT36H00M00S"), dt.timedelta(hours=36)),
        (cell("#N/A", 'table:formula="of:=NA()" office:value-type="string"'), "#N/A"),
        (cell('10<text:span text:style-name="up">9</text:span>'), "10⁹"),
        (cell('a<text:s text:c="2"/>b</text:p><text:p>c'), "a  b\nc"),
        (cell("a<office:annotation><text:p>comment</text:p></office:annotation>"), "a"),
    ],
)
def test_values(written, value):
    assert cells(ods(table(row(written)), STYLES)) == {"A1": value}


@pytest.mark.parametrize("saved", [ods, flat_ods])
def test_merges_looks_and_links(saved):
    spans = 'table:style-name="head" table:number-columns-spanned="2" table:number-rows-spanned="3"'
    link = cell('<text:a xlink:href="https://example.org/">b</text:a>')
    sheet = first_sheet(
        saved(table(row(cell("a", spans), "<table:covered-table-cell/>", link)), STYLES)
    )
    head = looks(sheet)[0]
    assert (cells(sheet), sheet.merges) == ({"A1": "a", "C1": "b"}, [(0, 0, 3, 2)])
    assert (head.bold, head.bottom, head.top, head.number_format) == (True, True, False, "00000")
    assert sheet.links == {1: "https://example.org/"}


def test_repeated_values_are_written_out():
    twice = cell("a", 'table:number-columns-repeated="2"')
    data = ods(table(row(twice, settings='table:number-rows-repeated="2"'), row(cell("b"))))
    assert cells(data) == {"A1": "a", "B1": "a", "A2": "a", "B2": "a", "A3": "b"}


def test_borders_repeated_to_the_end_of_the_sheet_cost_nothing():
    backdrop = cell("", 'table:style-name="head" table:number-columns-repeated="16384"')
    rows = row(cell("a")), row(backdrop, settings='table:number-rows-repeated="1048575"')
    assert len(first_sheet(ods(table(*rows), STYLES)).row) <= 2


def test_hidden_parts_are_marked_and_a_missing_result_is_pointed_out():
    hidden = 'table:visibility="collapse"'
    content = row(cell("a"), cell("", 'table:formula="of:=1"'), settings=hidden)
    unseen = table(f"<table:table-column {hidden}/>", content, settings='table:style-name="unseen"')
    sheet = first_sheet(ods(unseen, STYLES))
    assert (sheet.hidden, sheet.hidden_rows, sheet.hidden_columns) == (True, {0}, {0})
    assert "B1 has no saved result" in remarks(sheet)


def test_values_fetched_from_another_file_are_no_sheet():
    name = "table:name=\"'file:///a.ods'#Sheet1\""
    fetched = table("<table:table-source/>", row(cell("b")), settings=name)
    assert list(map(cells, read_sheets(ods(table(row(cell("a"))) + fetched)))) == [{"A1": "a"}]
