"""Many tables as one: every column is kept, and a first one says where each row is from."""

from .choices import Combining
from .combined import Combined, combine
from .doubts import CombinedAnswer
from .kinds import same_columns

__all__ = ["Combined", "CombinedAnswer", "Combining", "combine", "same_columns"]
