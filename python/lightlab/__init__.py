"""Exhaustive, citable answers for the Lightbot and Lights Out puzzles.

Each verb of the command line is a function, each flag a keyword, and each JSON key an attribute of the answer.

>>> import lightlab
>>> lightlab.lights.rank("5x5", states=3).nullity
3
>>> lightlab.bot.solve("2-6").blocks
10
"""

from . import _native, _runs, answers, bot, lights
from ._numbers import exact
from ._pictures import Board
from ._records import Answer, Record, Records
from ._runs import Run
from ._verbs import FUNCTIONS
from .errors import (
    ArgumentError,
    BusyError,
    CheckError,
    Error,
    FailedError,
    FileError,
    InputError,
    LightlabWarning,
    LimitError,
    UnfinishedError,
)

__version__ = _native.VERSION
open = _runs.open_run
globals().update(FUNCTIONS[""])
# `open` is left out, so that `from lightlab import *` does not hide the built-in one.
__all__ = ["answers", "bot", "lights", "exact", "Answer", "Board", "Record", "Records", "Run", *FUNCTIONS[""]]
__all__ += ["ArgumentError", "BusyError", "CheckError", "Error", "FailedError", "FileError", "InputError"]
__all__ += ["LightlabWarning", "LimitError", "UnfinishedError"]
