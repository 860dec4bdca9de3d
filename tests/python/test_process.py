"""Signals, threads, forks, and what an import does. Each has an interpreter of its own."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from conftest import command, script

import lightlab

# Without a stop, this search would take days.
ENDLESS = 'lightlab.bot.solve("10", pack="lightbot-2008", engine="reference", certificate="a.json"'
pytestmark = pytest.mark.skipif(os.name != "posix", reason="these need signals and forks")


def interrupted(call: str, when: str = "time.sleep(0.5)") -> str:
    """Presses Ctrl-C during a call. The thread that does so can run only if the call frees the interpreter's lock."""
    return script(f"""
import os, signal, threading, time, lightlab
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    {when}
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=press).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", lightlab.lights.rank(5).nullity)
""")


def test_ctrl_c_stops_a_search_and_no_bound_is_written() -> None:
    assert interrupted(ENDLESS + ")") == "interrupted 2\n"
    assert not os.path.exists("a.json")


def test_ctrl_c_leaves_work_behind_that_does_not_look_for_a_stop() -> None:
    os.mkfifo("silent")
    assert interrupted('lightlab.lights.rank(graph="silent")') == "interrupted 2\n"


def test_ctrl_c_keeps_the_finished_answers_of_a_sweep() -> None:
    spec = {"kind": "bot-optimum", "pack": "lightbot-2008", "levels": ["1", "2", "10"], "engine": "reference"}
    is_begun = "os.path.exists('run/checkpoint/shard-1-of-1.journal')"
    when = f"while not ({is_begun} and lightlab.status('run').units_done == 2): time.sleep(0.1)"
    assert interrupted(f"lightlab.run({spec}, out='run', checkpoint_every=0.1)", when) == "interrupted 2\n"
    with pytest.warns(lightlab.LightlabWarning, match="partial result: 2 of"):
        assert lightlab.open("run").table(partial=True)["level"].to_list() == ["1", "2"]
    assert lightlab.run({**spec, "levels": ["1", "2"]}, out="run", extend=True).computed_rows == 0


def test_ctrl_c_ends_the_command() -> None:
    words = [sys.executable, "-m", "lightlab", "bot", "solve", "10", "--pack=lightbot-2008", "--engine=reference"]
    with subprocess.Popen(
        words, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert process.stderr and process.stderr.readline().startswith(b"level 10")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert command("--version").stdout.split() == ["lightlab", lightlab.__version__]


def test_long_work_shows_its_progress_unless_it_is_quiet(capfd: pytest.CaptureFixture[str]) -> None:
    for is_quiet in (False, True):
        lightlab.bot.solve("10", pack="lightbot-2008", engine="reference", time_limit=4, quiet=is_quiet)
        assert ("level 10: " in capfd.readouterr().err) != is_quiet


def test_a_short_call_does_not_wait_for_a_long_one_of_another_thread() -> None:
    os.mkfifo("late")
    found = []
    waiting = threading.Thread(
        target=lambda: found.append(lightlab.lights.rank(graph="late", threads=1).graphs[0].nullity)
    )
    waiting.start()
    time.sleep(0.2)
    found.append(lightlab.lights.rank(4, threads=1).nullity)
    with open("late", "w") as pipe:
        pipe.write("A_\n")
    waiting.join()
    assert found == [4, 1]


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="it reads what Linux says of the process")
def test_an_import_sets_no_handler_starts_no_thread_and_needs_no_other_package() -> None:
    assert (
        script("""
import sys
def state():
    return [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "SigIgn", "SigBlk", "Threads"))]
before = state()
sys.modules.update(dict.fromkeys(["numpy", "networkx", "pandas", "polars", "subprocess"]))
import lightlab
print(state() == before, lightlab.lights.solve([[1, 1]]).clicks, end=" ")
print(lightlab.run({"kind": "lights-rank", "rows": 2}).computed_rows)
""")
        == "True 1 1\n"
    )


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_another_process_gets_answers_or_a_clear_error(method: str) -> None:
    printed = script(f"""
import multiprocessing, lightlab
def work(number):
    run = lightlab.run({{"kind": "lights-all-on", "rows": "1-30"}}, out=f"run-{{number}}")
    outcomes = [run.computed_rows, lightlab.bot.solve("2-6").blocks]
    for use_polars in (lambda: len(run.table()), lambda: len(run.plot(x="rows").notes)):
        try:
            outcomes.append(use_polars())
        except lightlab.FailedError as error:
            outcomes.append("`spawn`" in str(error) and "refused")
    return outcomes
if __name__ == "__main__":
    for is_parent_busy in (False, True):
        if is_parent_busy:
            work(0)
        with multiprocessing.get_context("{method}").Pool(2) as pool:
            ranks = pool.map(lightlab.lights.rank, [4, 5])
            print(*pool.map(work, [1 + is_parent_busy]), [one.nullity for one in ranks])
""")
    after_use = "'refused', 'refused'" if method == "fork" else "30, 0"
    assert printed.splitlines() == ["[30, 10, 30, 0] [4, 2]", f"[30, 10, {after_use}] [4, 2]"]


def test_a_run_that_is_going_on_is_busy() -> None:
    spec = {"kind": "bot-optimum", "pack": "lightbot-2008", "levels": ["10"], "engine": "reference"}
    lightlab.run({**spec, "time_limit": 0}, out="run")
    Path("spec.toml").write_text("".join(f"{key} = {value!r}\n" for key, value in spec.items()))
    with subprocess.Popen(
        [sys.executable, "-m", "lightlab", "-q", "run", "spec.toml", "--out=run", "--extend"]
    ) as other:
        try:
            while other.poll() is None and lightlab.status("run").state != "running":
                time.sleep(0.1)
            with pytest.raises(lightlab.BusyError):
                lightlab.run("run")
        finally:
            other.kill()
