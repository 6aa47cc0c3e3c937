"""A whole job to a recipe, and a recipe to a job."""

from collections import Counter
from dataclasses import replace

from ..recipe import Fit, Recipe
from ..recipe.doubts import missing_files
from ..recipe.files import files_missed
from ..recipe.fit import FitDoubt
from ..recipe.format import SavedFile, SavedTable
from ..recipe.save import saved_tables
from ..recipe.text import recipe_text
from .file import JobFile
from .job import Job, Report


def job_recipe(job: Job) -> str:
    """As JSON text. The matches that we made are written down like those that a person made."""
    combining = job.combining
    for match in job.combined.stack.matches if job.one_table and job.combined else ():
        if match.taken:
            combining = combining.matching(match.first.name, match.second.name, same=True)
    recipe = Recipe(
        job.settings, (), (), job.shared, job.one_table, combining, job.every_kind, job.actions
    )
    if len(job.files) == 1:
        return recipe_text(replace(recipe, tables=_saved(job.files[0], job)))
    files = tuple(SavedFile(file.name, _saved(file, job)) for file in job.files)
    return recipe_text(replace(recipe, files=files))


def following(job: Job, recipe: Recipe, report: Report | None = None) -> Job:
    """The recipe's decisions replace those made so far, in every file."""
    files = []
    seen: Counter[str] = Counter()
    for at, file in enumerate(job.files):
        if report:
            report(file.name, at / len(job.files))
        files.append(file.afresh().with_settings(recipe.settings).fitting(recipe, seen[file.name]))
        seen[file.name] += 1
    return job_of(files, recipe)


def job_of(files: list[JobFile], recipe: Recipe) -> Job:
    """Of files that the recipe has been fitted to."""
    if files and (missed := files_missed(recipe, {file.name for file in files})):
        fit = files[0].fit or Fit((), ())
        fit = replace(fit, doubts=(*fit.doubts, FitDoubt(missing_files(missed))))
        files = [replace(files[0], fit=fit), *files[1:]]
    chosen = (recipe.shared, recipe.one_table, recipe.combining, recipe.every_kind, recipe.actions)
    own = {file.settings for file in files}
    return Job(tuple(files), own.pop() if len(own) == 1 else recipe.settings, *chosen)


def _saved(file: JobFile, job: Job) -> tuple[SavedTable, ...]:
    own = [one for one in file.corrections if one not in file.copies]
    put_in = [table for table in file.tables if file.includes(table)]
    saved = saved_tables(file.document, file.tables, own, also=put_in)
    has_shared = any(rule.every_action for rule in job.shared)
    return tuple(
        replace(one, included=file.includes(table), has_shared=has_shared)
        for table, one in saved.items()
    )
