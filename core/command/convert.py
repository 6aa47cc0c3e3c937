"""`unmerge convert`: read each file, say what is in doubt, and hand the tables to the output."""

import sys
from argparse import ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from ..combine import combine, same_columns
from ..document import open_document
from ..errors import UnreadableInput
from ..model.doubt import Doubt
from ..model.sheet import Kind
from ..model.words import counted, quoted
from ..recipe import Recipe, fit_recipe, load_recipe, save_recipe
from ..settings import with_assignments
from ..table import Table
from ..values.columns import CHOICES
from ..values.dates import DAY_FIRST
from ..values.doubts import TwoWays
from ..writers.dataset import Dataset
from .output import Output, replacing
from .terminal import progress_bar, say

STANDARD_INPUT = "-"


def convert(options: Namespace) -> bool:
    """Whether every file could be read. One that can't doesn't stop the others."""
    recipe = _recipe(options)
    inputs = [Path(name) for name in options.files]
    output = Output.of(options.output, options.to, [*inputs, *filter(None, [options.recipe])])
    files: list[list[Table]] = []
    for name in options.files:
        try:
            tables, recipe_text = _read(
                name, recipe, options, saving=options.save_recipe and not files
            )
        except UnreadableInput as error:
            say(f"{name}: {error}")
            continue
        except Exception as error:
            say(f"{name}: This didn't work, through a fault of ours: {error!r}")
            continue
        files.append(tables)
        if recipe_text:
            with replacing(options.save_recipe, inputs) as file:
                file.write(recipe_text.encode())
    if files:
        _check_fill_down([table for own in files for table in own])
        _deliver(files, output, options.combine)
    return len(files) == len(options.files)


def _recipe(options: Namespace) -> Recipe:
    """The one that was named, or an empty one, with `--set` on top."""
    try:
        recipe = load_recipe(options.recipe.read_bytes()) if options.recipe else Recipe()
    except OSError as error:
        raise ArgumentTypeError(f"{options.recipe}: {error.strerror}.") from None
    except UnreadableInput as error:
        raise ArgumentTypeError(f"{options.recipe}: {error}") from None
    try:
        return replace(recipe, settings=with_assignments(recipe.settings, options.set))
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _read(name: str, recipe: Recipe, options: Namespace, saving: bool) -> tuple[list[Table], str]:
    """A file's tables, and its own recipe if that is wanted."""
    source = sys.stdin.buffer.read() if name == STANDARD_INPUT else name
    with progress_bar(f"Reading {name}") as progress:
        document = open_document(source, recipe.settings, progress=progress)
    with progress_bar(f"Cleaning {name}") as progress:
        fit = fit_recipe(recipe, document)
        tables = fit.attach(document.tables(recipe.settings, fit.corrections))
        chosen = _chosen(tables, options.table)
        for done, table in enumerate(chosen, 1):
            table.stages  # noqa: B018 - the steps run now, while the bar is up
            progress(done / len(chosen))
    return chosen, save_recipe(document, recipe.settings, fit.corrections) if saving else ""


def _chosen(tables: list[Table], number: int | None) -> list[Table]:
    if number is None:
        return [table for table in tables if table.is_data]
    if not 1 <= number <= len(tables):
        raise UnreadableInput(
            f"There is no table {number}: it has {counted(len(tables), 'table')}."
        )
    return [tables[number - 1]]


def _check_fill_down(tables: list[Table]) -> None:
    """In the app these columns are picked from a list; here they can be mistyped."""
    stages = (stage for table in tables for stage in table.stages if stage.step.key == "fill_down")
    known = {name.casefold() for stage in stages for name in stage.before.names}
    for name in tables[0].settings.fill_down:
        if name.casefold() not in known:
            say(f"No table has a column {quoted(name)} to fill down.")


def _deliver(files: list[list[Table]], output: Output, combining: bool) -> None:
    tables = [table for own in files for table in own]
    if combining:
        groups = sorted(same_columns(tables), key=len, reverse=True)
        for table in (table for group in groups[1:] for table in group):
            say(f"{_place(table)}: Its columns differ, so it is kept apart from the first table.")
    else:
        groups = [[table] for table in tables]
    written = groups if output.holds_several else groups[:1]
    for table in (table for group in written for table in group):
        for doubt in table.doubts:
            say(f"{_place(table)}: {doubt}{_way_out(doubt)}")

    if combining:
        output.write([[combine(group) for group in written]])
    elif output.holds_several:
        output.write([[Dataset.of(table) for table in own] for own in files])
    else:
        output.write([[Dataset.of(tables[0])]])
    if len(written) < len(groups):
        say("Only the first table was written. Use --table N or -o FOLDER/ for the others:")
        for own in files:
            for number, table in enumerate(own, 1):
                if table not in written[0]:
                    size = f"{counted(table.shape[0], 'row')} x {counted(table.shape[1], 'column')}"
                    say(f"  {number}. {_place(table)}, {size}  {table.title}".rstrip())


def _place(table: Table) -> str:
    cells = f"{table.sheet}!{table.range}" if table.sheet else table.range
    return f"{table.source} {cells}".lstrip()


def _way_out(doubt: Doubt) -> str:
    """In place of the app's buttons: the settings that take the other reading, if any do."""
    answers = [doubt, doubt.second] if isinstance(doubt, TwoWays) and doubt.second else [doubt]
    ways = []
    for answer in answers:
        settings = dict(answer.settings)
        if answer.corrections and (choice := CHOICES.get(answer.corrections[0].text)):
            name = "date_order" if choice.kind == Kind.DATE else "decimal_mark"
            settings[name] = choice.convention or DAY_FIRST
        if flags := [f'--set "{name}={value}"' for name, value in settings.items()]:
            ways.append(f" {answer.other}: {' '.join(flags)}.")
    return "".join(ways)
