"""The example notebook, in a real kernel."""

import importlib
from typing import Any

import pytest
from conftest import ROOT


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")
def test_the_tour_shows_pictures_and_progress_and_no_warning() -> None:
    nbclient, nbformat = map(importlib.import_module, ["nbclient", "nbformat"])
    shown = []

    class Client(nbclient.NotebookClient):  # type: ignore[name-defined, misc]
        """A progress bar is gone by the end, so it is seen only in the kernel's messages."""

        def process_message(self, message: dict[str, Any], cell: Any, index: int) -> Any:
            shown.append(message["content"].get("data", {}).get("text/html", ""))
            return super().process_message(message, cell, index)

    notebook = nbformat.read(ROOT / "docs" / "tour.ipynb", as_version=4)
    Client(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 4
    assert any(html.startswith("level 10 <progress") for html in shown) and "<progress" not in str(outputs)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
