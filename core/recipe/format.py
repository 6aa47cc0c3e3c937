"""The recipe file. Its keys are the field names below: add to them, but never change one."""

import json
from dataclasses import dataclass, field, fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from ..errors import UnreadableInput
from ..model.corrections import ACTIONS, Action, Anchor
from ..model.words import quoted
from ..settings import SPECS, Settings
from ..values.columns import CHOICES

VERSION = 1
VERSION_KEY = "unmerge_recipe"


@dataclass(frozen=True)
class RowMark:
    """A row, known by what it says."""

    labels: tuple[str, ...]
    offset: int = 0  # the row that is meant lies this far below the one with the labels
    every: bool = False  # all the rows with these labels are meant
    nth: int = 1  # or else this one,
    of: int = 1  # among so many,
    above: str = ""  # with this label in the row above,
    cells: tuple[str, ...] = ()  # and these values, which no other row had


@dataclass(frozen=True)
class RangeEnd:
    """The left or right end of a range, known by a label in its header row."""

    label: str
    nth: int = 1
    of: int = 1
    beyond: int = 0  # the range goes on for this many columns past the label
    open: bool = False  # nothing stood beside it, so what stands there now is a new column


@dataclass(frozen=True)
class Edges:
    left: RangeEnd
    right: RangeEnd
    before: RowMark | None = None  # the first row under the range; None if there was none
    gap: bool = False  # it ended at its first blank row


@dataclass(frozen=True)
class SavedCorrection:
    action: Action
    row: RowMark | None = None
    edges: Edges | None = None
    column: str = ""  # its header; "" for a column that has none
    nth: int = 1  # among the columns with that header
    added: str = ""  # instead, the name of a column that a step added
    text: str = ""


@dataclass(frozen=True)
class SavedTable:
    sheet: str = ""
    title: str = ""
    columns: tuple[str, ...] = ()
    corrections: tuple[SavedCorrection, ...] = ()


@dataclass(frozen=True)
class Recipe:
    settings: Settings = field(default_factory=Settings)
    tables: tuple[SavedTable, ...] = ()


def recipe_text(recipe: Recipe) -> str:
    return json.dumps({VERSION_KEY: VERSION, **_plain(recipe)}, ensure_ascii=False, indent=2) + "\n"


def _plain(value: Any) -> Any:
    """As JSON holds it, less every field that has its default."""
    if is_dataclass(value):
        given = ((one, getattr(value, one.name)) for one in fields(value))
        return {one.name: _plain(own) for one, own in given if own != one.default}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def load_recipe(data: bytes | str) -> Recipe:
    """Raises UnreadableInput for what is no recipe, is damaged, or comes from a newer version."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableInput(
            f"This is not a recipe, or it is damaged{place}: choose a file saved as a recipe."
        ) from None
    if not isinstance(content, dict) or VERSION_KEY not in content:
        raise UnreadableInput("This is not a recipe: choose a file saved as a recipe.")
    version = content.pop(VERSION_KEY)
    if type(version) is int and version > VERSION:
        raise UnreadableInput("This recipe comes from a newer Unmerge: update Unmerge to use it.")
    try:
        if version != VERSION:
            raise ValueError("it has no version number")
        recipe: Recipe = _built(Recipe, content, "recipe")
        for table in recipe.tables:
            for correction in table.corrections:
                _check(correction)
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise UnreadableInput(
            f"This recipe is damaged or from a newer Unmerge ({cause}): save it again, or update."
        ) from None
    return recipe


def _built(kind: Any, value: Any, name: str) -> Any:
    """The value as the annotated type. Raises ValueError where it is something else."""
    if isinstance(kind, UnionType):
        return None if value is None else _built(get_args(kind)[0], value, name)
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_built(get_args(kind)[0], item, name) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        types = {one.name: one.type for one in fields(kind)}
        if unknown := value.keys() - types.keys():
            noun = "setting" if types.keys() == SPECS.keys() else "entry"
            raise ValueError(f"there is no {noun} {quoted(ascii(min(unknown))[1:-1])}")
        try:
            return kind(**{key: _built(types[key], own, key) for key, own in value.items()})
        except TypeError:
            raise ValueError(f"something is missing in {quoted(name)}") from None
    if kind is Action and value in tuple(Action):
        return ACTIONS[value]
    if type(value) is kind or (kind is float and type(value) is int):
        str(value).encode()  # JSON can spell half a character, which no file could hold
        return value
    raise ValueError(f"{quoted(name)} can't be {quoted(ascii(value))}")


def _check(correction: SavedCorrection) -> None:
    action, row, edges = correction.action, correction.row, correction.edges
    if action.anchor not in (Anchor.COLUMN, Anchor.TABLE) and not (row and row.labels):
        raise ValueError(f"{quoted(action)} names no row")
    if action.anchor is Anchor.RANGE and not (
        edges and min(edges.left.beyond, edges.right.beyond) >= 0
    ):
        raise ValueError(f"{quoted(action)} has no edges")
    marks = (row, edges.left, edges.right, edges.before) if edges else (row,)
    if not all(1 <= mark.nth <= mark.of for mark in marks if mark):
        raise ValueError(f"{quoted(action)} counts wrongly")
    if action.asks == "type" and correction.text not in CHOICES:
        raise ValueError(f"there is no type {quoted(correction.text)}")
