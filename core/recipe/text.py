"""A recipe as JSON text, and back."""

import json
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from ..actions import ACTIONS
from ..actions.action import Action
from ..combine.choices import ORIGINS
from ..errors import UnreadableInput
from ..model.corrections import DECISIONS, Anchor, Decision
from ..model.lineage import check_fingerprints
from ..model.phrases import quoted
from ..settings import SPECS
from .format import Heading, OlderRow, RangeEnd, Recipe, SavedCorrection
from .older.upgrade import STAGES, upgraded
from .versions import RECIPE_DEFAULTS, VERSION, stored

VERSION_KEY = "unmerge_recipe"
_START = 1_000_000  # bytes that are searched for it; a tool may have sorted the keys


def recipe_text(recipe: Recipe) -> str:
    content = {VERSION_KEY: VERSION, **_plain(recipe), "settings": stored(recipe.settings)}
    return json.dumps(content, ensure_ascii=False, indent=2) + "\n"


def _plain(value: Any) -> Any:
    """As JSON holds it, less every field that has its default."""
    if is_dataclass(value):
        given = ((one, getattr(value, one.name)) for one in fields(value) if one.compare)
        named = {"do": value.name} if isinstance(value, Action) else {}
        return named | {one.name: _plain(own) for one, own in given if own != one.default}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def is_recipe(data: bytes) -> bool:
    """Whether it was meant as one, damaged or not. Notepad may have saved it as UTF-16."""
    encoding = json.detect_encoding(data[:4])
    start = data[:_START].decode(encoding, "ignore").lstrip()
    return start.startswith("{") and f'"{VERSION_KEY}"' in start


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
        if type(version) is not int or version < 1:
            raise ValueError("it has no version number")
        if isinstance(settings := content.get("settings", {}), dict):
            unsaid = {name: _plain(value) for name, value in RECIPE_DEFAULTS.items()}
            content["settings"] = unsaid | settings
        recipe: Recipe = _built(
            Recipe, content if version == VERSION else _upgraded(content, version), "recipe"
        )
        _check_recipe(recipe)
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise UnreadableInput(
            f"This recipe is damaged or from a newer Unmerge ({cause}): save it again, or update."
        ) from None
    return recipe


def _upgraded(content: dict[str, Any], version: int) -> dict[str, Any]:
    try:
        return upgraded(content, version)
    except (AttributeError, KeyError, TypeError):
        raise ValueError("an entry has not the form that its version had") from None


def _built(kind: Any, value: Any, name: str) -> Any:
    """The value as the annotated type. Raises ValueError where it is something else."""
    if isinstance(kind, UnionType):
        first, second = get_args(kind)
        return value if type(value) is second else _built(first, value, name)
    if kind is Action and isinstance(value, dict):
        value = dict(value)
        if (do := str(value.pop("do", ""))) not in ACTIONS:
            raise ValueError(f"there is no action {quoted(ascii(do)[1:-1])}")
        kind = ACTIONS[do]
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
    if kind is Decision and value in tuple(Decision):
        return DECISIONS[value]
    if type(value) is kind or (kind is float and type(value) is int):
        str(value).encode()  # JSON can spell half a character, which no file could hold
        return value
    raise ValueError(f"{quoted(name)} can't be {quoted(ascii(value))}")


def _check_recipe(recipe: Recipe) -> None:
    of_files = (table for file in recipe.files for table in file.tables)
    for table in (*recipe.tables, *of_files, *recipe.shared):
        for correction in table.corrections:
            _check(correction)
        if table.names and len(table.names) != len(table.columns):
            raise ValueError("a table has not one name for each column")
        for one in table.older_actions:
            if one.stage not in STAGES:
                raise ValueError("an action has no place among the steps")
            _check_marks(one.action.name, one.row)
    if any(len(rule.corrections) + bool(rule.every_action) != 1 for rule in recipe.shared):
        raise ValueError("a shared entry has not exactly one change")
    chosen = recipe.combining
    if any(len(pair) != 2 for pair in (*chosen.together, *chosen.apart)):
        raise ValueError("two names are expected where columns are matched")
    if any(label.origin not in ORIGINS for label in chosen.labels):
        raise ValueError(f"a label comes from one of {', '.join(ORIGINS)}")


def _check(one: SavedCorrection) -> None:
    action, edges = one.action, one.edges
    row = (one.row or one.older_row) if action.anchor is Anchor.ROW else one.heading
    if not row and action.anchor not in (Anchor.COLUMN, Anchor.TABLE):
        raise ValueError(f"{quoted(action)} names no row")
    if action.anchor is Anchor.RANGE and not (
        edges and min(edges.left.beyond, edges.right.beyond) >= 0
    ):
        raise ValueError(f"{quoted(action)} has no edges")
    ends = (edges.left, edges.right, edges.before) if edges else ()
    _check_marks(action, one.heading, one.older_row, *ends)


def _check_marks(change: str, *marks: Heading | OlderRow | RangeEnd | None) -> None:
    for mark in filter(None, marks):
        labels = (mark.label,) if isinstance(mark, RangeEnd) else mark.labels
        if not labels:
            raise ValueError(f"{quoted(change)} names no row")
        if not 1 <= mark.nth <= mark.of:
            raise ValueError(f"{quoted(change)} counts wrongly")
        check_fingerprints(*labels, *(mark.also + mark.cells if isinstance(mark, OlderRow) else ()))
