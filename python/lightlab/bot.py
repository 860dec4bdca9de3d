"""The Lightbot verbs."""

from ._verbs import FUNCTIONS

globals().update(FUNCTIONS["bot"])
__all__ = [*FUNCTIONS["bot"]]
