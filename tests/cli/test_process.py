"""The command as a process: its descriptors, its full disks and its interruptions."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import pcagui
from pcagui.cli import main
from pcagui.files.examples import EXAMPLES
from pcagui.files.projects.project import open_project

IRIS = str(EXAMPLES["iris"].path)
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(pcagui.__file__).parents[1])}
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and /proc")


@pytest.fixture
def shell(tmp_path):
    def run(words, **variables):
        command = ["bash", "-c", f'"$0" -m pcagui {words}', sys.executable]
        environment = ENVIRONMENT | {"IRIS": IRIS, "PYTHONUNBUFFERED": ""} | variables
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    return run


@pytest.fixture
def scores(tmp_path):
    assert main(["fit", IRIS, "--scores", str(tmp_path / "scores.csv")]) == 0
    return (tmp_path / "scores.csv").read_bytes()


@pytest.mark.parametrize(
    "target",
    [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/7 7>> log",
        "/proc/self/fd/7 7>> log",
        "link >> log",
        "/dev/stdout --stream >> log",
    ],
)
def test_a_log_is_added_to(shell, scores, tmp_path, target):
    (tmp_path / "log").write_bytes(b"earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    assert shell(f'fit "$IRIS" --scores {target}').returncode == 0
    lines = (tmp_path / "log").read_bytes().splitlines()
    assert lines[:2] == [b"earlier", scores.splitlines()[0]]
    assert lines[151].startswith(b"virginica,")


@pytest.mark.parametrize("way", [">", "| cat >"])
def test_the_summary_follows_the_scores(shell, scores, tmp_path, way):
    assert shell(f'fit "$IRIS" --json --scores /dev/stdout {way} out').returncode == 0
    written = (tmp_path / "out").read_bytes()
    assert written.startswith(scores)
    assert json.loads(written.removeprefix(scores))["n_samples"] == 150


def test_a_project_survives_a_descriptor_that_only_appends(shell, tmp_path):
    assert shell('fit "$IRIS" --save /dev/fd/7 7>> p.pcagui').returncode == 0
    assert len(open_project(tmp_path / "p.pcagui").dataset) == 150


def test_a_closed_descriptor_is_refused(shell):
    done = shell('fit "$IRIS" --scores /dev/fd/7')
    assert done.returncode == 2
    assert b"not open" in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "words", ["--help", "--version", 'fit "$IRIS"', 'fit "$IRIS" --scores /dev/stdout']
)
def test_a_full_standard_output_is_one_line(shell, words, unbuffered):
    done = shell(f"{words} > /dev/full", PYTHONUNBUFFERED=unbuffered)
    (message,) = [line for line in done.stderr.splitlines() if not line.startswith(b"note: ")]
    assert message.startswith(b"pcagui: Cannot write")
    assert b"No space left" in message
    assert done.returncode == 2


@pytest.mark.parametrize("words", ["--nonsense", "fit none.csv", "fit gap.csv", "--help >&-"])
def test_a_full_standard_error_gives_status_2(shell, tmp_path, words):
    (tmp_path / "gap.csv").write_text("a,b\n1,2\n3,\n4,4\n7,1\n")
    assert shell(f"{words} 2> /dev/full").returncode == 2


def test_a_reader_that_has_left_is_not_reported():
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "pcagui", "--help"]
    done = subprocess.run(command, env=ENVIRONMENT, stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("event", "subject"),
    [("import", "numpy"), ("import", "datetime"), ("import", "polars"), ("os.rename", ".part")],
)
def test_ctrl_c_is_quiet_whenever_it_comes(tmp_path, event, subject):
    """numpy imports datetime from C, which would turn the interruption into an ImportError."""
    script = f"""
import runpy, signal, sys

def interrupt(event, arguments):
    if event == {event!r} and str(arguments[0]).endswith({subject!r}):
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
runpy.run_module("pcagui", run_name="__main__")
"""
    command = [sys.executable, "-c", script, "fit", IRIS, "--scores", "s.csv"]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
    assert not list(tmp_path.iterdir())


def test_the_public_names_are_all_there():
    assert set(pcagui.__all__) <= set(dir(pcagui))
    assert all(getattr(pcagui, name) for name in pcagui.__all__)
    assert not hasattr(pcagui, "Table")
