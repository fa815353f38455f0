import json
import shutil
import subprocess
import sys

import pytest
from shells import ECHO, words_in

from pcagui.text import shell
from pcagui.text.message import message
from pcagui.text.notes import remedy

FOR_EVERY_SHELL = [
    *(r"C:\R&D\run(2).csv", "<LOD", r"C:\我的 数据\表.csv", r"\\server\c$\a.csv", "C:\\"),
    *("a|b", "a^b", "a;b", "1,2", "@home", "#1", "it's", "{x}", "*", "~", "007", "--na="),
    *("Price ($)", "US$", "Fat (%)", "Water (%)", "5%", 'a 5" disk', "savgol:5,2,0"),
]
FOR_POWERSHELL = ["$price", "$(exit)", "a`b", "“a”", "%PATH%", "two\nlines", "a&b\\"]
POWERSHELL = shutil.which("pwsh")


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)


def test_this_systems_shell_gives_the_words_back():
    assert words_in(shell.command_line(FOR_EVERY_SHELL)) == FOR_EVERY_SHELL


@pytest.mark.skipif(not POWERSHELL, reason="PowerShell 7 is not installed")
def test_powershell_gives_the_words_back(on_windows):
    # Off Windows, PowerShell would expand wildcards and ~ if they were not quoted.
    words = FOR_EVERY_SHELL + FOR_POWERSHELL
    line = f"& '{sys.executable}' -c '{ECHO}' {shell.command_line(words)}"
    assert json.loads(subprocess.check_output([POWERSHELL, "-NoProfile", "-c", line])) == words


def test_a_line_for_powershell_alone_is_known_as_one(on_windows):
    assert not shell.needs_powershell(shell.command_line(FOR_EVERY_SHELL))
    for word in FOR_POWERSHELL:
        assert shell.needs_powershell(shell.command_line(["fit", word])), word


def test_a_remedy_is_quoted_for_windows(on_windows):
    assert str(remedy(message("Missing"), na=("<LOD", ""))) == '[Missing: --na "<LOD" --na=]'
