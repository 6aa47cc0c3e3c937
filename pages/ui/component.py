"""Mounts a widget of our own from the .js and .css files beside it."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

Event = dict[str, Any]

_FOLDER = Path(__file__).parent
_IMPORTED = re.compile(r'(?<= from ")\.[^"]+\.js(?=";$)', re.MULTILINE)


@cache
def asset(*names: str) -> str:
    return "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)


@cache
def _module(path: Path) -> str:
    """A component is one text, so each module that it imports goes in as an address of data."""

    def address(imported: re.Match[str]) -> str:
        code = _module((path.parent / imported[0]).resolve())
        return "data:text/javascript;base64," + b64encode(code.encode()).decode()

    return _IMPORTED.sub(address, path.read_text(encoding="utf-8"))


def mount(
    script: str,
    styles: tuple[str, ...] = (),
    *,
    key: str,
    data: Mapping[str, Any],
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """The script's default export draws it, and reports with setTriggerValue("event", {...})."""

    def report() -> None:
        if on_event and (event := st.session_state[key].get("event")):
            on_event(event)

    component = st.components.v2.component(
        Path(script).stem, js=_module(_FOLDER / script), css=asset(*styles) or None
    )
    component(key=key, data=dict(data), on_event_change=report)
