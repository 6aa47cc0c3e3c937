"""Checks the versions that pyproject.toml pins for uv. With --update, pins the newest instead.

A uv.lock would do the same, but it names the package index of whoever made it.
"""

import re
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
)
PYTHONS = ((ROOT / ".python-version").read_text().strip(), "3.15")  # the tested one, the newest
EVERYTHING = ("--universal", "--python-version", PYTHONS[0], "--group", "dev")
PINS = re.compile(r"^constraint-dependencies = \[.*?^\]", re.MULTILINE | re.DOTALL)


def resolved(*options: str) -> list[str]:
    """uv heeds the pins by itself, and says what it can't resolve."""
    command = ["uv", "pip", "compile", "requirements.txt", "--no-header", "--no-annotate", "-q"]
    ran = subprocess.run([*command, *options], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if ran.returncode:
        sys.exit(f"The requirements can't be installed with: {' '.join(options)}")
    return ran.stdout.splitlines()


def pin(versions: list[str]) -> None:
    lines = "".join(f'    "{version}",\n' for version in versions)
    text = PINS.sub(f"constraint-dependencies = [\n{lines}]", PROJECT.read_text("utf-8"))
    PROJECT.write_text(text, "utf-8")


def check() -> None:
    pins = tomllib.loads(PROJECT.read_text("utf-8"))["tool"]["uv"]["constraint-dependencies"]
    loose = {one.split()[0] for one in resolved(*EVERYTHING)} - {one.split()[0] for one in pins}
    if loose:
        sys.exit(f"Not pinned: {', '.join(sorted(loose))}. Run: python .ci/versions.py --update")
    # People who double-click have no compiler.
    for system, python in product(SYSTEMS, PYTHONS):
        resolved("--only-binary", ":all:", "--python-platform", system, "--python-version", python)
    print(f"{len(pins)} pins, with wheels for {len(SYSTEMS)} systems.")


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        pin([])
        pin(resolved(*EVERYTHING))
    check()
