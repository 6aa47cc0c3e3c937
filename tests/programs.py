"""Other programs that tests need. Without one they skip, but in CI they fail."""

import os
import shutil

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Needs `{names[0]}` on the PATH.")
    return found
