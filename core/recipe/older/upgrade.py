"""The JSON of an older version, turned into today's."""

from collections.abc import Sequence
from typing import Any

from ...model.corrections import DECISIONS, Anchor
from ...model.lineage import fingerprint
from ..versions import names_of

# Up to version 2 the steps ran in a fixed order, with the settings' own after the first two.
STAGES = REPAIRS, COLUMNS, UNPIVOT, ADDED_COLUMNS = "repairs", "columns", "unpivot", "added columns"
_REPAIRS = ("set value", "replace", "leave out like", "join above", "split column")


def upgraded(content: dict[str, Any], version: int) -> dict[str, Any]:
    """An older version's JSON as today's. Raises on what has not the form of one."""
    of_files = (table for file in content.get("files", []) for table in file.get("tables", []))
    for table in (*content.get("tables", []), *of_files, *content.get("shared", [])):
        _upgrade_table(table, version)
    chosen = content.get("combining", {})
    without, renamed = chosen.pop("without", []), chosen.pop("renamed", [])
    actions = [{"do": "leave out columns", "columns": without}] if without else []
    # All names were given at once: none was meant for a column that another had just renamed.
    given = {new for _, new in renamed}
    renamed = sorted(renamed, key=lambda pair: pair[0] not in given)
    actions += [
        {"do": "rename", "column": old, "to": new} for old, new in renamed if old not in without
    ]
    settings = content["settings"]  # filtered and folded lines counted as hidden
    settings["keep_filtered"] = settings["keep_hidden"]
    return content | {"actions": actions, "is_older": True}


def _upgrade_table(table: dict[str, Any], version: int) -> None:
    """What is an action now was a correction, and rows and titles were quoted."""
    kept, actions = [], []
    for one in table.get("corrections", []):
        if action := _as_action(one, _column_name(one, table.get("columns", []))):
            actions.append(_older_action(one, action, version))
        else:
            kept.append(_correction(one))
    title = table.get("title", "")
    table.update(corrections=kept, older_actions=actions, title=title and fingerprint(title))


def _column_name(one: dict[str, Any], headers: Sequence[str]) -> str:
    header, nth = one.get("column", ""), one.get("nth", 1)
    named = zip(names_of(headers), headers, strict=True)
    names = [name for name, own in named if own.casefold() == header.casefold()]
    return str(one.get("added") or "".join(names[nth - 1 : nth]) or header)


def _older_action(one: dict[str, Any], action: dict[str, Any], version: int) -> dict[str, Any]:
    if one["action"] in _REPAIRS:
        stage = REPAIRS
    elif action["do"] == "unpivot":
        stage = UNPIVOT
    else:
        stage = ADDED_COLUMNS if one.get("added") else COLUMNS
    older = {"action": action, "stage": stage, "aliases": one.get("aliases", [])}
    if "row" in action:
        older |= {"row": _row(one["row"]), "every": one["row"].get("every", False)}
    if action["do"] == "set value":
        older["old"] = fingerprint(one.get("old", ""))
    return older | {"by_place": version == 1 and bool(one.get("added"))}


def _correction(one: dict[str, Any]) -> dict[str, Any]:
    new = {key: own for key, own in one.items() if key not in ("row", "text", "old", "added")}
    if row := one.get("row"):
        new["offset"] = row.get("offset", 0)
        if one["action"] in DECISIONS and DECISIONS[one["action"]].anchor is Anchor.ROW:
            new |= {"older_row": _row(row), "every": row.get("every", False)}
        else:
            new["heading"] = _heading(row)
    if edges := one.get("edges"):
        for side in (edges["left"], edges["right"]):
            side["label"] = fingerprint(side["label"])
        edges["before"] = edges.get("before") and _heading(edges["before"])
    return new


def _heading(row: dict[str, Any]) -> dict[str, Any]:
    counts: dict[str, Any] = {key: row[key] for key in ("nth", "of") if key in row}
    return {"labels": _fingerprints(row["labels"]), **counts}


def _row(row: dict[str, Any]) -> dict[str, Any]:
    above, also = row.get("above", ""), row.get("also", [])
    return _heading(row) | {
        "also": _fingerprints(also),
        "cells": _fingerprints(row.get("cells", [])),
        "above": above and fingerprint(above),
        "quote": ", ".join([*row.get("lead", []), *row["labels"], *also]),
    }


def _fingerprints(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(map(fingerprint, texts)))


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
