"""Save this file's decisions, or apply those saved from another."""

from pathlib import PurePath

import streamlit as st

from core.readers import Progress
from core.recipe import save_recipe
from core.writers import Download

from ...visit import Visit
from ...workspace import Workspace
from ..text import plain


def draw_recipe(visit: Visit) -> None:
    menu = st.popover("Recipe", key=f"recipe-{visit.worker.asked}")  # a new key closes it
    with menu, st.container(width=320, gap="xsmall"):
        plain("A recipe remembers your changes, so that you can repeat them on next month's file.")
        st.button(
            "Save recipe",
            "once-save-recipe",
            on_click=visit.write,
            args=(_recipe,),
            icon=":material/save:",
            width="stretch",
        )
        st.button(
            "Apply a saved recipe", "choose-recipe", icon=":material/upload:", width="stretch"
        )


def _recipe(workspace: Workspace, _progress: Progress) -> Download:
    file = workspace.file
    text = save_recipe(file.document, file.settings, file.corrections)
    name = f"{PurePath(file.upload.name).stem}.recipe.json"
    return Download(text.encode(), name, "application/json", ())
