"""The classes of the answers, and of the objects within them."""

from ._verbs import CLASSES

globals().update(CLASSES.by_name)
__all__ = [*CLASSES.by_name]
