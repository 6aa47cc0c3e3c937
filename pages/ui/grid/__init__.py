"""Grids side by side, with real merges, roles, marked changes and linked pointing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from core.views.panes import Pane

from ..component import Event, mount


class MenuItem(TypedDict):
    action: str
    label: str
    asks: NotRequired[bool]  # opens a box to type in
    choices: NotRequired[Sequence[str]]


Menus = Mapping[Literal["row", "column", "range"], Sequence[MenuItem]]


def draw_grids(
    panes: Sequence[Pane],
    *,
    key: str,
    scene: str = "",
    menus: Menus | None = None,
    has_changes: bool = False,
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """Scrolling and selection last until `scene` changes. Without `on_event` there is no paging.

    Events, by "kind": "page" (side, row, column), "next change", and "menu" (action, text, row,
    column, box), whose row and column are Lines or None, and whose box is in source coordinates.
    """
    data = {
        "view": {
            "panes": panes,
            "scene": scene,
            "menus": menus,
            "hasChanges": has_changes,
            "pages": on_event is not None,
        }
    }
    mount("grid/grid.js", ("grid/grid.css", "grid/menu.css"), key=key, data=data, on_event=on_event)
