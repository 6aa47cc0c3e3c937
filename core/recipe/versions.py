"""What keeps an old recipe meaning what it meant."""

from collections.abc import Sequence
from typing import Any

from ..model.draft import unique_names
from ..settings import SPECS, Settings

VERSION = 3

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
    "wrapped_lines": "auto",
    "column_edges": (),
}


def stored(settings: Settings) -> dict[str, Any]:
    """The settings to write down. One with no default here is always among them."""
    values = {name: getattr(settings, name) for name in SPECS}
    return {name: value for name, value in values.items() if value != RECIPE_DEFAULTS.get(name)}


def names_of(headers: Sequence[str]) -> list[str]:
    """What a table's actions call its columns, unless the recipe says otherwise."""
    return unique_names([header or f"Column {at + 1}" for at, header in enumerate(headers)])
