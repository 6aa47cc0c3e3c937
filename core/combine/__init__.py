"""Many tables as one: every column is kept, and a first one says where each row is from."""

from .choices import Combining
from .combined import Combined, combine
from .doubts import CombinedDoubt
from .kinds import same_columns

__all__ = ["Combined", "CombinedDoubt", "Combining", "combine", "same_columns"]
