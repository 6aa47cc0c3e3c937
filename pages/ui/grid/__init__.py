"""Grids side by side, with real merges, roles, marked changes and linked pointing."""

from collections.abc import Callable, Mapping, Sequence

from core.views.panes import Pane

from ..component import Event, mount


def draw_grids(
    panes: Sequence[Pane],
    *,
    key: str,
    scene: str = "",
    version: int | None = None,
    has_changes: bool = False,
    found: Mapping[str, object] | None = None,
    on_event: Callable[[Event], None] | None = None,
) -> None:
    """Scrolling and selection last until `scene` changes. Without `on_event` there is no paging,
    and without the `version` of the visit that they show, no menu.

    Events, by "kind": "page" (side, row, column), "search" (side, text), "next change", and "menu"
    (version, side, row, column, box, label, text, similar). `found` is the last search.
    Places count in the whole of a side, and -1 is its edge.
    """
    view = {
        "panes": panes,
        "scene": scene,
        "version": version,
        "hasChanges": has_changes,
        "found": found or {},
        "pages": on_event is not None,
    }
    styles = ("grid/grid.css", "grid/menu.css")
    mount("grid/grid.js", styles, key=key, data={"view": view}, on_event=on_event)
