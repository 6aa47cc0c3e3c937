"""`--suggest` and `--take`."""

from argparse import ArgumentTypeError
from collections.abc import Sequence

from ..job import Job
from ..model.phrases import quoted
from ..result import Result, Suggestion
from ..table import Table
from .messages import place_of
from .terminal import printable, say


def list_suggestions(results: Sequence[Result]) -> None:
    for result in results:
        print(printable(f"{_name(result)}:" + " Nothing to suggest." * (not result.suggestions)))
        for number, one in enumerate(result.suggestions, 1):
            print(printable(f"  {number}. {one.label}: {', '.join(one.preview.names)}"))


def taking(job: Job, results: Sequence[Result], wanted: str) -> Job:
    """In each table that has it. What a number stood for is said, since it may differ."""
    found = [_meant(result.suggestions, wanted) for result in results]
    if not any(found):
        raise ArgumentTypeError(f"There is no suggestion {quoted(wanted)}: --suggest lists them.")
    for result, one in zip(results, found, strict=True):
        say(f"{_name(result)}: " + (f"{one.label}." if one else f"No suggestion {quoted(wanted)}."))
    taken = [(result, one.answer) for result, one in zip(results, found, strict=True) if one]
    if own := [(table, answer) for table, answer in taken if isinstance(table, Table)]:
        return job.taking_each(own)
    return job.taking(taken[0][1], taken[0][0])


def _meant(suggestions: Sequence[Suggestion], wanted: str) -> Suggestion | None:
    for number, one in enumerate(suggestions, 1):
        if wanted == str(number) or one.label.casefold().startswith(wanted.casefold() or "\0"):
            return one
    return None


def _name(result: Result) -> str:
    return place_of(result) if isinstance(result, Table) else "One table"
