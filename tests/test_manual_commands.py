"""Every `pcagui` command in the manual's blocks of shell runs, on tables of the names it uses."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from pcagui.cli import main
from pcagui.files.examples import RESOURCES

DOCS = Path(__file__).parent.parent / "docs"
BLOCKS = {
    f"{page.stem}-{place}": commands
    for page in [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md"]
    for place, block in enumerate(re.findall("```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    if (commands := re.findall(r"pcagui ((?:fit|transform) .*)", block.replace("\\\n", "")))
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    runpy.run_path(DOCS / "sample_tables.py")["write_all"](folder)
    return folder


@pytest.mark.parametrize("block", BLOCKS)
def test_its_commands_run_and_write_their_files(folder, monkeypatch, block):
    monkeypatch.chdir(folder)
    for command in BLOCKS[block]:
        if "--scheduler" in command:  # The tests of the cluster run these on one.
            continue
        words = shlex.split(command, comments=True)
        words = [word.replace("resources/", f"{RESOURCES}/") for word in words]
        assert main(words) == 0
        for file in re.findall(r"[^\s=]+\.(?:csv|pdf|html|pcagui)\b", command):
            assert file.startswith("resources/") or (folder / file).stat().st_size
