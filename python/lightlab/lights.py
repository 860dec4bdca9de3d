"""The Lights Out verbs."""

from ._verbs import FUNCTIONS

globals().update(FUNCTIONS["lights"])
__all__ = [*FUNCTIONS["lights"]]
