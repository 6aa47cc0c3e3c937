"""Recipes that the releases of versions 1 and 2 saved, with the tables that those gave for them."""

import io
import json
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from core import Settings, read_tables
from core.job import Job, JobFile, following, job_recipe
from core.recipe import load_recipe
from tests.readers.test_docx import docx, run, with_note

# Never edit this file: add to it.
LINES = Path(__file__).with_name("older_recipes.jsonl").read_text("utf-8").splitlines()


def as_bytes(name, rows, sheet="", hide=""):
    if name.endswith(".csv"):
        return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()
    if name.endswith(".html"):
        unseen = '<span style="display:none">key </span>' * bool(hide)
        cells = ("".join(f"<td>{unseen * (row is rows[-1])}{one}" for one in row) for row in rows)
        return f"<table><tr>{'<tr>'.join(cells)}</table>".encode()
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for own in [sheet, "Old"] if hide == "sheet" else [sheet]:
            last = book.add_worksheet(own)
            for at, row in enumerate(rows):
                last.write_row(at, 0, row)
        if hide == "sheet":
            last.hide()
        last.set_row(len(rows) - 2, None, None, {"hidden": hide == "row"})
        last.set_column(2, 2, None, None, {"hidden": hide == "column"})
    return file.getvalue()


def results(job):
    def plain(table):
        rows = (row.values() for row in table.to_arrow().to_pylist())
        return [table.names, *([str(v) if isinstance(v, date) else v for v in r] for r in rows)]

    return list(map(plain, [job.combined] if job.one_table else job.data_tables))


@pytest.mark.parametrize("number", range(len(LINES)))
def test_it_gives_its_result_and_still_does_when_saved_again(number):
    case = json.loads(LINES[number])
    files = (JobFile.open(as_bytes(**one), Settings(), one["name"]) for one in case["files"])
    start = Job().adding(*files)
    job = following(start, load_recipe(json.dumps(case["recipe"])))
    assert results(job) == case["result"]
    assert results(following(start, load_recipe(job_recipe(job)))) == case["result"]


def test_text_that_word_hides_stays_out_as_it_did():
    data, recipe = (
        docx(with_note(run("ok") + run("SECRET", "<w:vanish/>"))),
        b'{"unmerge_recipe":2}',
    )
    assert read_tables(data, recipe=recipe)[0].rows()[-1] == ["Rake", "ok"]
    job = following(Job().adding(JobFile.open(data, Settings())), load_recipe(recipe))
    assert job.with_settings(Settings(keep_hidden=True)).tables[0].rows()[-1][1] == "okSECRET"


def test_a_column_of_a_swapped_table_is_found_by_all_its_levels():
    data = b"Name,Sales,Cost\nNorth,,\nAnn,1,2\nBo,3,4\nSouth,,\nCy,5,6\nDi,7,8\n"
    rename = {"action": "rename", "added": "South Cy", "text": "Mine"}
    tables = [{"columns": ["Name", "Sales", "Cost"], "corrections": [rename]}]
    recipe = {"unmerge_recipe": 2, "settings": {"transpose": True}, "tables": tables}
    assert read_tables(data, recipe=json.dumps(recipe).encode())[0].names[3] == "Mine"
