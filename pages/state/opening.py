"""Files as a visitor gives them, on their way into a job."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.errors import AllHidden, UnreadableInput
from core.job import JobFile
from core.job.job import Report, progress_of
from core.settings import Settings
from core.views.captions import main_table

from .problems import reporting_problems


class Upload(NamedTuple):
    name: str
    data: bytes
    refusal: str = ""  # why the browser did not send it


def read_files(
    uploads: Sequence[Upload], settings: Settings, report: Report, tell: Callable[[str], None]
) -> tuple[list[JobFile], list[Upload]]:
    """Those that can be read, and those whose tables are all hidden.

    `tell` hears why the others can't."""
    files, hidden = [], []
    for at, upload in enumerate(uploads):
        with reporting_problems(tell, upload.name):
            if upload.refusal:
                raise UnreadableInput(upload.refusal)
            progress = progress_of(report, upload.name, at, len(uploads))
            progress(0)
            try:
                file = JobFile.open(upload.data, settings, upload.name, progress)
                main_table(file.tables).untyped  # noqa: B018 - one too large is refused only now
            except AllHidden:
                hidden.append(upload)
                raise
            files.append(file)
    return files, hidden
