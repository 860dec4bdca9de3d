"""Errors are named exceptions with the message of the command line, and no input does worse."""

import datetime
import decimal
import inspect
import pickle
import random
import warnings
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import command

import lightlab
from lightlab import bot, lights

FAILURES: dict[str, Any] = {
    "bot solve 9-9": (lightlab.InputError, lambda: bot.solve("9-9")),
    "bot play 1-1 FQ": (lightlab.InputError, lambda: bot.play("1-1", "FQ")),
    "lights rank 5 --states 11": (lightlab.InputError, lambda: lights.rank(5, states=11)),
    "lights matrix 200": (lightlab.LimitError, lambda: lights.matrix(200)),
    "lights solve absent": (lightlab.InputError, lambda: lights.solve(Path("absent"))),
    "init file/below": (lightlab.FileError, lambda: lightlab.init("file/below")),
}


@pytest.mark.parametrize("line", FAILURES)
def test_an_exception_has_the_message_of_the_command(line: str) -> None:
    Path("file").touch()
    expected, call = FAILURES[line]
    with pytest.raises(lightlab.Error) as raised:
        call()
    error = pickle.loads(pickle.dumps(raised.value))
    assert type(error) is expected and error.place == raised.value.place
    printed = command(*line.split(), code=2 if isinstance(error, ValueError) else 1).stderr
    assert printed.splitlines()[0] == f"error: {error}"


@pytest.mark.parametrize(
    ("values", "keywords", "message"),
    [
        ((5,), {"stats": 3}, "did you mean `states`"),
        ((5, 5), {}, "by position"),
        ((5,), {"size": 4}, "`size` twice"),
        ((5,), {"torus": "no"}, "`torus`: expected True or False"),
        ((5,), {"states": True}, "`states`: expected a text or a number"),
    ],
)
def test_a_wrong_argument_is_a_type_error_too(values: Any, keywords: Any, message: str) -> None:
    with pytest.raises(TypeError, match=message) as raised:
        lights.rank(*values, **keywords)
    assert isinstance(raised.value, lightlab.InputError)


def test_a_text_is_never_taken_for_a_flag() -> None:
    with pytest.raises(lightlab.InputError, match="--certificate=a"):
        bot.solve("--certificate=a")
    assert "--help" in (lightlab.plot({"x": [1]}, x="x", title="--help")._repr_svg_() or "")


def test_an_invalid_certificate_is_a_false_answer_with_a_warning() -> None:
    bot.solve("1-1", certificate="a.json")
    assert bot.verify("a.json")
    Path("a.json").write_text(Path("a.json").read_text().replace("FFX", "FXF"))
    with pytest.warns(lightlab.LightlabWarning):
        answer = bot.verify("a.json")
    assert not answer and answer.outcome == "invalid" and isinstance(answer.failure, lightlab.FailedError)


def odd_values() -> list[Any]:
    endless: list[Any] = []
    endless.append(endless)
    return [
        *(True, 0, -1, 2, 3, 2**64, 10**5000, 1.5, float("nan"), float("inf"), 1j, decimal.Decimal(2)),
        *(
            "",
            " ",
            "\0",
            "\0" + "0",
            "\udc80",
            "\n",
            "a\n\udc80",
            "3x3",
            "1-1",
            "F",
            "101/110/011",
            "a.svg",
            "#",
            b"\xff",
        ),
        *([], [[]], [None], [1, "a"], [[1], 2], ["1", 1], (2, 3), (-1, 0), endless, {}, {1: 2}, {"a": None}, {1}),
        *(np.array(3), np.zeros((0, 3)), np.ones((2, 2)), np.array([["a"]]), np.array([np.inf]), np.array([[1j]])),
        *(pd.DataFrame(), pd.DataFrame([[1, object()]], columns=["a", "a"]), pd.Series([1]), pd.NA, range(3)),
        *(nx.Graph(), nx.path_graph(3), nx.Graph, [nx.path_graph(2)] * 2, Path(), object(), datetime.timedelta(-1)),
    ]


def test_odd_arguments_get_an_answer_or_one_of_our_errors() -> None:
    lightlab.run({"kind": "lights-rank", "rows": "1-3"}, out="run")
    bot.solve("1-1", certificate="a.json")
    usual: dict[str, Any] = {
        "size": 3,
        "board": "101/110/011",
        "level": "1-1",
        "ids": "1-1",
        "program": "F",
        "x": "rows",
    }
    usual |= {"dir": "run", "table": "run", "source": "run", "spec": "run", "paths": "a.json", "cells": "1,1"}
    usual |= {"published": "1 0\n", "programs": "level,program\n1-1,F"}
    functions = [getattr(module, name) for module in (lightlab, bot, lights) for name in module.__all__]
    # These three take seconds where they are not refused.
    slow = (lightlab.reproduce, lightlab.claims, bot.lean)
    functions = [one for one in functions if hasattr(one, "__signature__") and one not in slow]
    chance, values, outcomes = random.Random(26), odd_values(), set()
    for _ in range(6000):
        function = chance.choice(functions)
        parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "more"]
        keywords = {one.name: usual[one.name] for one in parameters if one.kind != one.KEYWORD_ONLY or one.name == "x"}
        keywords |= {one.name: chance.choice(values) for one in chance.sample(parameters, chance.randint(1, 2))}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", lightlab.LightlabWarning)
            try:
                outcomes.add(bool(repr(function(**keywords))))
            except lightlab.Error as error:
                assert "bug" not in str(error)
                outcomes.add(False)
    assert outcomes == {True, False}
