"""What the command may write over, and what it says when it does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.cli import main
from tests.readers.workbooks import cells, excel

ROOT = Path(__file__).parents[2]
JAN = "Item,Units\nPen,1\nInk,2\n"
COMMAND = "import sys; from core.cli import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("jan.csv").write_text(JAN)
    Path("b.xlsx").write_bytes(excel(lambda _, sheet: sheet.merge_range("A1:A2", "x", None)))
    return lambda line: (main(line.split()), capsys.readouterr().err)


WAYS = [
    "convert jan.csv -o out.xlsx",
    "fill b.xlsx -o out.xlsx",
    "convert jan.csv --save-recipe out.xlsx",
]


@pytest.mark.parametrize("line", WAYS)
def test_replacing_is_said_and_a_write_protected_file_stays(run, line):
    assert run(line) == (0, "")
    assert run(line) == (0, "Replaced out.xlsx\n")
    Path("out.xlsx").write_text("mine")
    Path("out.xlsx").chmod(0o444)
    assert run(line) == (2, "out.xlsx is write-protected: choose another name.\n")
    assert Path("out.xlsx").read_text() == "mine"


def test_no_recipe_is_written_over(run):
    status, said = run("convert jan.csv --save-recipe r.json -o ./r.json")
    assert status == 2 and "their recipe" in said and not Path("r.json").exists()
    run("convert jan.csv --save-recipe r.json")
    recipe = Path("r.json").read_text()
    for option in ("-o", "--save-recipe"):
        assert run(f"convert jan.csv --set transpose=true --recipe r.json {option} r.json")[0] == 2
    assert Path("r.json").read_text() == recipe


def test_an_input_in_the_folder_stops_all_of_it_before_any_is_written(run):
    Path("a.csv").write_text(JAN)
    Path("jan-clean.csv").write_text("Mine,Too\n1,2\n")
    status, said = run("convert a.csv jan.csv jan-clean.csv -o .")
    assert status == 2 and "being read" in said and not Path("a-clean.csv").exists()


def in_a_process(line, before=(), **more):
    command = [*before, sys.executable, "-c", COMMAND, *line.split()]
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, env=env, capture_output=True, text=True, **more)


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="standard input has no name")
def test_a_file_on_standard_input_is_an_input(run):
    with Path("jan.csv").open() as given:
        ran = in_a_process("convert - --set transpose=true -o jan.csv", stdin=given)
    assert (ran.returncode, Path("jan.csv").read_text()) == (2, JAN)


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv")
@pytest.mark.parametrize("line", WAYS)
def test_a_folder_that_cannot_be_entered_gets_one_sentence(run, line):
    Path("shut").mkdir(0o000)
    unprivileged = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] * (os.geteuid() == 0)
    ran = in_a_process(line.replace("out.", "shut/out."), unprivileged)
    assert (ran.returncode, ran.stderr) == (
        2,
        "shut/out.xlsx can't be written: Permission denied.\n",
    )


def test_fill_names_a_number_that_stays_and_the_flag_that_fills_it(run):
    def fill(_, sheet):
        sheet.merge_range("A1:A2", 5, None)
        sheet.write("A3", "=SUM(A1:A2)")

    Path("sum.xlsx").write_bytes(excel(fill))
    assert "add --fill-numbers" in run("fill sum.xlsx -o a.xlsx")[1]
    assert "may change" in run("fill sum.xlsx -o b.xlsx --fill-numbers")[1]
    assert ["A2" in cells(Path(name).read_bytes()) for name in ("a.xlsx", "b.xlsx")] == [
        False,
        True,
    ]
