"""Mounts a widget of our own from the .js and .css files beside it."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

Event = dict[str, Any]


@cache
def asset(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


def mount(
    scripts: tuple[str, ...],
    styles: tuple[str, ...],
    *,
    key: str,
    data: Mapping[str, Any],
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """The scripts are joined into one module. It reports with setTriggerValue("event", {...})."""

    def report() -> None:
        if on_event and (event := st.session_state[key].get("event")):
            on_event(event)

    component = st.components.v2.component(
        Path(scripts[0]).stem, js=asset(*scripts), css=asset(*styles) or None
    )
    component(key=key, data=dict(data), on_event_change=report)
