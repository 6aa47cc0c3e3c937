"""Actions as the words of a `--do` option, and back."""

from collections.abc import Sequence
from dataclasses import MISSING, Field, fields
from typing import Any

from ..actions import ACTIONS
from ..actions.action import Action
from ..settings import parsed_like

_ROWS = ("row", "rows")


def action_from(words: Sequence[str]) -> Action:
    """From its name and NAME=VALUE for each argument. Raises ValueError."""
    name, *assignments = words
    if not (kind := ACTIONS.get(name.replace("-", " "))):
        raise ValueError(f"There is no action {name!r}: `unmerge convert --help` lists them.")
    known = {one.name: one for one in fields(kind)}
    given: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if key not in known or not equals:
            raise ValueError(f"{assignment!r} is no argument of {usage(kind)}.")
        given[key] = _value(known[key], text)
    if any(one.default is MISSING and key not in given for key, one in known.items()):
        raise ValueError(f"An argument is missing: write {usage(kind)}.")
    return kind(**given)


def _value(argument: Field[Any], text: str) -> object:
    if argument.name in _ROWS:
        if not all(one.isdecimal() and int(one) for one in text.split("|")):
            raise ValueError(f"{argument.name} counts the result's rows from 1, not {text!r}.")
        rows = tuple(int(one) - 1 for one in text.split("|"))
        return rows if argument.name == "rows" else rows[0]
    if getattr(argument.type, "__origin__", None) is tuple:
        return tuple(text.split("|"))
    example = argument.type() if callable(argument.type) else ""
    if type(value := parsed_like(text, example)) is not type(example):
        raise ValueError(f"{argument.name} can't be {text!r}.")
    return value


def usage(kind: type[Action]) -> str:
    named = (f"{one.name}=" if one.default is MISSING else f"[{one.name}=]" for one in fields(kind))
    return " ".join([kind.name.replace(" ", "-"), *named])


def as_option(action: Action) -> str:
    given = ((one, getattr(action, one.name)) for one in fields(action))
    words = (f"{one.name}={as_typed(value)}" for one, value in given if value != one.default)
    return " ".join(["--do", action.name.replace(" ", "-"), *(f'"{word}"' for word in words)])


def as_typed(value: object) -> str:
    return "|".join(value) if isinstance(value, tuple) else str(value)
