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
LOWER_IS_BETTER = {"extra_tables", "silently_wrong", "needless_doubt", "needless_suggestion"}
LOWER_IS_BETTER |= {"fields_wrong", "sum_alarms", "raised"}
ABOUT = {"set", "holds", "files"}


def documented() -> dict[str, dict[str, float]]:
    """The tables whose first column is "set", by set and then by figure."""
    text = (ROOT / "docs" / "accuracy.md").read_text(encoding="utf-8")
    figures: dict[str, dict[str, float]] = {}
    for table in re.findall(r"^\| set .*?\n\n", text, flags=re.MULTILINE | re.DOTALL):
        lines = table.strip().splitlines()
        names, _, *rows = ([cell.strip(" `") for cell in line.split("|")] for line in lines)
        for row in rows:
            cells = dict(zip(names, row, strict=True))
            figures.setdefault(cells["set"], {}).update(
                (name, float(cell)) for name, cell in cells.items() if cell and name not in ABOUT
            )
    return figures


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
            if now > reached if figure in LOWER_IS_BETTER else now < reached:
                worse.append(f"{name}: {figure} is {now}, and was {reached}")
    print("\n".join(worse) or "No figure is worse than in docs/accuracy.md.")
    return 1 if worse else 0


if __name__ == "__main__":
    sys.exit(main())
