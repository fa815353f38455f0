"""Fetch Windows builds of Python and of libraries, on Linux."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PYTHON_VERSION = "3.12"
PYTHON_DLL = f"python{PYTHON_VERSION.replace('.', '')}.dll"
CHECKOUT = Path(__file__).resolve().parent.parent
BUILD = CHECKOUT / "build" / "windows"
MINGW = "x86_64-w64-mingw32"


def run(*command: str | Path, **environment: str) -> None:
    subprocess.run(command, check=True, env=os.environ | environment)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def fetch_conda(folder: Path, *packages: str) -> Path:
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not on the PATH. It fetches conda-forge's Python for Windows.")
    shutil.rmtree(folder, ignore_errors=True)
    source = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
    run("micromamba", "create", "-qy", "-p", folder, *source, *packages, CONDA_OVERRIDE_WIN="10")
    return folder


def fetch_wheels(folder: Path, *requirements: str | Path) -> None:
    """pip would choose the dependencies that this machine needs, and not those of Windows."""
    system = "--python-platform", "windows", "--python-version", PYTHON_VERSION
    limits = "--constraints", CHECKOUT / "packaging" / "constraints.txt"
    options = *system, *limits, "--target", folder, "--link-mode", "copy"
    run(sys.executable, "-m", "uv", "pip", "install", "-q", *options, *requirements)
