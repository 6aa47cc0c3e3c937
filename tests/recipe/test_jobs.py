"""Actions together with settings, shared changes, and tables that are joined or split later."""

import json

from core import Settings
from core.actions import LeaveOutRows, Rename
from core.job import Job, JobFile, following, job_recipe
from core.model.corrections import Decision
from core.recipe import load_recipe
from tests.recipe.replaying import at_row, labels

WIDE = "Shop,Jan,Feb\nQuay,1,2\nMill,3,4\n"
TWO = WIDE + ",,\n" * 12 + "Shop,Jan,Feb\nDock,5,6\nPark,7,8\n"


def file(text=WIDE, name="a.csv"):
    return JobFile.open(text.encode(), Settings(), name)


def test_a_settings_action_that_is_taken_off_one_table_stays_in_the_others():
    job = Job(settings=Settings(unpivot=True)).adding(file(), file(name="b.csv"))
    job = job.with_actions(job.tables[0], ())
    assert [table.shape for table in job.tables] == [(2, 3), (4, 3)]


def test_a_shared_action_that_was_taken_off_one_table_does_not_come_back():
    job = Job().adding(file(), file(name="b.csv"))
    job = job.acting(job.tables[0], Rename("Shop", "Store"), similar=True)
    job = following(job, load_recipe(job_recipe(job.with_actions(job.tables[1], ()))))
    assert [table.names[0] for table in job.tables] == ["Store", "Shop"]


def test_a_shared_action_that_no_table_has_is_not_done_in_later_files():
    job = Job().adding(file())
    job = job.acting(job.tables[0], Rename("Shop", "Store"), similar=True)
    job = job.acting(job.tables[0], Rename("Jan", "January"))
    job = job.with_actions(job.tables[0], job.tables[0].actions[1:]).adding(file())
    assert [table.names[0] for table in job.tables] == ["Shop", "Shop"]


def test_an_older_shared_change_is_done_once_in_a_recipe_that_was_saved_again():
    split = {"action": "split column", "column": "Shop", "text": "i"}
    rule = {"columns": ["Shop", "Jan", "Feb"], "corrections": [split]}
    old = json.dumps({"unmerge_recipe": 2, "settings": {"unpivot": True}, "shared": [rule]})
    job = following(Job().adding(file(), file(name="b.csv")), load_recipe(old))
    expected = job.tables[1].rows()
    job = job.acting(job.tables[0], LeaveOutRows(0))
    (table,) = following(Job().adding(file(name="c.csv")), load_recipe(job_recipe(job))).tables
    assert table.rows() == expected


def test_tables_that_are_joined_keep_the_actions_of_both():
    job = Job().adding(file(TWO))
    job = job.acting(job.tables[0], LeaveOutRows(0))
    job = job.acting(job.tables[1], LeaveOutRows(1), Rename("Shop", "Store"))
    (table,) = job.correcting(0, at_row(Decision.JOIN_BELOW, 2)).tables
    assert (labels(table), table.names[0]) == (["Mill", "Dock"], "Store")


def test_a_row_that_was_left_out_stays_out_when_its_table_is_split():
    job = Job().adding(file(TWO)).correcting(0, at_row(Decision.JOIN_BELOW, 2))
    job = job.acting(job.tables[0], LeaveOutRows(0), Rename("Shop", "Store"), LeaveOutRows(2))
    job = job.with_file(0, job.files[0].without(*job.files[0].corrections))
    assert list(map(labels, job.tables)) == [["Mill"], ["Dock"]]
    assert not any(table.doubts for table in job.tables)


def test_splits_and_joins_are_made_again_in_their_order():
    text = "Item,Kind\nPen,tool\nInk,fluid\nTown,Land\nLeeds,England\nAyr,Scotland\n"
    made = [at_row(Decision.SPLIT, 5), at_row(Decision.JOIN_BELOW, 1), at_row(Decision.SPLIT, 4)]
    job = Job().adding(file(text)).correcting(0, *made)
    again = following(job, load_recipe(job_recipe(job)))
    assert [table.range for table in again.tables] == ["A1:B3", "A4:B6"]
