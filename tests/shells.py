"""What a program receives when a line is typed in this system's shell."""

import json
import shlex
import subprocess
import sys

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


def words_in(line):
    if sys.platform != "win32":
        return shlex.split(line)
    typed = f'"{sys.executable}" -c "{ECHO}" {line}'
    return json.loads(subprocess.check_output(typed, shell=True))
