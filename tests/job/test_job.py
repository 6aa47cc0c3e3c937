import io
import json
from dataclasses import replace

import xlsxwriter

from core import Settings, combine_tables, read_tables
from core.actions import (
    FilterRows,
    LeaveOutColumns,
    Rename,
)
from core.job import Job, JobFile, changes_of, following, job_recipe
from core.model.corrections import Correction, Decision
from core.model.places import Box
from core.recipe import load_recipe

FILES = {
    "jan.csv": "Item,Qty,Fee\nPen,1,5\nSample,2,0\nInk,3,6\n",
    "feb.csv": "Quantity,Item,Fee\n9,Sample,0\n5,Cap,7\n6,Pad,8\n",
    "mar.csv": "Item,Qty,Fee\nNib,7,9\nTag,8,4\n",
    "staff.csv": "Name,Age\nAnn,30\nBo,40\n",
}
NO_SAMPLE = Correction(Decision.LEAVE_OUT_ROW, 0, 2, 0)


def opened(files):
    given = ((name, own.encode() if isinstance(own, str) else own) for name, own in files.items())
    return [JobFile.open(data, Settings(), name) for name, data in given]


def job_of(files=FILES):
    return Job(one_table=True).adding(*opened(files))


def column(job, name="Item"):
    return job.combined.to_arrow()[name].to_pylist()


def workbook(hidden="", **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            if name == hidden:
                sheet.hide()
            for row, line in enumerate(text.splitlines()):
                sheet.write_row(row, 0, [int(c) if c.isdigit() else c for c in line.split(",")])
    return file.getvalue()


def test_what_is_left_out_has_a_reason_and_can_be_put_in():
    job = job_of()
    ((table, reason, _),) = job.selection.left_out
    assert (job.of_one_kind, reason) == (True, "it has other columns: “Name” and “Age”")
    assert "Age" in job.including([table], True).combined.names
    assert job.including(job.tables, False).combined is None
    assert not job_of({name: FILES[name] for name in ("jan.csv", "staff.csv")}).of_one_kind


def test_sheets_of_one_kind_but_not_the_hidden_one():
    sheets = {"Jan": FILES["jan.csv"], "Feb": FILES["feb.csv"], "Old": FILES["mar.csv"]}
    job = job_of({"a.xlsx": workbook("Old", **sheets)})
    assert [table.sheet for table in job.selection.tables] == ["Jan", "Feb"]
    assert job.tables[0].find.hidden == ("sheet Old",)


def test_doubts_are_taken_and_taken_back():
    job = job_of(FILES | {"jan (1).csv": FILES["jan.csv"]})
    for _ in range(2):
        job = job.taking(job.combined.doubts[0].answers[0], job.combined)
    assert (job.combined.shape, job.combined.doubts) == ((8, 5), [])
    assert [change.sentence for change in changes_of(job)] == [
        "“jan (1).csv” is left out of the one table",
        "“Qty” and “Quantity” are kept apart",
    ]
    for change in changes_of(job) * 2:
        job = change.take_back(job)
    assert (job.combined.shape, job.has_changes) == ((11, 4), False)


def test_one_answer_settles_every_file():
    job = job_of({f"{n}.csv": f"Item,Day\nPen,0{n}/02/2024\n" for n in (3, 4)})
    (doubt,) = job.combined.doubts
    assert [day.month for day in column(job.taking(doubt.answers[0], job.combined), "Day")] == [
        2,
        2,
    ]
    assert [day.month for day in column(job.taking(doubt.answers[1], job.combined), "Day")] == [
        3,
        4,
    ]


def test_a_change_for_all_similar_tables_is_one_change_and_reaches_later_files():
    job = job_of()
    assert len(job.similar_tables(job.tables[0])) == 2
    job = job.correcting(0, NO_SAMPLE, similar=True)
    job = job.adding(*opened({"apr.csv": "Item,Qty,Fee\nSample,4,0\nBox,1,1\n"}))
    assert column(job) == ["Pen", "Ink", "Cap", "Pad", "Nib", "Tag", "Box"]
    assert len(job.combined.doubts) == 1  # the match; a file without the row is no cause for one
    (change,) = changes_of(job)
    assert column(change.take_back(job)).count("Sample") == 3


def test_an_action_on_the_one_table_finds_a_column_under_its_other_name():
    job = job_of()
    job = job.acting(job.combined, Rename("Quantity", "Pieces"))
    assert column(job, "Pieces") == [1, 2, 3, 9, 5, 6, 7, 8]


def test_an_action_for_all_similar_tables_reaches_later_files():
    job = job_of()
    job = job.acting(job.tables[0], FilterRows("Item", "Sample"), similar=True)
    job = job.adding(*opened({"apr.csv": "Item,Qty,Fee\nSample,4,0\nBox,1,1\n"}))
    assert column(job) == ["Pen", "Ink", "Cap", "Pad", "Nib", "Tag", "Box"]


def test_a_shared_range_is_found_on_every_sheet():
    text = "Item,Qty,Aside\nPen,1,x\nInk,2,y\n"
    job = job_of({"a.xlsx": workbook(Jan=text, Feb="\n" + text + "Cap,3,z\n")})
    drawn = Correction(Decision.TABLE_RANGE, 0, 0, 0, box=Box.parse("A1:B3"))
    job = job.correcting(0, drawn, similar=True)
    assert (job.combined.names, column(job, "Qty")) == (["Source", "Item", "Qty"], [1, 2, 1, 2, 3])


def decided():
    job = job_of().correcting(0, NO_SAMPLE, similar=True)
    job = job.correcting(1, Correction(Decision.LEAVE_OUT_ROW, 0, 2, 0))
    job = job.including(job.files[2].tables, False)
    job = replace(job, combining=job.combining.labelling("file"))
    return job.acting(job.combined, LeaveOutColumns("Source"), Rename("quantity", "Pieces"))


def test_a_recipe_holds_the_whole_job():
    job = decided()
    text = job_recipe(job)
    assert job.combined.to_arrow().to_pydict() == {
        "Month": ["jan", "jan", "feb"],
        "Item": ["Pen", "Ink", "Pad"],
        "Pieces": [1, 3, 6],
        "Fee": [5, 6, 8],
    }
    again = following(replace(job_of(), one_table=False), load_recipe(text))
    assert again.one_table
    assert (again.combined.to_arrow(), again.combined.doubts) == (job.combined.to_arrow(), [])
    assert json.loads(job_recipe(again)) == json.loads(text)


def test_the_library_follows_it_too(tmp_path):
    recipe, tables = job_recipe(decided()).encode(), []
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
        tables += read_tables(tmp_path / name, recipe=recipe)
    combined = combine_tables(tables, recipe=recipe)
    assert combined.to_arrow() == decided().combined.to_arrow()
    assert "staff.csv: Left out, since it has other columns" in str(combined.doubts[0])


def test_other_files_take_the_shared_changes_and_hear_of_the_rest():
    job = job_of().correcting(0, NO_SAMPLE, similar=True)
    recipe = load_recipe(job_recipe(job.correcting(2, Correction(Decision.LEAVE_OUT_ROW, 0, 1, 0))))
    later = {f"{n}.csv": f"Item,Qty,Fee\nNib,{n},9\nSample,8,0\n" for n in (4, 5)}
    job = following(job_of(later), recipe)
    assert column(job) == ["Nib", "Nib"]
    assert "changes for “mar.csv” alone" in str(job.combined.doubts[0])


def test_files_of_one_name_keep_their_own_corrections():
    job = Job().adding(*(opened({"a.csv": FILES["jan.csv"]})[0] for _ in range(2)))
    again = following(job, load_recipe(job_recipe(job.correcting(1, NO_SAMPLE))))
    assert [table.shape[0] for table in again.tables] == [3, 2]


def test_a_new_way_to_read_reads_again_and_reset_forgets_everything():
    job = decided().with_settings(Settings(csv_separator="semicolon"))
    assert job.tables[0].shape[1] == 1
    assert (job.reset().combined.shape, job.reset().has_changes) == ((8, 4), False)


def test_progress_is_told_file_by_file():
    heard = []
    job_of().work_out(lambda name, share: heard.append((name, share)))
    assert heard == list(zip(FILES, [0.25, 0.5, 0.75, 1], strict=True))
