"""Doubts as lines of text. In place of the app's buttons, they name the options to use."""

from collections.abc import Iterable

from ..actions.totals import LeaveOutTotals
from ..actions.unpivot import Unpivot
from ..combine import Combined, CombinedAnswer
from ..model.doubt import Doubt
from ..model.phrases import counted, listed, quoted
from ..outline.verdict import Balance
from ..result import Result
from ..table import Table
from .actions import as_option, as_typed
from .terminal import say

BRING_IN = 'Bring it in: --set "keep_hidden=true".'


def place_of(table: Table) -> str:
    cells = f"{table.sheet}!{table.range}" if table.sheet else table.range
    return f"{table.source} {cells}".lstrip()


def say_doubts(raised: Iterable[tuple[Table, Doubt]]) -> None:
    for table, doubt in raised:
        place = "" if doubt.of_job else f"{place_of(table)}: "
        say(f"{place}{doubt}{_way_out(doubt)}")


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
        if any(isinstance(action, LeaveOutTotals | Unpivot) for action in table.actions):
            check = table.check
            if check.state in (Balance.TOTALS_INSIDE, Balance.MAYBE_TOTALS):
                say(f"{place_of(table)}: {check.sentence}")


def say_hidden(results: Iterable[Result]) -> None:
    if hidden := list(dict.fromkeys(one for result in results for one in result.hidden)):
        say(f"Left out, as the file hides it: {listed(hidden, most=8)}. {BRING_IN}")


def say_unwritten(files: list[list[Table]], written: list[Table]) -> None:
    say("Only the first table was written. Use --table N or -o FOLDER/ for the others:")
    for own in files:
        for number, table in enumerate(own, 1):
            if table not in written:
                size = f"{counted(table.shape[0], 'row')} x {counted(table.shape[1], 'column')}"
                say(f"  {number}. {place_of(table)}, {size}  {table.title}".rstrip())


def say_mistyped(tables: list[Table], paired: list[str]) -> None:
    """In the app, the columns to match are picked from a list."""
    known = {name.casefold() for table in tables for name in table.untyped.names}
    for name in paired:
        if name.casefold() not in known:
            say(f"No table has a column {quoted(name)} to match or keep apart.")


def _way_out(doubt: Doubt) -> str:
    ways = []
    for answer in doubt.answers:
        settings = {**answer.settings, **answer.file_settings}
        flags = [f'--set "{name}={as_typed(value)}"' for name, value in settings.items()]
        if flags := flags or [
            as_option(one) for one in answer.actions if answer.instead_of is None
        ]:
            ways.append(f" {answer.label}: {' '.join(flags)}.")
    return "".join(ways)
