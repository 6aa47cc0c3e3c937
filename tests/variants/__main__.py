"""Score the layout on changed copies of labelled sheets: python -m tests.variants CORPUS."""

import argparse
import json
from collections import Counter
from pathlib import Path
from random import Random

from core import Settings, read_tables
from core.document import Document

from .changes import CHANGES, items_without_value
from .sheets import Case, Known

SETTINGS = Settings(keep_hidden=True)
SETS = ("sheets", "office", "firms")
MOST_CELLS = 6000


def seeds(corpus):
    """Of each file, the first labelled table that has a header and that we read rightly."""
    for labels in sorted(one for name in SETS for one in corpus.glob(f"{name}/*/expected.json")):
        wanted = json.loads(labels.read_text(encoding="utf-8"))["tables"]
        places = {(one.get("sheet"), one.get("range"), one["row_count"]) for one in wanted}
        for table in read_tables(next(labels.parent.glob("input.*")), SETTINGS):
            fits = (table.sheet, table.range, table.shape[0]) in places and table.header_rows
            if fits and table.shape[0] > 1 and len(table.original.kind) <= MOST_CELLS:
                box = table.result.box
                known = Known(box, table.header_rows[-1] - box.top, table.shape[0])
                yield labels.parent.name, Case.of(table.original, known)
                break


def variants(named_seeds, changes=CHANGES, rounds=1):
    """Each change to each seed, with its styles and without."""
    for change in changes:
        for name, seed in named_seeds:
            for turn in range(2 * rounds):
                random = Random(f"{change.__name__} {name} {turn}")
                other = random.choice([one for _, one in named_seeds if one is not seed])
                if case := change(seed, random, other):
                    yield change, f"{name}/{turn}", case.unstyled() if turn % 2 else case


def is_right(tables, case, counts_rows):
    if tables[0].sheet != case.name:
        return False
    found = {one.result.box: one for one in tables}
    return all(
        (table := found.get(known.box))
        and table.header_rows[-1:] == [known.data[0]]
        and (not counts_rows or table.shape[0] == known.rows)
        for known in case.tables
    )


def judge(change, case):
    tables = [one for one in Document("", case.sheets()).tables(SETTINGS) if one.is_data]
    counts_rows = change is items_without_value
    right = is_right(tables, case, counts_rows)
    others = (one.tables for table in tables[:8] for one in table.other_readings)
    answers = (answer for table in tables for doubt in table.doubts for answer in doubt.answers)
    doubted = any(answer.corrections for answer in answers)
    return tables, Counter(
        cases=1,
        right=right,
        one_click=right or any(is_right(one, case, counts_rows) for one in others),
        silently_wrong=not right and not doubted,
        needless_doubt=right and doubted,
    )


def figures(name, total):
    shares = (f"{key} {100 * total[key] / total['cases']:5.1f}" for key in FIGURES)
    return f"{name:20} {total['cases']:5} cases  {'  '.join(shares)}"


FIGURES = ("right", "one_click", "silently_wrong", "needless_doubt")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    totals = {}
    for change, _, case in variants(list(seeds(parser.parse_args().corpus))):
        totals.setdefault(change.__name__, Counter()).update(judge(change, case)[1])
    for name, total in (totals | {"all": sum(totals.values(), Counter())}).items():
        print(figures(name, total))
