"""Save this file's decisions, or apply those saved from another."""

from pathlib import PurePath

import streamlit as st

from core.recipe import save_recipe

from ...visit import Visit
from ..text import plain
from .opener import uploader


def draw_recipe(visit: Visit) -> None:
    file = visit.loaded.file

    def follow(data: bytes) -> None:
        st.session_state["recipe"] = False  # closes the popover, which would hide the outcome
        visit.follow(data)

    popover = st.popover("Recipe", key="recipe", on_change="rerun")
    if not popover.open:  # opening redraws it, and a button from before that would be dead
        return
    with popover, st.container(width=320):
        plain("A recipe remembers your changes, so that you can repeat them on next month's file.")
        st.download_button(
            "Save recipe",
            lambda: save_recipe(file.document, file.settings, file.corrections),
            f"{PurePath(file.upload.name).stem}.recipe.json",
            "application/json",
            on_click="ignore",
            icon=":material/save:",
            width="stretch",
        )
        with st.container(key="recipe-opener", gap="xsmall"):
            plain("Apply a saved recipe to what is open:")
            uploader("Apply a recipe", "recipe file", lambda given: follow(given[0].data))
