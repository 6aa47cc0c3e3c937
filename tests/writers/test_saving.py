import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from core import read_tables
from core.writers import FORMATS, CannotHold, download
from core.writers.saving import CannotWrite, write_tables
from tests.readers.workbooks import excel

ROWS = "<tr><th>Code<th>Units<tr><td>007<td>3<tr><td>012<td>4</table>"
PAGE = f"<table><caption>May</caption>{ROWS}<table><caption>June</caption>{ROWS}".encode()


@pytest.fixture(scope="module")
def months():
    return [replace(table, source="sales.html") for table in read_tables(PAGE)]


def test_the_ending_chooses_the_format(tmp_path, months):
    saved = write_tables(months[0], tmp_path / "new" / "may.CSV")
    assert saved.paths[0].read_text() == "Code,Units\n007,3\n012,4\n"
    assert "codes" in saved.warnings[0]
    write_tables(iter(months), str(tmp_path / "both.xlsx"))
    assert openpyxl.load_workbook(tmp_path / "both.xlsx").worksheets[1]["A2"].value == "007"


def test_files_in_a_folder_or_zip_are_named_after_their_tables(tmp_path, months):
    saved = write_tables(months, f"{tmp_path}/out/", format="json")
    assert [path.name for path in saved.paths] == ["sales-May-clean.json", "sales-June-clean.json"]
    write_tables(months, tmp_path / "out.zip")
    assert zipfile.ZipFile(tmp_path / "out.zip").namelist() == ["sales-May.csv", "sales-June.csv"]


def test_tables_of_one_sheet_are_told_apart_by_title_or_place(tmp_path):
    def fill(book, sheet):
        for top, titles in ((0, ["Members", "(as of May)"]), (9, []), (15, [])):
            sheet.write_column(top, 0, titles)
            sheet.write_row(top + 2, 0, [f"Name{top}", "Age"], book.add_format({"bold": True}))
            sheet.write_column(top + 3, 0, ["Ann", "Bo"])
            sheet.write_column(top + 3, 1, [30, 40])

    tables = read_tables(excel(fill))
    names = ["Members", "Sheet1 A12-B14", "Sheet1 A18-B20"]
    assert [path.stem for path in write_tables(tables, tmp_path).paths] == [
        f"{n}-clean" for n in names
    ]
    assert openpyxl.load_workbook(io.BytesIO(download(tables, "xlsx").data)).sheetnames[:3] == names


def test_what_cannot_be_saved_is_refused_in_a_sentence(tmp_path, months):
    with pytest.raises(CannotHold, match="holds one table, and there are 2"):
        write_tables(months, tmp_path / "both.csv")
    with pytest.raises(CannotHold, match="no table"):
        write_tables([], tmp_path / "none.csv")
    with pytest.raises(CannotWrite, match=r"No format ends in \.doc"):
        write_tables(months, tmp_path / "both.doc")
    assert not list(tmp_path.iterdir())


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, months):
    def interrupt(_):
        raise KeyboardInterrupt

    (path := tmp_path / "may.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_tables(months[0], path, progress=interrupt)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("key", FORMATS)
def test_progress_rises_to_the_whole(months, key):
    shares = []
    download(months, key, shares.append)
    assert shares == [0.5, 1]
