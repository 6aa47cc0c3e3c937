"""The lines of the Markdown tables that the benchmark prints."""

MOST_GROWTH = 13  # times the time, for ten times the size


def line(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*names):
    print()
    line(*names)
    line(*["---"] * len(names))


def judged(goal, met):
    return f"{goal}: {'met' if met else 'MISSED'}"


def against(name, ours, theirs, least=None):
    ratio = theirs / ours
    measured = f"{ours:.2f} s against {theirs:.2f} s: {ratio:.1f}x as fast"
    line(name, measured, judged(f"{least}x", ratio >= least) if least else "")


def at_most(name, ours, theirs, most):
    measured = f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.1f}x the time"
    line(name, measured, judged(f"{most}x", ours / theirs <= most))


def within(name, value, most, unit):
    line(name, f"{value:,.0f} {unit}", judged(f"{most:,.0f} {unit}", value <= most))
