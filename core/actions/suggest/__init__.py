"""The few things that are worth offering for a table."""

from ...model.doubt import Answer
from ...model.draft import Draft
from ...model.phrases import counted
from ..pivot_ready import for_a_pivot_table
from ..split_values import SplitValues, columns_to_split

MOST_SUGGESTIONS = 3


def suggestions_for(result: Draft) -> list[Answer]:
    found = []
    if actions := tuple(for_a_pivot_table(result)):
        found.append(Answer("Make it ready for a pivot table", actions=actions))
    if count := len(columns_to_split(result)):
        found.append(
            Answer(f"Read {counted(count, 'column')} as numbers", actions=(SplitValues(),))
        )
    return found[:MOST_SUGGESTIONS]
