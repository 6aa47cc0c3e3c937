"""The control for one setting, chosen from its declaration in core.settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.readers.decode import CHOICES
from core.settings import DEFAULTS, SPECS

from .text import sentence

ENCODINGS = {"": "Detect it"} | CHOICES


def showing(key: str, value: object) -> str:
    """Make the widget with this key show the value, which Undo or a recipe may have changed."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key


def draw_setting(
    name: str,
    value: Any,
    on_change: Callable[[Any], None],
    *,
    key: str,
    labelled: bool = True,
) -> None:
    spec, default = SPECS[name], DEFAULTS[name]
    shared: dict[str, Any] = {
        "label": spec.label,
        "label_visibility": "visible" if labelled else "collapsed",
        "help": spec.help.replace("*", r"\*"),
        "key": showing(key, list(value) if isinstance(value, tuple) else value),
        "on_change": lambda: on_change(st.session_state[key]),
    }
    if spec.range:
        least, greatest, increment = spec.range
        st.slider(min_value=least, max_value=greatest, step=increment, **shared)
    elif spec.choices:
        st.selectbox(options=spec.choices, format_func=sentence, filter_mode=None, **shared)
    elif isinstance(default, bool):
        st.toggle(**shared)
    elif isinstance(default, tuple):
        options = list(dict.fromkeys([*default, *value]))
        st.multiselect(options=options, accept_new_options=True, **shared)
    elif name == "encoding":
        known = {value: value} | ENCODINGS
        st.selectbox(
            options=known, format_func=lambda x: known.get(x, x), accept_new_options=True, **shared
        )
    else:
        st.text_input(**shared)
