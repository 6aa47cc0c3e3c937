"""`unmerge convert`: read each file, say what is in doubt, and hand the tables to the output."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from ..actions.action import Action
from ..combine import combine, same_columns
from ..combine.combined import in_each, work_out
from ..errors import UnreadableInput
from ..job import Job, JobFile, job_recipe
from ..job.recipes import job_of
from ..library import narrowed, read_recipe, with_choices
from ..model.phrases import counted
from ..readers import Progress
from ..recipe import Recipe
from ..recipe.tables import slot_of
from ..result import Result
from ..settings import with_assignments
from ..steps.hidden import is_hidden
from ..table import Table
from ..writers.dataset import Dataset
from .actions import action_from
from .messages import (
    BRING_IN,
    place_of,
    say_combined_doubts,
    say_doubts,
    say_hidden,
    say_mistyped,
    say_totals_inside,
    say_unwritten,
)
from .output import Output, inputs_of, save_file
from .suggestions import list_suggestions, taking
from .terminal import STANDARD_INPUT, progress_bar, say

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_Read = tuple[JobFile, list[Table]]  # with the tables that are asked for


def convert(options: Namespace) -> bool:
    """Whether every file could be read. One that can't doesn't stop the others."""
    recipe, actions = _recipe(options), _actions(options)
    inputs = [*inputs_of(options.files), *filter(None, [options.recipe])]
    output = Output.of(options.output, options.to, [*inputs, *filter(None, [options.save_recipe])])
    read = _read_all(options, recipe)
    files = [file for file, _ in read]
    slots = [set(map(slot_of, tables)) for _, tables in read]
    if not files:
        return False
    job = job_of(files, recipe)
    chosen = [
        [table for table in file.tables if slot_of(table) in own]
        for file, own in zip(job.files, slots, strict=True)
    ]
    if job.one_table and _narrows(options):
        wanted = [table for own in chosen for table in own]
        job = job.including(set(job.data_tables) - set(wanted), False).including(wanted, True)
    if actions:
        job = _acting(job, [table for own in chosen for table in own], actions)
        chosen = [list(map(job.current, own)) for own in chosen]
    for wanted in options.take:
        job = taking(job, _results(job, [table for own in chosen for table in own]), wanted)
        chosen = [list(map(job.current, own)) for own in chosen]
    if options.save_recipe:
        whole = job.one_table or recipe.files
        saved = job_recipe(job if whole else replace(job, files=job.files[:1]))
        save_file(options.save_recipe, saved.encode(), inputs)
    paired = [name for pair in (*options.together, *options.apart) for name in pair]
    say_mistyped([table for own in chosen for table in own], paired)
    if options.suggest:
        list_suggestions(_results(job, [table for own in chosen for table in own]))
    elif job.one_table:
        _deliver_one(job, output)
    else:
        _deliver(chosen, job, output, options.combine)
    return len(files) == len(options.files)


def _recipe(options: Namespace) -> Recipe:
    """The one that was named, or an empty one, with the options on top."""
    try:
        recipe = read_recipe(options.recipe)
    except UnreadableInput as error:
        raise ArgumentTypeError(f"{options.recipe}: {error}") from None
    one_table = options.combine_all or (recipe.one_table and not options.combine)
    if (options.label or options.together or options.apart) and not (one_table or options.combine):
        raise ArgumentTypeError("--label, --together and --apart go with --combine-all.")
    labels = {origin: name for origin, _, name in (one.partition("=") for one in options.label)}
    try:
        return replace(
            recipe,
            settings=with_assignments(recipe.settings, options.set),
            combining=with_choices(recipe.combining, labels, options.together, options.apart),
            one_table=one_table,
            every_kind=recipe.every_kind if recipe.one_table else options.combine_all,
        )
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _actions(options: Namespace) -> list[Action]:
    try:
        return list(map(action_from, options.do))
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _results(job: Job, tables: list[Table]) -> Sequence[Result]:
    """The one table, or else each."""
    return [job.combined] if job.one_table and job.combined else tables


def _acting(job: Job, tables: list[Table], actions: list[Action]) -> Job:
    """What doesn't fit a table is among its doubts."""
    first: tuple[Action, ...] = ()
    if job.one_table:  # these come before stacking, which may be too much without them
        first = in_each((*job.actions, *actions))[len(job.actions) :]
        job = replace(job, actions=(*job.actions, *first))
    lists = {}
    try:
        for result in _results(job, tables):
            acted = result.apply(*actions[len(first) :])
            why = acted.why_idle(len(result.actions) - len(first), len(actions))
            if why and why not in map(str, acted.doubts):
                say(f"Nothing was changed. {why}")
            if not isinstance(result, Table):
                return job.with_actions(result, acted.actions)
            lists[result] = acted.actions
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return job.with_lists(lists)


def _read_all(options: Namespace, recipe: Recipe) -> list[_Read]:
    """Each kind of work is done for all the files in turn, which many small ones gain by."""
    seen: Counter[str] = Counter()

    def opened(name: str, progress: Progress) -> JobFile:
        source = sys.stdin.buffer.read() if name == STANDARD_INPUT else name
        return JobFile.open(source, recipe.settings, progress=progress)

    def searched(file: JobFile, progress: Progress) -> _Read:
        file = file.fitting(recipe, seen[file.name])
        file, tables = narrowed(file, options.sheet, options.range, options.header_rows)
        if options.table is not None:
            tables = [_numbered(tables if options.sheet else file.tables, options.table)]
            if not (options.sheet or file.settings.keep_hidden) and is_hidden(tables[0].found):
                raise UnreadableInput(f"The file hides table {options.table}. {BRING_IN}")
        seen[file.name] += 1
        return file, tables

    def cleaned(read: _Read, progress: Progress) -> _Read:
        work_out(read[1], progress)
        return read

    names = options.files
    files = _each("Reading", opened, dict(enumerate(names)), names)
    found = _each("Searching", searched, files, names)
    return list(_each("Cleaning", cleaned, found, names).values())


def _each(
    doing: str, work: Callable[[_In, Progress], _Out], given: dict[int, _In], names: Sequence[str]
) -> dict[int, _Out]:
    """By the files' positions. One that fails is left out, with a word."""
    done = {}
    for at, one in given.items():
        count = f" ({at + 1} of {len(names)})" * (len(names) > 1)
        try:
            with progress_bar(f"{doing} {names[at]}{count}") as progress:
                done[at] = work(one, progress)
        except UnreadableInput as error:
            say(f"{names[at]}: {error}")
        except Exception as error:
            say(f"{names[at]}: This didn't work, through a fault of ours: {error!r}")
    return done


def _narrows(options: Namespace) -> bool:
    given = (options.table, options.sheet, options.range, options.header_rows)
    return any(one is not None for one in given)


def _numbered(tables: list[Table], number: int) -> Table:
    if not 1 <= number <= len(tables):
        has = counted(len(tables), "table")
        raise UnreadableInput(f"There is no table {number}: it has {has}.")
    return tables[number - 1]


def _deliver_one(job: Job, output: Output) -> None:
    for one in job.selection.left_out:
        say(f"{place_of(one.table)}: Left out, since {one.reason}.")
    if not job.combined:
        raise ArgumentTypeError("The recipe leaves out every table.")
    say_combined_doubts(job.combined)
    say_hidden([job.combined])
    output.write([[Dataset.of(job.combined)]])


def _deliver(files: list[list[Table]], job: Job, output: Output, combining: bool) -> None:
    tables = [table for own in files for table in own]
    if combining:
        groups = sorted(same_columns(tables), key=len, reverse=True)
        for table in (table for group in groups[1:] for table in group):
            say(
                f"{place_of(table)}: Its columns differ, so it is kept apart from the first table."
                " Use --combine-all to take it in."
            )
    else:
        groups = [[table] for table in tables]
    written = groups if output.holds_several else groups[:1]
    say_hidden(table for group in written for table in group)

    if combining:
        combined = [combine(group, job.combining, job.actions) for group in written]
        for one in combined:
            say_combined_doubts(one)
        output.write([list(map(Dataset.of, combined))])
    else:
        say_doubts((table, doubt) for (table,) in written for doubt in table.doubts)
        say_totals_inside(table for (table,) in written)
        own_files = files if output.holds_several else written
        output.write([[Dataset.of(table) for table in own] for own in own_files])
    if len(written) < len(groups):
        say_unwritten(files, written[0])
