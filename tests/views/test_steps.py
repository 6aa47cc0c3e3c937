from core import Settings, read_tables
from core.views.steps import RESULT, StepState, step_list

CLUBS = b"""<table><tr><th>Day<th>Club<th>Pupils
<tr><td rowspan=2>Monday<td>Chess<td>12<tr><td>Art<td>9<tr><td>Friday<td>Choir<td>30</table>"""


def steps(**settings):
    return step_list(read_tables(CLUBS, Settings(**settings))[0])


def keys(entries):
    return [entry.key for entry in entries]


def test_steps_that_did_nothing_are_kept_apart_and_stepped_over():
    listed = steps()
    assert keys(listed.done) == ["read", "find", "unmerge", "header", "types"]
    assert "stack" in keys(listed.idle)
    assert listed.around("unmerge") == ("find", "header")
    assert listed.around("types") == ("header", RESULT)


def test_a_step_that_a_person_has_touched_stays_in_view():
    listed = steps(unmerge=False, title_length=40)
    assert listed.entry("unmerge").state is StepState.OFF
    assert {"unmerge", "aside"} < set(keys(listed.done))
