"""What only shows in a real process: pipes, signals, and what it imports."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

pytestmark = pytest.mark.skipif(os.name == "nt", reason="pipes and signals differ there")


def command(folder, *arguments, before="", after="", **streams):
    code = f"import sys\nfrom core.cli import main\n{before}\nsys.argv[0] = 'unmerge'\n"
    code += f"status = main()\n{after}\nsys.exit(status)"
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.run([sys.executable, "-c", code, *arguments], cwd=folder, env=env, **streams)


def test_every_file_is_written_though_nobody_reads_the_messages(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for number in range(5):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Item", "Units"])
            sheet.write_row(1, 0, ["Pen", number])
    reading, writing = os.pipe()
    os.close(reading)
    lean = "assert not {'pandas', 'streamlit'} & set(sys.modules)"
    ran = command(
        tmp_path, "convert", "book.xlsx", "-o", "many/", after=lean, stdout=writing, stderr=writing
    )
    os.close(writing)
    assert (ran.returncode, len(list((tmp_path / "many").iterdir()))) == (0, 5)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_a_full_disk_is_one_line(tmp_path):
    (tmp_path / "a.csv").write_text("Item,Units\nPen,1\n")
    with Path("/dev/full").open("wb") as full:
        ran = command(tmp_path, "convert", "a.csv", stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in ran.stderr


def test_being_ended_leaves_no_half_written_file(tmp_path):
    (tmp_path / "a.csv").write_text("Item,Units\nPen,1\n")
    ending = (
        "import signal, core.writers.saving as saving\n"
        "saving.write = lambda *_: signal.raise_signal(signal.SIGTERM)"
    )
    ran = command(tmp_path, "convert", "a.csv", "-o", "out.csv", before=ending)
    assert ran.returncode == 128 + signal.SIGTERM
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]
