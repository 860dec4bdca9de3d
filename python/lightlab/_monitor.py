"""Where notes, warnings and progress go."""

import sys
import warnings
from typing import Any

from .errors import LightlabWarning


def warn(message: str) -> None:
    """Warns, and blames the nearest line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, LightlabWarning, stacklevel=level)


def pass_on(notes: list[str], caveats: list[str]) -> None:
    """A user can do without the notes, so they are only logged."""
    import logging

    for note in notes:
        logging.getLogger(__package__).info("%s", note)
    for caveat in caveats:
        warn(caveat)


class NotebookBar:
    """A progress bar in the output of a cell. It needs no widgets."""

    def __init__(self) -> None:
        self.handle: Any = None

    def show(self, title: str, fraction: float, message: str) -> None:
        from html import escape

        # A bar without a value shows only that work is going on.
        value = f' value="{fraction:.3f}"' if fraction > 0 else ""
        html = f"{escape(title)} <progress{value}></progress> {escape(message)}"
        self.put({"text/html": html, "text/plain": f"{title}: {message}"})

    def clear(self) -> None:
        if self.handle:
            self.put({"text/html": "", "text/plain": ""})

    def put(self, bundle: dict[str, str]) -> None:
        if self.handle:
            self.handle.update(bundle, raw=True)
        else:
            self.handle = sys.modules["IPython.display"].display(bundle, raw=True, display_id=True)


def notebook_bar() -> NotebookBar | None:
    """None outside a notebook, where progress goes to standard error."""
    shell = sys.modules["IPython"].get_ipython() if "IPython.display" in sys.modules else None
    return NotebookBar() if hasattr(shell, "kernel") else None
