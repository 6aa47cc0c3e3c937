"""Fails when a corpus figure is worse than the one in docs/accuracy.md.

The corpus belongs to others and lies beside the checkout, if at all.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCORER = ROOT.parent / "shared" / "score.py"
HIGHER_IS_BETTER = {"right", "range_f1", "header_rows"}


def documented() -> dict[str, dict[str, float]]:
    """The table whose first column is "set", by set and then by figure."""
    text = (ROOT / "docs" / "accuracy.md").read_text(encoding="utf-8")
    table = re.split(r"^\| set ", text, flags=re.MULTILINE)[1].split("\n\n")[0].splitlines()
    names, _, *rows = ([cell.strip(" `") for cell in line.split("|")] for line in table)
    return {
        row[1]: {
            name: float(cell)
            for name, cell in zip(names[2:], row[3:], strict=True)
            if cell and name != "files"
        }
        for row in rows
    }


def main() -> int:
    if not SCORER.exists():
        print("The corpus is not here, so accuracy was not checked.")
        return 0
    command = [sys.executable, str(SCORER)]
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(output, end="")
    measured = {line["set"]: line for line in map(json.loads, output.splitlines())}
    worse = []
    for name, figures in documented().items():
        for figure, reached in (figures | {"raised": 0}).items():
            now = measured[name][figure]
            if now < reached if figure in HIGHER_IS_BETTER else now > reached:
                worse.append(f"{name}: {figure} is {now}, and was {reached}")
    print("\n".join(worse) or "No figure is worse than in docs/accuracy.md.")
    return 1 if worse else 0


if __name__ == "__main__":
    sys.exit(main())
