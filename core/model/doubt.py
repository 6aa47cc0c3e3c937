"""What we say where we are not sure, and what a person can answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .corrections import Corrections
from .places import Box


@dataclass(frozen=True)
class Answer:
    """A label and a change: a doubt's button, a suggestion, or another reading of a table."""

    label: str
    corrections: Corrections = ()  # taking it adds these,
    settings: Mapping[str, Any] = field(default_factory=dict)  # and changes these
    actions: tuple[Any, ...] = ()  # of core.actions; they go to the end of the table's list,
    instead_of: Any = None  # or in the place of this one
    file_settings: Mapping[str, Any] = field(default_factory=dict)  # the same, for a whole file


@dataclass(frozen=True)
class Doubt:
    """A close call in one sentence, with its place and the ways to read it otherwise."""

    message: str
    place: Box | None = None  # a reader's doubt without one is about the whole sheet
    answers: tuple[Answer, ...] = ()
    chooser: str = ""  # a setting with many choices, whose control belongs beside the doubt
    parts: tuple[
        int, ...
    ] = ()  # of a combined table, those that raised it; its place is in the first
    of_job: bool = False  # it is about no table, although the first one carries it

    def __str__(self) -> str:
        return self.message
