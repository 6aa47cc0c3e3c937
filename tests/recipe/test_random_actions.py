"""Random lists of actions on random tables: against plain pandas, and through a recipe."""

import os
import random
import re
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pytest

from core import Settings, UnreadableInput
from core.actions import (
    EVERY_ACTION,
    FillDown,
    FilterRows,
    JoinAbove,
    LeaveOutColumns,
    LeaveOutRows,
    ReadAs,
    Rename,
    Replace,
    SetValue,
    SplitColumn,
    Transpose,
    Unpivot,
)
from core.job import Job, JobFile, following, job_recipe
from core.model.corrections import Anchor, Decision
from core.recipe import load_recipe

SEEDS = range(int(os.environ.get("UNMERGE_SEEDS", 40)))
WORDS = ["Ash", "Elm", "Oak", "red fox", "red deer", "old grey owl"]
HEADERS = {"Kind": WORDS, "Place": [*WORDS, "", ""], "Web": None, "Post": None, "Shop": None}


def plain_csv(rng, headers):
    def cell(header):
        return rng.choice(HEADERS[header]) if HEADERS[header] else str(rng.randint(1, 10**5))

    rows = [[f"Item {rng.choice('ABCD')}", *map(cell, headers)] for _ in range(rng.randint(3, 6))]
    rows += rng.sample(rows, rng.randint(0, 2))  # equal rows are told apart by their order
    return "".join(",".join(row) + "\n" for row in [["Name", *headers], *rows])


def report_csv(rng, headers):
    """With a title, labels typed once, and totals."""
    lines = [f"Sales of team {rng.choice(WORDS)},,,", ",,,", "Region,Rep,2023,2024"]
    for region in ("North", "South"):
        rows = [(rep, rng.randint(1, 900), rng.randint(1, 900)) for rep in rng.sample(WORDS, 3)]
        lines += [f"{region * (not at)},{a},{b},{c}" for at, (a, b, c) in enumerate(rows)]
        lines.append(f"{region} total,,{sum(r[1] for r in rows)},{sum(r[2] for r in rows)}")
    return "\n".join(lines) + "\n"


def two_tables_csv(rng, headers):
    return plain_csv(rng, headers) + "\n" * 12 + plain_csv(rng, headers)


def random_files(rng, count, make=plain_csv):
    headers = sorted(rng.sample(list(HEADERS), rng.randint(2, 5)), key=list(HEADERS).index)
    texts = (make(rng, headers).encode() for _ in range(count))
    return [JobFile.open(text, Settings(), f"{'xyz'[at]}.csv") for at, text in enumerate(texts)]


def results(job):
    return [job.combined] if job.one_table else job.data_tables


def frame_of(table):
    rows = [["" if value is None else str(value) for value in row] for row in table.rows()]
    return pd.DataFrame(rows, columns=table.untyped.names, dtype=object)


def unnumbered(name):
    """Twins are counted anew when one of them goes."""
    return name.partition(" (")[0]


def assert_survives_a_recipe(job):
    def outcome(job):
        return [(one.names, one.to_arrow().to_pylist()) for one in results(job)]

    fresh = Job().adding(*(JobFile.open(one.source, Settings(), one.name) for one in job.files))
    again = following(fresh, load_recipe(text := job_recipe(job)))
    assert outcome(again) == outcome(job), text
    assert outcome(following(fresh, load_recipe(job_recipe(again)))) == outcome(job), text


# Each picks an action for the frame, and does the same in pandas.


def set_value(rng, frame, row, name):
    value = rng.choice([*WORDS, "", "7"])
    frame.loc[row, name] = value
    return SetValue(row, name, value), frame


def replace_all(rng, frame, row, name):
    old, new = frame.loc[row, name], rng.choice([*WORDS, ""])
    return Replace(name, old, new), frame.replace({name: {old: new}})


def rename(rng, frame, row, name):
    new = rng.choice([one for one in [*HEADERS, *"PQRSTUVWXYZ"] if one not in frame])
    return Rename(name, new), frame.rename(columns={name: new})


def read_as_text(rng, frame, row, name):
    return ReadAs(name, "text"), frame


def split(rng, frame, row, name):
    parts = frame[name].str.split(" ", expand=True).fillna("")
    at = frame.columns.get_loc(name)
    parts.columns = [None] * parts.shape[1]
    pieces = [frame.iloc[:, :at], parts, frame.iloc[:, at + 1 :]]
    return SplitColumn(name, " "), pd.concat(pieces, axis=1)


def fill_down(rng, frame, row, name):
    values = frame[name].mask(frame[name] == "")
    filled = values.groupby(frame.attrs["parts"]).ffill()
    return FillDown(name), frame.assign(**{name: filled.where(filled.notna(), "")})


def join_above(rng, frame, row, name):
    def joined(first, second):
        return ("; " if first.isdigit() and second.isdigit() else " ").join(
            filter(None, (first, second))
        )

    if not row or frame.attrs["shares_cells"]:  # a cell that stands in both rows is not doubled
        return None
    frame.iloc[row - 1] = list(map(joined, frame.iloc[row - 1], frame.iloc[row]))
    return JoinAbove(row), frame.drop(row)


def leave_out_rows(rng, frame, row, name):
    rows = rng.sample(range(len(frame)), rng.randint(1, 2))
    return LeaveOutRows(rows), frame.drop(rows)


def filter_rows(rng, frame, row, name):
    text, keep = frame.loc[row, name], rng.random() < 0.3
    return FilterRows(name, text, keep=keep), frame[(frame[name] == text) == keep]


def leave_out_column(rng, frame, row, name):
    return LeaveOutColumns(name), frame.drop(columns=name)


def unpivot(rng, frame, row, name):
    moved = [one for one in frame.columns[1:] if frame[one].str.isdigit().all()]
    if not moved or any(one.endswith(")") for one in moved):  # a twin's number is no header
        return None
    kept = [one for one in frame if one not in moved]
    long = frame.melt(kept, moved, "?", "!", ignore_index=False).sort_index(kind="stable")
    return Unpivot(moved, kept), long.set_axis([*kept, None, None], axis=1)


def transpose(rng, frame, row, name):
    if frame.attrs["is_combined"] or frame.attrs["shares_cells"]:
        return None
    swapped = frame.iloc[:, 1:].T.reset_index()
    return Transpose(), swapped.set_axis([None] * swapped.shape[1], axis=1)


STEPS = (
    *(set_value, replace_all, rename, read_as_text, split, fill_down, join_above),
    *(leave_out_rows, filter_rows, leave_out_column, unpivot, transpose),
)


@pytest.mark.parametrize("files", [1, 3])
@pytest.mark.parametrize("seed", SEEDS)
def test_actions_give_what_pandas_gives(seed, files):
    rng = random.Random(seed)
    job = Job(one_table=files > 1).adding(*random_files(rng, files))
    frame, shares_cells = frame_of(results(job)[0]), files > 1
    for step in rng.choices(STEPS, k=6):
        (table,) = results(job)
        if min(frame.shape) < 2:
            break
        parts = table.untyped.origins[:, 0] if files > 1 else [0] * len(frame)
        given = frame.copy()
        given.attrs = {"parts": list(parts), "shares_cells": shares_cells, "is_combined": files > 1}
        if not (made := step(rng, given, rng.randrange(len(frame)), rng.choice(list(frame)))):
            continue
        action, expected = made
        job = job.with_actions(table, table.apply(action).actions)
        frame = frame_of(results(job)[0])
        assert frame.to_numpy().tolist() == expected.to_numpy().tolist(), results(job)[0].actions
        # Only the names that we make up have nothing to be compared with.
        names = [own if pd.isna(one) else one for one, own in zip(expected, frame, strict=True)]
        assert list(map(unnumbered, frame)) == list(map(unnumbered, names))
        shares_cells |= step in (fill_down, unpivot, transpose)
    assert_survives_a_recipe(job)


def offered_action(rng, table):
    """Any that a click, "Add a step" or a suggestion offers, so that new actions are tried too."""
    draft, kind = table.untyped, rng.choice(EVERY_ACTION)
    row, column = (rng.choice([None, *range(count)]) for count in table.shape)
    offers = [*kind.propose(draft), *filter(None, [kind.default_for(draft)])]
    for click in ((row, column), (None, column), (row, None)):
        for line in kind.menu(draft, *click) if click != (None, None) else ():
            had = getattr(line.action, line.asks, None)
            typed = rng.choice(line.choices or [" ", "Ash", "12"])
            is_typed = isinstance(had, str | tuple)
            offers.append(replace(line.action, **{line.asks: typed}) if is_typed else line.action)
    return rng.choice(offers) if offers else None


def random_change(rng, job):
    table, roll = rng.choice(results(job) if rng.random() < 0.6 else job.data_tables), rng.random()
    if roll < 0.7:
        action = offered_action(rng, table)
        return job.acting(table, action, similar=rng.random() < 0.4) if action else job
    if roll < 0.78:
        kept = [one for one in table.actions if rng.random() < 0.7]
        return job.with_actions(table, kept)
    if roll < 0.86:
        name = rng.choice(["unpivot", "leave_out_totals", "split_values", "indent_levels"])
        return job.with_settings(replace(job.settings, **{name: not getattr(job.settings, name)}))
    table = rng.choice(job.data_tables)
    found = table.found
    row = rng.randint(min(found.box.top + 1, found.box.bottom), found.box.bottom)
    of_rows = [one for one in Decision if one.anchor is Anchor.ROW]
    decision = rng.choice([*of_rows, Decision.SPLIT, Decision.JOIN_BELOW, Decision.JOIN_BELOW])
    return job.correcting(job.file_of(table), found.correct_row(decision, row))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_job_keeps_its_ledger_and_survives_a_recipe(seed):
    rng = random.Random(seed)
    make = rng.choice([plain_csv, report_csv, two_tables_csv])
    first, *later = random_files(rng, rng.randint(1, 3), make)
    job = Job(one_table=rng.random() < 0.4).adding(first)
    for _ in range(10):
        if later and rng.random() < 0.4:
            job = job.adding(later.pop())
        try:
            job = random_change(rng, job)
        except UnreadableInput:  # it would have changed nothing
            continue
        if job.one_table and not job.combined:
            return
        for table in results(job):  # each raises if a cell has no fate
            assert table.to_arrow().shape == table.shape
            assert all(doubt.message for doubt in table.doubts)
    assert_survives_a_recipe(job)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_file_added_later_takes_shared_actions_as_one_that_was_there(seed):
    rng = random.Random(seed)
    first, second = random_files(rng, 2, rng.choice([plain_csv, report_csv]))
    start = Job(settings=Settings(unpivot=rng.random() < 0.3))
    early, late = start.adding(first, second), start.adding(first)
    for _ in range(8):
        with suppress(UnreadableInput):
            if action := offered_action(rng, late.tables[0]):
                early, late = (
                    job.acting(job.tables[0], action, similar=True) for job in (early, late)
                )
    replayed = following(Job().adding(second), load_recipe(job_recipe(early)))
    for job in (late.adding(second), replayed):
        assert job.tables[-1].rows() == early.tables[-1].rows()


@pytest.mark.parametrize("seed", SEEDS)
def test_after_any_actions_a_row_with_other_figures_stays(seed):
    rng = random.Random(seed)
    text = plain_csv(rng, ["Kind", "Place", "Web", "Post"])
    other = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), text)
    job, later = (Job().adding(JobFile.open(one.encode(), Settings())) for one in (text, other))
    for _ in range(6):
        with suppress(UnreadableInput):
            if action := offered_action(rng, job.tables[0]):
                job = job.acting(job.tables[0], action)
    if height := job.tables[0].shape[0]:
        job = job.acting(job.tables[0], LeaveOutRows(rng.randrange(height)))
        last = following(later, load_recipe(job_recipe(job))).tables[0].untyped_stages[-1]
        assert last.action == job.tables[0].actions[-1]
        assert not last.outcome.did
        assert last.outcome.doubts
