"""Our workbooks, opened and recalculated by another program."""

import datetime as dt
import io
import random

import openpyxl
import pyarrow as pa
import pytest

from core import unmerge_workbook
from core.model.draft import Typed
from core.writers import download
from core.writers.clipboard import copied
from core.writers.dataset import Dataset
from tests.readers.workbooks import excel
from tests.writers.libreoffice import saved_again

SEEDS = range(14)
FORMULAS = [
    "SUM(Data!C2:C13)",
    "AVERAGE(Data!C:C)",
    "COUNT(Data!2:13)",
    "SUM(Fees)",
    "1+Data!C3+Data!D3",
    'SUM(INDIRECT("Data!C2:C"&13))',
    "SUM(OFFSET(Data!B2,0,1,12,1))",
    "SUM(Data!B2:INDEX(Data!D:D,13))",
    'SUMIF(Data!B2:B13,">0",Data!C2)',
    'SUMIF(Data!A2:A13,"Team 2",Data!B2:B13)',
    'SUMPRODUCT((Data!A2:A13="Team 2")*Data!B2:B13)',
    "COUNTA(Data!A:A)",
    "SUM(Data:Data!D2:D13)",
    "SUM(Data!A2:B13)",
]
COLUMNS = {
    "Code": Typed("text", pa.array(["0042", "=1+1"], pa.large_string())),
    "Share": Typed("number", pa.array([0.125, 1 / 3]), "0.0%"),
    "Day": Typed("date", pa.array([dt.date(2024, 3, 1), dt.date(2024, 12, 2)]), "dd/mm/yyyy"),
}
TABLE = Dataset("表：1", list(COLUMNS), tuple(COLUMNS.values()), tuple(COLUMNS), notes=("Net",))


def teams(seed):
    """Merged labels, numbers and formulas, and one of the formulas on a sheet of its own."""
    rng = random.Random(seed)

    def fill(book, summary):
        sheet, top = book.add_worksheet("Data"), 2
        book.define_name("Fees", "=Data!$C$2:$C$13")
        sheet.write_row("A1", ["Team", "Hours", "Fee", "Total"])
        sheet.write_column("B2", [rng.randrange(1, 99) for _ in range(12)])
        for height in rng.sample([2, 3, 3, 4], 4):
            end = top + height - 1
            values = f"Team {top}", rng.randrange(1, 99), f"=SUM(B{top}:B{end})"
            for column, value in zip("ACD", values, strict=True):
                sheet.merge_range(f"{column}{top}:{column}{end}", value, None)
            top = end + 1
        summary.write("A1", f"={FORMULAS[seed]}")

    return excel(fill)


def circle(_, sheet):
    sheet.write_column("B1", [10, 20])
    sheet.write("D1", "=SUM(B:B)")
    sheet.merge_range("A3:B3", "=D1*2", None)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    files = {"table.xlsx": download([TABLE], "xlsx").data}
    files["circle.xlsx"] = unmerge_workbook(excel(circle), fill_numbers=True)
    for seed in SEEDS:
        files[f"before{seed}.xlsx"] = data = teams(seed)
        files[f"after{seed}.xlsx"] = unmerge_workbook(data)
    files["forced.xlsx"] = unmerge_workbook(teams(0), fill_numbers=True)
    saved = saved_again(files, tmp_path_factory.mktemp("office"))
    return lambda name: openpyxl.load_workbook(io.BytesIO(saved[f"{name}.xlsx"]), data_only=True)


@pytest.mark.parametrize("seed", SEEDS, ids=FORMULAS)
def test_unmerging_changes_no_figure(opened, seed):
    before, after = opened(f"before{seed}"), opened(f"after{seed}")
    assert after.active["A1"].value == before.active["A1"].value > 0
    assert not after["Data"].merged_cells.ranges


def test_what_no_figure_hangs_on_is_filled_and_the_rest_on_request(opened):
    first, second = list(opened("after0")["Data"].values)[1:3]
    assert (second[0], second[2], second[3]) == (first[0], None, first[3])
    assert opened("forced").active["A1"].value >= 2 * opened("before0").active["A1"].value


def test_filling_on_request_makes_no_circle(opened):
    assert opened("circle").active["A3"].value == 60


def test_a_download_opens_with_its_values_and_formats(opened):
    assert opened("table").sheetnames == ["表_1", "Titles and notes"]
    sheet = opened("table").active
    assert list(sheet.values)[1:] == [
        ("0042", 0.125, dt.datetime(2024, 3, 1)),
        ("=1+1", pytest.approx(1 / 3), dt.datetime(2024, 12, 2)),
    ]
    assert [cell.number_format.replace("\\", "") for cell in sheet[2][1:]] == ["0.0%", "dd/mm/yyyy"]


def test_what_is_copied_shows_in_its_formats(tmp_path):
    files = {"copied.html": copied(TABLE).html.encode()}
    as_shown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,true"  # with texts quoted
    (saved,) = saved_again(files, tmp_path, "--infilter=calc_HTML_WebQuery", to=as_shown).values()
    assert saved.decode().split()[1:] == ['"0042",12.5%,"2024-03-01"', '"=1+1",33.3%,"2024-12-02"']
