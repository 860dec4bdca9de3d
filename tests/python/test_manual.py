"""The examples in the manual run, and give the values in their comments."""

import ast
import re
from fractions import Fraction
from typing import Any

import pytest
from conftest import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page(page: str) -> None:
    names: dict[str, Any] = {"Fraction": Fraction}
    checked = 0
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        for line in example.splitlines():
            statements, comment = ast.parse(line).body, line.partition(" # ")[2]
            if comment and isinstance(statements[0], ast.Expr):
                assert eval(line, names) == eval(comment, names), line
                checked += 1
            else:
                exec(line, names)
    assert checked
