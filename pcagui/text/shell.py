"""Words as they are typed in this system's shell.

On Windows that is cmd or PowerShell, and we cannot know which. Double quotes serve both for nearly
every word. The rest are written for PowerShell, in a form that cmd does not run as a command.
"""

import re
import shlex
import sys
from collections.abc import Iterable

ON_WINDOWS = sys.platform == "win32"
PLAIN = re.compile(r"[\w+=:./\\-]+")
POWERSHELL_READS = re.compile(r"[`“”„]|\$(?=[\w$?^:{(])")
"""Within double quotes. A dollar sign matters only where a name or an expression could follow."""
CMD_MISREADS = re.compile(r'`|%\w+(:[^%]*)?%|\\"')
"""In a quoted line: PowerShell's escapes, a variable, or a quotation mark after a backslash."""


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows, words)) if ON_WINDOWS else shlex.join(words)


def needs_powershell(line: str) -> bool:
    """Whether cmd would read this `command_line` wrongly."""
    return ON_WINDOWS and CMD_MISREADS.search(line) is not None


def _for_windows(word: str) -> str:
    if PLAIN.fullmatch(word):
        return word
    escaped = POWERSHELL_READS.sub(r"`\g<0>", word).replace("\n", "`n").replace("\r", "`r")
    return '"' + escaped.replace('"', '""') + '"'
