"""Doubts as lines of text. In place of the app's buttons, they name the options to use."""

from collections.abc import Iterable

from ..combine import Combined, CombinedAnswer
from ..combine.named import before_types
from ..model.doubt import Doubt
from ..model.phrases import counted, quoted
from ..outline.verdict import Balance, verdict_of
from ..steps.reshape.fill_down import columns_named
from ..table import Table
from .terminal import say


def place_of(table: Table) -> str:
    cells = f"{table.sheet}!{table.range}" if table.sheet else table.range
    return f"{table.source} {cells}".lstrip()


def say_doubts(raised: Iterable[tuple[Table, Doubt]]) -> None:
    for table, doubt in raised:
        say(f"{place_of(table)}: {doubt}{_way_out(doubt)}")


def say_combined_doubts(combined: Combined) -> None:
    for doubt in combined.doubts:
        answer = doubt.answers[0] if doubt.answers else None
        if isinstance(answer, CombinedAnswer) and (chosen := answer.combining):
            parts = chosen.apart != combined.combining.apart
            first, second = (chosen.apart if parts else chosen.together)[-1]
            flag = f'--{"apart" if parts else "together"} "{first}" "{second}"'
            say(f"{doubt} {answer.label}: {flag}.")
        else:
            say(f"{doubt}{_way_out(doubt)}")
    say_totals_inside(combined.tables)


def say_totals_inside(tables: Iterable[Table]) -> None:
    """A long table is made to be summed, which a total among its values would spoil."""
    for table in tables:
        if table.settings.leave_out_totals or table.settings.unpivot:
            check = verdict_of(table.result, table.settings)
            if check.state == Balance.TOTALS_INSIDE:
                say(f"{place_of(table)}: {check.sentence}")


def say_unwritten(files: list[list[Table]], written: list[Table]) -> None:
    say("Only the first table was written. Use --table N or -o FOLDER/ for the others:")
    for own in files:
        for number, table in enumerate(own, 1):
            if table not in written:
                size = f"{counted(table.shape[0], 'row')} x {counted(table.shape[1], 'column')}"
                say(f"  {number}. {place_of(table)}, {size}  {table.title}".rstrip())


def say_mistyped(tables: list[Table], paired: list[str]) -> None:
    """In the app, the columns to match or to fill down are picked from a list."""
    known = {name.casefold() for table in tables for name in before_types(table).names}
    for name in paired:
        if name.casefold() not in known:
            say(f"No table has a column {quoted(name)} to match or keep apart.")
    stages = [(s, table) for table in tables for s in table.stages if s.step.key == "fill_down"]
    for name in tables[0].settings.fill_down:
        if not any(columns_named(s.before, name, table.corrections) for s, table in stages):
            say(f"No table has a column {quoted(name)} to fill down.")


def _way_out(doubt: Doubt) -> str:
    ways = []
    for answer in doubt.answers:
        settings = {**answer.settings, **answer.file_settings}
        if flags := [f'--set "{name}={_typed(value)}"' for name, value in settings.items()]:
            ways.append(f" {answer.label}: {' '.join(flags)}.")
    return "".join(ways)


def _typed(value: object) -> str:
    return "|".join(value) if isinstance(value, tuple) else str(value)
