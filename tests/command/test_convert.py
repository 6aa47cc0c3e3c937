import io
import json
import os
import re
import shlex
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from core.cli import app_parser, main
from core.command.fill import fill_parser
from core.command.options import convert_parser
from core.document import open_document
from core.writers import FORMATS

ROOT = Path(__file__).parents[2]
MOONS = ROOT / "sample_data" / "moons_of_uranus.html"
JAN = "Item,Units\nPen,1\nInk,2\n"
TWO_TABLES = """<table><tr><th>Item<th>Units<tr><td>Pen<td>1<tr><td>Ink<td>2</table>
<table><caption>Staff</caption><tr><th>Name<th>Age<tr><td>Zoë<td>30<tr><td>Bo<td>40</table>"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("jan.csv").write_text(JAN)
    Path("feb.csv").write_text("Units,Item\n3,Cap\n4,Pad\n")
    Path("two.html").write_text(TWO_TABLES, encoding="utf-8-sig")
    Path("scan.pdf").write_bytes(b"%PDF-1.7\n")

    def run(*arguments):
        status = main(["convert", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_a_clean_table_passes_through(run):
    assert run("jan.csv") == (0, JAN, "")


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(JAN.encode())))
    assert run("-") == (0, JAN, "")


def test_the_moons(run):
    lines = run(MOONS, "--set", "keep_banner_rows=true", "--set", "convert_types=false")[
        1
    ].splitlines()
    assert lines[1:3] == [
        "1980s,1980s,1980s,1980s,1980s",
        '30 December 1985,9 January 1986,Puck,Uranus XV,"Synnott, Voyager 2"',
    ]
    about = json.loads(run(MOONS, "--to", "json")[1])["metadata"]
    assert (about["title"], about["row_count"]) == ("1980s", 10)


def test_the_other_tables_are_named_and_can_be_chosen(run):
    _, out, err = run("two.html")
    assert out == JAN
    assert "2. two.html A1:B3, 2 rows x 2 columns  Staff" in err
    assert run("two.html", "--table", 2)[1] == "Name,Age\nZoë,30\nBo,40\n"


def test_a_doubt_names_the_setting_that_settles_it(run):
    Path("days.csv").write_text("Item,Day\nPen,01/02/2024\nInk,03/04/2024\n")
    status, out, err = run("days.csv")
    assert (status, "01/02/2024" in out) == (0, True)
    setting = re.search('1 February 2024: --set "(.*?)"', err)[1]
    assert run("days.csv", "--set", setting) == (
        0,
        "Item,Day\nPen,2024-02-01\nInk,2024-04-03\n",
        "",
    )


def test_a_workbook_a_zip_and_a_folder_take_every_table(run):
    for output in ("all.xlsx", "all.zip", "new/folder/"):
        assert run("two.html", "-o", output)[:2] == (0, "")
    assert openpyxl.load_workbook("all.xlsx").sheetnames == ["two", "two (2)", "Titles and notes"]
    assert zipfile.ZipFile("all.zip").namelist() == ["two.csv", "two (2).csv"]
    assert Path("new/folder/two-clean.csv").read_text() == JAN
    assert len(list(Path("new/folder").iterdir())) == 2


def test_a_binary_format_gets_a_new_file_and_replaces_none_unasked(run):
    assert run("jan.csv", "--to", "parquet") == (0, "", "Wrote jan-clean.parquet\n")
    assert Path("jan-clean.parquet").read_bytes().startswith(b"PAR1")
    assert run("jan.csv", "--to", "parquet")[0] == 2


def test_combine_goes_on_past_a_bad_file(run):
    status, out, err = run("jan.csv", "scan.pdf", "--combine", "feb.csv")
    assert out.splitlines() == [
        *("Source,Item,Units", "jan.csv,Pen,1", "jan.csv,Ink,2", "feb.csv,Cap,3", "feb.csv,Pad,4")
    ]
    assert (status, err.count("\n"), err[:10]) == (2, 1, "scan.pdf: ")


def test_a_fault_of_ours_in_one_file_spares_the_others(run, monkeypatch):
    def failing(source, *others, **named):
        return 1 / 0 if source == "feb.csv" else open_document(source, *others, **named)

    monkeypatch.setattr("core.job.file.open_document", failing)
    status, out, err = run("feb.csv", "jan.csv")
    assert (status, out) == (2, JAN)
    assert "fault of ours" in err


def test_combine_names_a_table_with_other_columns(run):
    assert "two.html A1:B3: Its columns differ" in run("jan.csv", "two.html", "--combine")[2]


def test_a_recipe_is_saved_applied_and_overruled(run):
    run("jan.csv", "--set", "transpose=true", "--save-recipe", "r.json")
    assert run("jan.csv", "--recipe", "r.json") == (0, "Item,Pen,Ink\nUnits,1,2\n", "")
    assert run("jan.csv", "--recipe", "r.json", "--set", "transpose=no")[1] == JAN
    Path("mar.csv").write_text("Item,Price\nPen,1\nInk,2\n")
    assert "expects the column “Units”" in run("mar.csv", "--recipe", "r.json")[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scan.pdf"], "PDF"),
        (["absent.csv"], "no such file"),
        (["jan.csv", "--table", 2], "no table 2"),
        (["jan.csv", "--set", "title_rows=many"], "whole number"),
        (["jan.csv", "--set", "colour=red"], "colour"),
        (["jan.csv", "--recipe", "feb.csv"], "not a recipe"),
        (["jan.csv", "--recipe", "absent.json"], "absent.json"),
        (["jan.csv", "-o", "out.doc"], "--to"),
        (["jan.csv", "--sheet", "May"], "no sheet “May”"),
        (["jan.csv", "--label", "title"], "go with --combine-all"),
        (["jan.csv", "--combine-all", "--label", "moon"], "title, sheet, file"),
        (["jan.csv", "-o", "./jan.csv"], "being read"),
        (["jan.csv", "--save-recipe", "jan.csv"], "being read"),
        (["jan.csv", "-o", "feb.csv/out.csv"], "can't be written"),
    ],
)
def test_a_refusal_is_one_line_and_harms_nothing(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert Path("jan.csv").read_text() == JAN


def test_a_failed_write_leaves_the_earlier_file(run, monkeypatch):
    def disk_full(datasets, form, file, *others):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("core.writers.saving.write", disk_full)
    Path("out.csv").write_text("earlier")
    before = set(Path().iterdir())
    assert run("jan.csv", "-o", "out.csv")[0] == 2
    assert (Path("out.csv").read_text(), set(Path().iterdir())) == ("earlier", before)


def test_progress_shows_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = run("jan.csv")
    assert out == JAN
    assert "Reading jan.csv" in err
    assert "100% Cleaning jan.csv" in err


def test_a_cell_cannot_steer_the_terminal(run):
    Path("odd.html").write_text(TWO_TABLES.replace("Staff", "&#27;[2JStaff"), encoding="utf-8-sig")
    err = run("odd.html")[2]
    assert "Staff" in err
    assert "\x1b" not in err


def test_every_option_and_format_is_documented():
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    actions = [*convert_parser()._actions, *fill_parser()._actions, *app_parser()._actions]
    words = [*(option for action in actions for option in action.option_strings), *FORMATS]
    assert [word for word in words if not re.search(f"`{word}[` ]", manual)] == []


def test_a_mistyped_column_to_fill_down_is_named(run):
    assert run("jan.csv", "--set", "fill_down=item") == (0, JAN, "")
    assert "the table has no column “itme”" in run("jan.csv", "--set", "fill_down=Itme")[2].lower()


MAR = "Item,Quantity,Fee\nNib,5,1\nTag,6,2\n"


def test_combine_all_keeps_every_column_and_says_how_to_part_a_match(run):
    Path("mar.csv").write_text(MAR)
    status, out, err = run("mar.csv", "jan.csv", "--combine-all", "--label", "file=When")
    assert (status, out.splitlines()[0]) == (0, "Source,When,Item,Units,Fee")
    assert out.splitlines()[1::2] == ["jan.csv,jan,Pen,1,", "mar.csv,mar,Nib,5,1"]
    parted = run("jan.csv", "mar.csv", "--combine-all", *shlex.split(err.split(": ")[-1][:-2]))
    assert (parted[1].splitlines()[0], parted[2]) == ("Source,Item,Units,Quantity,Fee", "")


def test_a_mistyped_column_or_a_missing_label_is_named(run):
    err = run("jan.csv", "feb.csv", "--combine-all", "--apart", "Item", "Itme", "--label", "title")[
        2
    ]
    assert "No table has a column “Itme”" in err
    assert "jan.csv and feb.csv have no title" in err


def test_a_recipe_repeats_a_combined_job(run):
    Path("mar.csv").write_text(MAR)
    options = ("--combine-all", "--table", 1, "--label", "file", "--save-recipe", "r.json")
    out = run("jan.csv", "mar.csv", "two.html", *options)[1]
    again = run("jan.csv", "mar.csv", "two.html", "--recipe", "r.json")
    assert (again[1], "Zoë" in out) == (out, False)
    assert "Left out, since you left it out" in again[2]


def test_combine_reads_a_column_one_way(run):
    Path("a.csv").write_text('Item,Kg\nSalt,"0,5"\n')
    Path("b.csv").write_text('Item,Kg\nRye,"1,250"\n')
    assert run("a.csv", "b.csv", "--combine")[1].endswith("Rye,1.25\n")


def test_a_range_and_a_header_from_the_options(run):
    assert run("jan.csv", "--range", "A2:B3", "--header-rows", "2")[1] == "Pen,1\nInk,2\n"
    assert run("jan.csv", "--header-rows", "0")[1] == "Column A,Column B\n" + JAN


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize("form", FORMATS)
def test_a_file_name_that_is_not_utf_8(run, form):
    name = os.fsdecode(b"M\xe4rz.csv")
    Path(name).write_text(MAR)
    assert run(name, "jan.csv", "--combine-all", "--to", form, "-o", "one/")[0] == 0
    assert run(name, "--to", form, "-o", "each/", "--save-recipe", "r.json")[0] == 0
    assert len(list(Path("each").iterdir())) == 1


def test_fill_gives_the_workbook_back_and_harms_nothing(run, capsys):
    book = openpyxl.Workbook()
    book.active.append(["North", 1])
    book.active.append([None, "=B1+1"])
    book.active.merge_cells("A1:A2")
    book.save("b.xlsx")
    assert main(["fill", "b.xlsx", "-o", "out.xlsx"]) == main(["fill", "b.xlsx"]) == 0
    for name in ("out.xlsx", "b-unmerged.xlsx"):
        rows = list(openpyxl.load_workbook(name).active.values)
        assert rows == [("North", 1), ("North", "=B1+1")]
    capsys.readouterr()
    for arguments, cause in [
        (["b.xlsx"], "exists"),
        (["b.xlsx", "-o", "b.xlsx"], "being read"),
        (["b.xlsx", "-o", "b.csv"], "must end in .xlsx"),
        (["b.xlsx", "--sheet", "June", "-o", "c.xlsx"], "June"),
        (["jan.csv"], "Only an .xlsx"),
    ]:
        assert (main(["fill", *arguments]), cause in capsys.readouterr().err) == (2, True), cause


def test_totals_that_are_left_in_a_long_table_are_pointed_out(run):
    Path("tea.csv").write_text("Item,Jan,Feb,Total\nTea,10,25,35\nJam,11,21,32\n")
    long = ("tea.csv", "--set", "unpivot=true")
    assert "Totals are still in it" in run(*long)[2]
    assert "Totals are still in it" in run(*long, "--combine")[2]
    assert "Totals" not in run(*long, "--set", "leave_out_totals=true")[2]


def test_suggestions_are_listed_and_taken(run):
    Path("wide.csv").write_text("Shop,Jan,Feb,Mar\nQuay,12,,9\nMill,31,47,5\n")
    status, listed, _ = run("wide.csv", "--suggest")
    assert status == 0 and "1. Make it ready for a pivot table: Shop, Month, Value\n" in listed
    long = run("wide.csv", "--take", "1", "--save-recipe", "long.json")[1]
    assert long.splitlines()[:3] == ["Shop,Month,Value", "Quay,Jan,12", "Quay,Mar,9"]
    assert run("wide.csv", "--take", "make it")[1] == long
    assert run("wide.csv", "--recipe", "long.json")[1] == long


def test_a_suggestion_that_is_not_there_is_refused(run):
    assert run("jan.csv", "--suggest")[1].endswith("Nothing to suggest.\n")
    status, written, said = run("jan.csv", "--take", "1")
    assert (status, written) == (2, "") and "--suggest" in said


def test_tables_too_wide_to_stack_are_refused_unless_they_are_unpivoted(run, monkeypatch):
    monkeypatch.setattr("core.combine.stacking.MAX_SLOTS", 100)
    names = [f"{year}.csv" for year in range(2019, 2023)]
    for name in names:
        months = ",".join(f"{month} {name[:4]}" for month in ("Jan", "Feb", "Mar"))
        Path(name).write_text(f"Item,{months}\nPen,11,52,36\nInk,47,25,69\n")
    status, _, said = run(*names, "--combine-all")
    assert status == 2 and said.endswith("unpivot them first.\n")
    status, table, _ = run(*names, "--combine-all", "--do", "unpivot")
    assert status == 0 and len(table.splitlines()) == 1 + 4 * 6
