"""Print the table in `docs/speed.md`: `make benchmark`, or `make benchmark ARGS="fit files"`."""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import pcagui

PARTS = (
    "fit",
    "preparing",
    "factors",
    "grouping",
    "methods",
    "files",
    "launch",
    "interaction",
    "dragging",
    "streaming",
    "cluster",
    "growth",
)

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parent.parent))  # For the tests' `driving`.
    compileall.compile_dir(Path(pcagui.__file__).parent, quiet=1)  # As an installation is.
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["XDG_CONFIG_HOME"] = folder
        print(
            "| work | beside | pcagui | the other | ratio | target |", "| --- " * 6 + "|", sep="\n"
        )
        for part in sys.argv[1:] or PARTS:
            import_module(part).run(folder)
