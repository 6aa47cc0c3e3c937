"""What keeps an old recipe meaning what it meant."""

from collections.abc import Sequence
from typing import Any

from ..model.draft import unique_names
from ..settings import SPECS, Settings

VERSION = 3

# Up to version 2 the steps ran in a fixed order, with the settings' own after the first two.
STAGES = REPAIRS, COLUMNS, UNPIVOT, ADDED_COLUMNS = "repairs", "columns", "unpivot", "added columns"
_REPAIRS = ("set value", "replace", "leave out like", "join above", "split column")
_OF_A_ROW = ("keep row", "section row", "leave out row")

# What a recipe means by a setting that it leaves out, whatever the default is today. Each is
# the setting's first default: add to them, but never change one.
RECIPE_DEFAULTS: dict[str, Any] = {
    "encoding": "",
    "csv_separator": "auto",
    "find_tables": True,
    "blank_rows": 10,
    "border_weight": 1.0,
    "unmerge": True,
    "clean_text": True,
    "tidy_spaces": True,
    "remove_invisible": True,
    "remove_citations": True,
    "image_text": False,
    "set_aside": True,
    "title_length": 25,
    "title_rows": 3,
    "navigation_patterns": (
        "←*",
        "*→",
        "«*",
        "*»",
        "previous",
        "next",
        "v t e",
        "back to *",
        "return to *",
        "contents",
    ),
    "keep_banner_rows": False,
    "keep_hidden": True,
    "find_header": True,
    "group_repeat_ratio": 0.35,
    "header_search_rows": 10,
    "header_separator": " > ",
    "sections": "column",
    "stack": True,
    "stack_order": "block after block",
    "keep_links": False,
    "fill_down": (),
    "indent_levels": False,
    "leave_out_totals": False,
    "transpose": False,
    "unpivot": False,
    "unpivot_keep": 0,
    "convert_types": True,
    "decimal_mark": "auto",
    "date_order": "auto",
    "keep_padded_numbers": True,
    # Since version 2:
    "remove_struck": True,
    "field_columns": (),
    "split_values": False,
    "read_ticks": False,
    # Since version 3:
    "keep_filtered": True,
}


def stored(settings: Settings) -> dict[str, Any]:
    """The settings to write down. One with no default here is always among them."""
    values = {name: getattr(settings, name) for name in SPECS}
    return {name: value for name, value in values.items() if value != RECIPE_DEFAULTS.get(name)}


def names_of(headers: Sequence[str]) -> list[str]:
    """What a table's actions call its columns, unless the recipe says otherwise."""
    return unique_names([header or f"Column {at + 1}" for at, header in enumerate(headers)])


def upgraded(content: dict[str, Any], version: int) -> dict[str, Any]:
    """An older version's JSON as today's. Raises on what has not the form of one."""
    of_files = (table for file in content.get("files", []) for table in file.get("tables", []))
    for table in (*content.get("tables", []), *of_files, *content.get("shared", [])):
        if version == 1:
            _from_version_1(table)
        _from_version_2(table)
    chosen = content.get("combining", {})
    without, renamed = chosen.pop("without", []), chosen.pop("renamed", [])
    actions = [{"do": "leave out columns", "columns": without}] if without else []
    actions += [
        {"do": "rename", "column": old, "to": new} for old, new in renamed if old not in without
    ]
    settings = content["settings"]  # filtered and folded lines counted as hidden
    settings["keep_filtered"] = settings["keep_hidden"]
    return content | {"actions": actions}


def _from_version_1(table: dict[str, Any]) -> None:
    """It knew a row by as few labels as told it apart, and named some added columns otherwise."""
    for one in table.get("corrections", []):
        if one.get("row") and one["action"] in _OF_A_ROW:
            one["row"]["sketchy"] = True
        elif one.get("added"):
            one["by_place"] = True


def _from_version_2(table: dict[str, Any]) -> None:
    """What it did to values and columns were corrections at the source's places."""
    headers, kept, actions = table.get("columns", []), [], []
    for one in table.get("corrections", []):
        header = one.get("column", "").casefold()
        names = [
            n for n, h in zip(names_of(headers), headers, strict=True) if h.casefold() == header
        ]
        column = (
            one.get("added") or "".join(names[one.get("nth", 1) - 1 :][:1]) or one.get("column", "")
        )
        if not (action := _as_action(one, column)):
            kept.append(
                {k: v for k, v in one.items() if k not in ("text", "old", "added", "by_place")}
            )
            continue
        stage = ADDED_COLUMNS if one.get("added") else COLUMNS
        stage = (
            REPAIRS
            if one["action"] in _REPAIRS
            else UNPIVOT
            if action["do"] == "unpivot"
            else stage
        )
        known = {key: one[key] for key in ("row", "aliases", "by_place") if one.get(key)}
        old = {"old": one.get("old", "")} if action["do"] == "set value" else {}
        actions.append({"action": action, "stage": stage, **known, **old})
    table.update(corrections=kept, actions=actions)


def _as_action(one: dict[str, Any], column: str) -> dict[str, Any] | None:
    text, old = one.get("text", ""), one.get("old", "")
    test = "equals but for its numbers" if text else "equals"
    forms: dict[str, dict[str, Any]] = {
        "rename": {"do": "rename", "column": column, "to": text},
        "set type": {"do": "read as", "columns": [column], "type": text},
        "leave out column": {"do": "leave out columns", "columns": [column]},
        "label column": {"do": "unpivot", "label_columns": [column]},
        "value column": {"do": "unpivot", "value_columns": [column]},
        "split column": {"do": "split column", "column": column, "at": text},
        "set value": {"do": "set value", "row": 0, "column": column, "value": text},
        "replace": {"do": "replace", "column": column, "old": [old], "new": [text]},
        "leave out like": {"do": "filter rows", "column": column, "text": old, "test": test},
        "join above": {"do": "join above", "row": 0},
    }
    return forms.get(one["action"])
