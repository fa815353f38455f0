"""Check the dependencies in pyproject.toml: `make bounds`.

There must be wheels for older systems, and the tests must pass on the lower bounds, all together.
Arguments go to pytest.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = sys.executable, "-m", "uv", "--quiet"
PYTHONS = "3.11", "3.12", "3.13"
SYSTEMS = {
    "macOS 12, arm64": ("aarch64-apple-darwin", "12.0"),
    "macOS 12, x86_64": ("x86_64-apple-darwin", "12.0"),
    "macOS 13, arm64": ("aarch64-apple-darwin", "13.0"),
    "macOS 13, x86_64": ("x86_64-apple-darwin", "13.0"),
    "glibc 2.28, x86_64": ("x86_64-manylinux_2_28", None),
    "glibc 2.31, x86_64": ("x86_64-manylinux_2_31", None),
}


def has_wheels(system: str, python: str) -> bool:
    platform, macos = SYSTEMS[system]
    target = "--python-platform", platform, "--python-version", python
    resolved = subprocess.run(
        [*UV, "pip", "compile", "pyproject.toml", "--only-binary", ":all:", *target],
        cwd=ROOT,
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {}),
        stdout=subprocess.DEVNULL,
    )
    found = resolved.returncode == 0
    print(f"{system}, Python {python}: {'wheels' if found else 'NO WHEELS'}", flush=True)
    return found


def lower_bounds() -> list[str]:
    """As pins: asked for the lowest, a resolver would pass over a bound that cannot be met."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [requirement.replace(">=", "==") for requirement in project["dependencies"]]


def run_tests_on_lower_bounds(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as place:
        python = Path(place, "bin", "python")
        subprocess.run([*UV, "venv", "--python", sys.executable, place], check=True)
        install = ["pip", "install", f"--python={python}", "--editable=.[dev]", *lower_bounds()]
        subprocess.run([*UV, *install], cwd=ROOT, check=True)
        return subprocess.run([python, "-m", "pytest", *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    resolved = [has_wheels(system, python) for system, python in product(SYSTEMS, PYTHONS)]
    sys.exit(run_tests_on_lower_bounds(sys.argv[1:]) if all(resolved) else 1)
