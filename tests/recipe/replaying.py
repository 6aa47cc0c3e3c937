import io

import xlsxwriter

from core import Settings
from core.job import Job, JobFile, following, job_recipe
from core.model.corrections import Correction, Decision
from core.model.places import Box
from core.recipe import load_recipe


def at_row(action, row, sheet=0):
    return Correction(action, sheet, row - 1, 0)


def in_range(text):
    box = Box.parse(text)
    return Correction(Decision.TABLE_RANGE, 0, box.top, box.left, box=box)


def replay(old, changes, new, **changed):
    """Corrections and, for the first table, actions."""
    old, new = (
        Job(settings=Settings(**changed)).adding(
            JobFile.open(d.encode() if isinstance(d, str) else d, Settings())
        )
        for d in (old, new)
    )
    old = old.correcting(0, *(one for one in changes if isinstance(one, Correction)))
    if actions := [one for one in changes if not isinstance(one, Correction)]:
        old = old.acting(old.tables[0], *actions)
    return following(new, load_recipe(job_recipe(old))).data_tables


def labels(table):
    return [row[0] for row in table.rows()]


def said(table):
    return " ".join(map(str, table.recipe_doubts))


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for row, line in enumerate(text.splitlines()):
                sheet.write_row(row, 0, [int(c) if c.isdigit() else c for c in line.split(",")])
    return file.getvalue()
