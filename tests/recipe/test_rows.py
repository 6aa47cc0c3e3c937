"""A row goes only if it is that very row, and a recipe quotes none."""

import io
import json

import pytest
import xlsxwriter

from core import Settings, read_tables
from core.actions import LeaveOutRows, SetValue, Transpose
from core.job import Job, JobFile, following, job_recipe
from core.model.corrections import Decision
from core.model.lineage import fingerprint
from core.recipe import load_recipe
from tests.recipe.replaying import at_row, in_range, labels, replay, said, workbook

PAY = "Payer,Paid on,Sum\nIda Roe,2024-05-02,120\n{}\nUma Day,2024-05-09,75\n"
HOURS = "Name,Hours\nIda Roe,12\n{}\nUma Day,7\n"
both_ways = pytest.mark.parametrize(
    "leave_out", [at_row(Decision.LEAVE_OUT_ROW, 3), LeaveOutRows(1)], ids=["correction", "action"]
)


def job_with(*files, **settings):
    opened = (
        JobFile.open(one.encode() if isinstance(one, str) else one, Settings()) for one in files
    )
    return Job(settings=Settings(**settings)).adding(*opened)


@both_ways
def test_that_very_row_goes_wherever_it_has_moved(leave_out):
    june = "June,,\n,,\n" + PAY.format("Tom Kay,2024-06-18,1950") + "TOM  KAY,2024-05-03,1\n"
    (table,) = replay(PAY.format("Tom Kay,2024-05-03,1"), [leave_out], june)
    assert [row[2] for row in table.rows()] == ["120", "1950", "75"]
    assert not table.doubts


@both_ways
@pytest.mark.parametrize(
    ("text", "then", "now"),
    [
        (PAY, "Tom Kay,2024-05-03,1", "Tom Kay,2024-06-18,1950"),
        (PAY, "Total,2024-05-03,40", "Total,2024-06-18,55"),
        (HOURS, "Tom Kay,1", "Tom Kay,40"),
        ("Text,In,Out\nRent,,9\n{}\nFee,3,\n", "Refund,50,", "Refund,,50"),
    ],
    ids=["payment", "a payee called Total", "no date", "other column"],
)
def test_a_row_that_is_only_alike_stays_until_a_person_says_so(leave_out, text, then, now):
    job = job_with(text.format(then))
    is_action = isinstance(leave_out, LeaveOutRows)
    job = job.acting(job.tables[0], leave_out) if is_action else job.correcting(0, leave_out)
    job = following(job_with(text.format(now)), load_recipe(job_recipe(job)))
    (table,) = job.tables
    (doubt,) = [one for one in table.doubts if "like" in str(one)]
    assert table.shape[0] == 3
    (table,) = job.taking(doubt.answers[0], table).tables
    assert table.shape[0] == 2
    assert not any("like" in str(one) for one in table.doubts)


@both_ways
@pytest.mark.parametrize("row", ["Subtotal,,{}", "Opening balance,2024-0{}-01,"])
def test_a_total_or_balance_is_itself_with_other_figures(leave_out, row):
    (table,) = replay(PAY.format(row.format(5)), [leave_out], PAY.format(row.format(6)))
    assert (labels(table), said(table)) == (["Ida Roe", "Uma Day"], "")


def test_totals_that_were_all_left_out_are_all_left_out_again():
    old = "Item,Units\nPen,1\nSubtotal,1\nInk,2\nSubtotal,2\n"
    fixes = [at_row(Decision.LEAVE_OUT_ROW, 3), at_row(Decision.LEAVE_OUT_ROW, 5)]
    assert labels(replay(old, fixes, old + "Pad,3\nSubtotal,3\n")[0]) == ["Pen", "Ink", "Pad"]


@both_ways
@pytest.mark.parametrize(
    ("text", "rows", "left"),
    [(HOURS, ("Test,1", "Test,2"), 2), (PAY, ("Test,2024-05-03,1", "Test,2024-06-03,2"), 3)],
    ids=["named by its words", "a record"],
)
def test_a_row_for_all_similar_tables(leave_out, text, rows, left):
    job = job_with(text.format(rows[0]))
    if isinstance(leave_out, LeaveOutRows):
        job = job.acting(job.tables[0], leave_out, similar=True)
    else:
        job = job.correcting(0, leave_out, similar=True)
    job = job.adding(*job_with(text.format(rows[1])).files)
    assert [table.shape[0] for table in job.tables] == [2, left]


def test_no_value_is_written_over_in_a_swapped_table_with_other_figures():
    text = "Shop,Jan,Feb\nQuay,{},2\nMill,3,4\n"
    (table,) = replay(text.format(1), [Transpose(), SetValue(0, "Quay", "9")], text.format(7))
    assert table.rows()[0] == ["Jan", "7", "3"]
    assert "only like it" in str(table.doubts[0])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (HOURS.format("Al Fox,3") + "Tom Kay,1\n", HOURS.format("Tom Kay,40")),
        (
            PAY.format("Al,2024-05-03,3") + "Tom,2024-05-30,1\n",
            PAY.format("") + "Tom,2024-06-18,95\n",
        ),
    ],
    ids=["further up", "another record"],
)
def test_a_range_does_not_end_at_a_row_that_is_only_alike(old, new):
    cells = in_range("A1:B4" if "Hours" in old else "A1:C4")
    assert replay(old, [cells], old)[0].shape[0] == 3
    (table,) = replay(old, [cells], new.replace("\n\n", "\n"))
    assert table.shape[0] == 3
    assert "“table range” was not made" in said(table)


def older(row, sheet="May", version=2, columns=("Payer", "Paid on", "Sum")):
    corrections = [{"action": "leave out row", "row": row}]
    table = {"sheet": sheet, "columns": columns, "corrections": corrections}
    return json.dumps({"unmerge_recipe": version, "tables": [table]}).encode()


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("then", "now", "left"),
    [
        ("May", "May", 2),
        ("May", "June", 3),
        ("Sheet1", "Sheet1", 3),
        ("2024", "2024", 3),
        ("", "", 3),
    ],
)
def test_an_older_recipe_takes_out_a_record_only_on_the_sheet_of_its_month(
    version, then, now, left
):
    text = PAY.format("Tom Kay,2024-06-18,1950")
    data = workbook(**{now: text}) if now else text.encode()
    (table,) = read_tables(data, recipe=older({"labels": ["Tom Kay"]}, then, version))
    assert table.shape[0] == left
    assert "Tom Kay, 2024-06-18, 1950" in said(table)


@pytest.mark.parametrize(("sheet", "left"), [("May", 2), ("June", 3)])
def test_an_older_recipe_asks_about_any_row_in_a_file_that_is_plainly_another(sheet, left):
    recipe = older({"labels": ["Tom Kay"]}, columns=("Name", "Hours"))
    (table,) = read_tables(workbook(**{sheet: HOURS.format("Tom Kay,40")}), recipe=recipe)
    assert (table.shape[0], bool(said(table))) == (left, left == 3)


@pytest.mark.parametrize(("second", "left"), [(5, 3), (90, 4)])
def test_an_older_recipe_for_a_doubled_row_spares_two_that_differ(second, left):
    row = {"labels": ["Nuts"], "nth": 2, "of": 2, "above": "Nuts"}
    text = HOURS.format(f"Nuts,5\nNuts,{second}")
    (table,) = read_tables(text.encode(), recipe=older(row, "", columns=("Name", "Hours")))
    assert (table.shape[0], bool(said(table))) == (left, left == 4)


def with_hidden_parts():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Pay of the SECRET team")
        sheet.write_row(2, 0, ["Name", "Grade SECRET", "Hours", "Bonus SECRET"])
        for at in range(8):
            sheet.write_row(3 + at, 0, [f"SECRET {'abcdefgh'[at]}", "SECRET", 731_000 + at, at])
        sheet.set_column(1, 1, None, None, {"hidden": True})
        sheet.set_column(3, 3, None, None, {"hidden": True})
        sheet.set_row(9, None, None, {"hidden": True})
    return file.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        *(at_row(one, 6) for one in (Decision.LEAVE_OUT_ROW, Decision.KEEP_ROW)),
        *(at_row(one, 6) for one in (Decision.SECTION_ROW, Decision.TOTAL_ROW)),
        at_row(Decision.HEADER_ENDS, 3),
        at_row(Decision.NO_HEADER, 3),
        in_range("A3:D9"),
        LeaveOutRows(2),
        SetValue(2, "Hours", "1"),
    ],
    ids=str,
)
def test_a_recipe_quotes_no_row_or_title_and_has_no_trace_of_what_is_hidden(change):
    job = job_with(with_hidden_parts())
    if isinstance(change, LeaveOutRows | SetValue):
        job = job.acting(job.tables[0], change)
    else:
        job = job.correcting(0, change)
    text = job_recipe(job)
    hidden = map(fingerprint, ["Grade SECRET", "Bonus SECRET", "SECRET", "SECRET g"])
    assert not any(one in text for one in ["SECRET", "73100", *hidden])
    again = following(job, load_recipe(text))
    assert [one.rows() for one in again.data_tables] == [one.rows() for one in job.data_tables]


def test_a_hidden_sheet_leaves_no_trace_once_it_is_hidden_again():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name in ("Open", "SECRET"):
            sheet = book.add_worksheet(name)
            for at, row in enumerate([[name, "Hours"], ["Ida", 1], ["Tom", 2]]):
                sheet.write_row(at, 0, row)
        sheet.hide()
    job = job_with(file.getvalue(), keep_hidden=True)
    job = job.acting(job.tables[1], LeaveOutRows(0)).with_settings(Settings())
    assert "SECRET" not in job_recipe(job)


def test_an_older_shared_change_is_saved_again_without_its_words():
    rule = json.loads(older({"labels": ["Tom Kay"]}, "", columns=("Name", "Hours")))["tables"]
    recipe = load_recipe(json.dumps({"unmerge_recipe": 2, "shared": rule}))
    job = job_with(HOURS.format("Tom Kay,1"))
    text = job_recipe(following(job, recipe))
    assert "Tom" not in text
    assert following(job, load_recipe(text)).tables[0].shape[0] == 2


@pytest.mark.parametrize("changed", [{"keep_hidden": True}, {"clean_text": False}])
def test_a_row_is_still_found_under_other_settings(changed):
    html = "<table><tr><th>Name<th>Hours<tr><td>Ida<td>1<tr><td>Tom<sup>[1]</sup>"
    html += "<td>2<span hidden> or 3</span></table>"
    for data in (with_hidden_parts(), html):
        job = job_with(data)
        gone = job.tables[0].rows()[1][0]
        job = job.acting(job.tables[0], LeaveOutRows(1)).with_settings(Settings(**changed))
        assert not any(label.startswith(gone) for label in labels(job.tables[0]))


@pytest.mark.parametrize(
    ("settings", "width"),
    [(Settings(), 4), (Settings(title_length=30), 4), (Settings(keep_hidden=False), 2)],
)
def test_an_older_recipe_keeps_hidden_columns_unless_that_is_turned_off(settings, width):
    (table,) = read_tables(with_hidden_parts(), settings, recipe=b'{"unmerge_recipe": 2}')
    assert table.shape[1] == width
