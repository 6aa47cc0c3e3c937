"""A whole job as plain data: files, settings and decisions. App, command and library share it."""

from .changes import JobChange, changes_of
from .file import JobFile
from .job import Job
from .recipes import following, job_recipe
from .selection import LeftOut

__all__ = ["Job", "JobChange", "JobFile", "LeftOut", "changes_of", "following", "job_recipe"]
