"""What is worth offering for many tables as one, besides what any table is offered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from ..actions.action import Action, apply
from ..actions.add_fields import AddFields
from ..actions.evidence.headers import header_of
from ..actions.evidence.profile import Sort, profile_of
from ..actions.finding import first_own_column
from ..actions.forms import ReadForms
from ..actions.header_row import CornerAsColumn, HeaderAsRow
from ..actions.sample import first_rows, sample_of
from ..actions.suggest import suggestions_for
from ..model.doubt import Answer
from ..model.draft import Draft
from ..model.phrases import listed, quoted
from ..table import Table
from .fields import differing_fields, renamed_fields

_MOST_FIELDS = 4  # more than a button can name; the others are a click away
_TABLES_ASKED = 5


def before_combining(tables: Sequence[Table]) -> Iterator[Answer]:
    """Where the headers hold data, the tables only fit together once each has been reshaped."""
    drafts = [table.untyped for table in tables if table.untyped.columns]
    headers = [
        [header_of(d, at) for at in range(first_own_column(d), len(d.columns))] for d in drafts
    ]
    if len({tuple(own) for own in headers}) < 2:
        return
    corners, rests = {own[0] for own in headers}, {tuple(own[1:]) for own in headers}
    if len(corners) == len(headers) and all(corners) and len(rests) == 1 and _same_labels(drafts):
        yield Answer("Add each table's corner as a column", actions=(CornerAsColumn(),))
    if len(corners) == 1 and {len(own) for own in headers} == {2} and _are_forms(drafts):
        yield Answer(ReadForms().offer(drafts[0]), actions=(HeaderAsRow(), ReadForms()))
        return
    for one in suggestions_for(drafts[0])[:1]:
        if all(action.per_table for action in one.actions):
            after = (_after(one.actions, draft).names for draft in drafts[:_TABLES_ASKED])
            first, *others = map(set, after)
            if all(len(first & own) * 2 > len(first) for own in others):
                yield Answer(one.label, actions=one.actions)


def _after(actions: Sequence[Action], draft: Draft) -> Draft:
    return reduce(lambda done, action: apply(action, done).draft, actions, first_rows(draft))


def _are_forms(drafts: Sequence[Draft]) -> bool:
    """The same few labels down each, beside values of several sorts: a second name is a value."""
    profiles = [profile_of(sample_of(draft)) for draft in drafts[:_TABLES_ASKED]]
    first, *others = (set(one.texts(one.own[0])) for one in profiles)
    are_alike = all(len(first & own) * 2 > len(first | own) for own in others)
    is_mixed = Sort.TEXT in profiles[0].sorts[:, -1] and len(first) == len(drafts[0].rows) < 40
    return are_alike and is_mixed and len({header_of(one, -1) for one in drafts}) * 2 > len(drafts)


def _same_labels(drafts: Sequence[Draft]) -> bool:
    """Two tables may just call a column differently; three that all differ name themselves."""
    first, second = (set(d.sheet.shown(d.ids[:50, first_own_column(d)])) for d in drafts[:2])
    return len(drafts) > 2 or first == second


def about_fields(tables: Sequence[Table], table: Draft, done: Sequence[Action]) -> Iterator[Answer]:
    """To add those that differ, under one name each; or to match those that were added."""
    renamed = renamed_fields(tables)

    def pairs(labels: Sequence[str]) -> tuple[str, ...]:
        return tuple(f"{ours} = {theirs}" for theirs, ours in renamed.items() if ours in labels)

    for action in done:
        if isinstance(action, AddFields) and (new := set(pairs(action.labels)) - {*action.same}):
            matched = replace(action, same=(*action.same, *sorted(new)))
            label = f"Match {listed([quoted(pair) for pair in sorted(new)], most=1)}"
            yield Answer(label, actions=(matched,), instead_of=action)
    taken = {name.casefold() for name in (*table.names, *(c.identity for c in table.columns))}
    fields = [name for name in differing_fields(tables, renamed) if name.casefold() not in taken]
    if fields := fields[:_MOST_FIELDS]:
        words = f"Add {listed(fields)} as {'a column' if len(fields) == 1 else 'columns'}"
        yield Answer(words, actions=(AddFields(tuple(fields), pairs(fields)),))
