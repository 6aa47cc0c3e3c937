"""What we say where we are not sure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .corrections import Corrections
from .places import Box


@dataclass(frozen=True)
class Doubt:
    """A close call in one sentence, with its place and the way to the other reading."""

    message: str
    place: Box | None = None
    other: str = ""  # a button's words for the other reading; "" when there is none to take
    corrections: Corrections = ()  # taking it adds these,
    settings: Mapping[str, Any] = field(default_factory=dict)  # and changes these
    chooser: str = ""  # a setting with many choices, whose control belongs beside the doubt

    def __str__(self) -> str:
        return self.message
