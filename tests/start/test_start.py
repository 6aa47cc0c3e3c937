"""The files to double-click, in a folder with spaces, with stand-ins for uv and its installer."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[2] / "start"
UV = 'echo "$PWD: uv $*" >> "$HOME/calls"; [ "$1" != "$FAILS" ]'
INSTALLER = 'mkdir -p "$HOME/.local/bin"; cp "$HOME/uv" "$HOME/.local/bin/uv"'

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def program(path, code):
    path.write_text(f"#!/bin/sh\n{code}\n")
    path.chmod(0o755)


@pytest.fixture
def home(tmp_path):
    shutil.copytree(START, tmp_path / "My Downloads" / "unmerge (1)" / "start")
    (tmp_path / "My Downloads" / "unmerge (1)" / "pyproject.toml").touch()
    (tmp_path / "bin").mkdir()
    for name in ("sh", "dirname", "mkdir", "cp"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    program(tmp_path / "uv", UV)
    program(tmp_path / "bin" / "curl", f"echo '{INSTALLER}'")
    return tmp_path


def start(home, typed="", name="Linux.sh", **more):
    script = home / "My Downloads" / "unmerge (1)" / "start" / name
    env = {"HOME": str(home), "PATH": str(home / "bin"), **more}
    ran = subprocess.run([script], input=typed, env=env, cwd="/", capture_output=True, text=True)
    calls = (home / "calls").read_text().splitlines() if (home / "calls").exists() else []
    return ran.returncode, ran.stdout, calls


@pytest.mark.parametrize("name", ["Linux.sh", "macOS.command"])
def test_after_a_yes_it_gets_uv_and_starts_the_app_in_its_folder(home, name):
    status, said, calls = start(home, "y\n", name)
    assert status == 0 and "Get uv from its makers" in said
    assert calls[-1].endswith("unmerge (1): uv run --no-sync unmerge")
    assert "Get uv" not in start(home, "", name)[1]


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_without_a_yes_nothing_is_installed(home, typed):
    status, said, calls = start(home, typed)
    assert (status, calls) == (1, []) and "Nothing was installed" in said
    assert not (home / ".local").exists()


@pytest.mark.parametrize(
    ("fails", "message"),
    [("curl", "could not be installed"), ("sync", "could not get its"), ("run", "with an error")],
)
def test_a_failure_is_said_plainly_and_the_window_stays(home, fails, message):
    if fails == "curl":
        program(home / "bin" / "curl", "exit 6")
    status, said, _ = start(home, "y\n", FAILS=fails)
    assert status == 1 and message in said and said.endswith("Press Enter to close this window. ")


def test_a_script_taken_out_of_its_folder_says_so(home):
    (home / "My Downloads" / "unmerge (1)" / "pyproject.toml").unlink()
    assert "Unzip the whole download" in start(home)[1]


def test_started_from_a_file_manager_it_opens_one_window(home):
    program(home / "bin" / "xterm", 'echo window; shift; exec "$@"')
    status, said, _ = start(home, "y\n", DISPLAY=":0")
    assert status == 0 and said.count("window\n") == 1


def test_the_windows_file_has_windows_line_ends():
    data = (START / "Windows.bat").read_bytes()
    assert data.isascii() and data.count(b"\n") == data.count(b"\r\n") > 0
