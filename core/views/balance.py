"""What there is to say about whether the result on show adds up."""

from ..actions.totals import has_totals
from ..combine import Combined
from ..model.phrases import counted, listed
from ..outline.verdict import Balance, SumCheck, verdict_of
from ..table import Table


def balance_of(result: Table | Combined) -> SumCheck | None:
    """None where there are no totals, and where a doubt says it already."""
    if isinstance(result, Table):
        check = verdict_of(result.untyped)
        return check if check.has_totals and check.state != Balance.DISAGREES else None
    if not result.untyped.is_as_combined:
        return None
    checks = [verdict_of(table.untyped) for table in result.tables]
    if not any(check.has_totals for check in checks):
        return None
    others = {
        source: check
        for source, check in zip(result.sources, checks, strict=True)
        if check.state != Balance.ADDS_UP
    }
    if not others:
        parts = f"each of the {counted(len(checks), 'table')}" if checks[1:] else "the table"
        return SumCheck(Balance.ADDS_UP, f"The values of {parts} add up to its own totals.")
    source, first = next(iter(others.items()))
    said = [f"{source}: {first.sentence}"]
    if rest := list(others)[1:]:
        said.append(f"Nor could the sums be confirmed in {listed(rest, most=2)}.")
    if len(others) < len(checks):
        said.append("The others add up.")
    if first.state == Balance.TOTALS_INSIDE and has_totals(result.untyped):
        return None
    return SumCheck(first.state, " ".join(said))
