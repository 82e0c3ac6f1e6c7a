"""Ctrl-C and SIGKILL end a run that would otherwise go on for hours, and leave no process."""

import signal
import subprocess
import time

import psutil
import pytest
from support import COMMAND, SEVENTEEN

ENDLESS = [
    *(
        ["count", "." * 81, "--limit", "0", "--backend", backend, "--jobs", "1"]
        for backend in ("sat", "cadical", "cpsat", "csp", "mrv", "native")
    ),
    ["count", "." * 256, "--limit", "0", "--backend", "sat", "--jobs", "1"],
    ["count", "." * 81, SEVENTEEN, "." * 81, "--limit", "0", "--jobs", "2"],
    ["generate", "--min-rating", "11.9", "--jobs", "2"],
]


@pytest.fixture
def busy():
    started = []

    def start(arguments):
        """The running command and its descendants, once they are well past start-up."""
        run = subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True)
        started.append(run)
        warm_up = 1.5 if "cpsat" in arguments else 0.7
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            assert run.poll() is None, run.stderr.read()
            family = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
            has_child = len(family) > 1 or arguments not in ENDLESS[-3:]
            if has_child and sum(each.cpu_times().user for each in family) > warm_up:
                return run, family
            time.sleep(0.05)
        pytest.fail(f"{arguments} did not get to work within a minute")

    yield start
    for run in started:
        run.kill()


def survivors(family):
    for _ in range(100):
        alive = []
        for each in family:
            try:
                alive += [each] * (each.status() != psutil.STATUS_ZOMBIE)
            except psutil.NoSuchProcess:
                continue
        if not alive:
            break
        time.sleep(0.1)
    return alive


@pytest.mark.parametrize("arguments", ENDLESS, ids=lambda each: " ".join(a[:9] for a in each))
@pytest.mark.slow_except("generate")
def test_ctrl_c(arguments, busy):
    run, family = busy(arguments)
    run.send_signal(signal.SIGINT)
    assert "Traceback" not in run.communicate(timeout=20)[1]
    assert run.returncode == 130
    assert not survivors(family)


@pytest.mark.parametrize("arguments", ENDLESS[-3:], ids=["sat", "batch", "generate"])
@pytest.mark.slow_except("batch")
def test_sigkill(arguments, busy):
    run, family = busy(arguments)
    run.kill()
    run.communicate(timeout=20)
    assert not survivors(family)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_run_leaves_the_old_file(tmp_path, busy, ending):
    (tmp_path / "old.txt").write_text("old")
    run, _ = busy(["generate", "-n", "100000000", "-o", tmp_path / "old.txt"])
    run.send_signal(ending)
    assert "Traceback" not in run.communicate(timeout=20)[1]
    assert (run.returncode, (tmp_path / "old.txt").read_text()) == (-ending, "old")
    assert [path.name for path in tmp_path.iterdir()] == ["old.txt"]
