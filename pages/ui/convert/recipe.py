"""Save a job's decisions, or apply those saved from another."""

from pathlib import PurePath

import streamlit as st

from core.job import job_recipe
from core.readers import Progress
from core.writers import Download

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import plain


def draw_recipe(visit: Visit) -> None:
    # A new key closes the menu.
    menu = st.popover("Recipe", size="medium", key=f"recipe-{visit.worker.asked}")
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
    files = workspace.job.files
    name = f"{PurePath(files[0].name).stem if len(files) == 1 else 'tables'}.recipe.json"
    return Download(job_recipe(workspace.job).encode(), name, "application/json", ())
