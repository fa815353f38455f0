"""Install under Wine, use the program, run the tests, and uninstall. Arguments go to pytest."""

import os
import re
import shutil
import sys
from pathlib import Path

from build_installer import INSTALLER
from fetching import BUILD, CHECKOUT, PYTHON_DLL, emptied, fetch_wheels
from wine_prefix import DRIVE, SOURCES, new_prefix, windows_name, wine

FOLDER = DRIVE / "主成分 分析" / "pcagui"
PYTHON = FOLDER / "runtime" / "python.exe"
SUITE = DRIVE / "suite"
# Longer than a string can be in NSIS.
USERS_PATH = ";".join(rf"%USERPROFILE%\tool {number}" for number in range(400))


def try_installer(pytest_arguments: list[str]) -> None:
    require(
        wine(
            "reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", USERS_PATH
        )
    )
    install()
    own_files = {FOLDER / "mine.csv", FOLDER / "runtime" / "Lib" / "mine.py"}
    for file in own_files:
        file.touch()
    install()  # Over itself, as a new version would be.

    copy_suite()
    screenshots = windows_name(emptied(BUILD / "screenshots"))
    require(wine(PYTHON, windows_name(SUITE / "tests" / "check_installed.py"), screenshots))
    add_test_tools()  # Only now, so that they cannot stand in for what the installer lacks.
    tests = wine(PYTHON, "-m", "pytest", "-q", *pytest_arguments, cwd=SUITE)

    uninstall(own_files)
    require(tests)


def require(status: int) -> None:
    if status:
        sys.exit(status)


def install() -> None:
    # NSIS wants the folder unquoted, and Wine would quote a word that has a space.
    require(wine(INSTALLER, "/S", *f"/D={windows_name(FOLDER)}".split(" ")))
    assert list(DRIVE.glob("users/*/AppData/**/Start Menu/Programs/pcagui.lnk"))
    assert users_path() == f"{USERS_PATH};{windows_name(FOLDER / 'bin')}"


def copy_suite() -> None:
    """Without the package's source, so that the installed one is tested."""
    for name in "tests", "resources", "docs":
        shutil.copytree(CHECKOUT / name, SUITE / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md":
        shutil.copy(CHECKOUT / name, SUITE)


def add_test_tools() -> None:
    tools = DRIVE / "tools"
    fetch_wheels(tools, "-r", CHECKOUT / "pyproject.toml", "--extra", "dev")
    shutil.copy(SOURCES / "sitecustomize.py", tools)
    with PYTHON.with_name(PYTHON_DLL).with_suffix("._pth").open("a") as paths:
        print(windows_name(tools), "import site", sep="\n", file=paths)


def uninstall(own_files: set[Path]) -> None:
    # Told its folder, the uninstaller does not go on in the background.
    copy = shutil.copy(FOLDER / "Uninstall.exe", DRIVE)
    require(wine(copy, "/S", *f"_?={windows_name(FOLDER)}".split(" ")))
    left = {path for path in FOLDER.rglob("*") if path.is_file()}
    assert left == own_files, left ^ own_files
    assert not list(DRIVE.glob("users/*/AppData/**/pcagui.lnk"))
    assert users_path() == USERS_PATH
    assert "pcagui" not in exported(r"HKCU\Software\Classes")
    assert "pcagui" not in exported(r"HKCU\Software\Microsoft\Windows\CurrentVersion")
    print("The uninstaller left the user's files and PATH, and nothing else.")


def users_path() -> str:
    """The registry exports a value with variables in it as lines of hexadecimal bytes."""
    digits = exported(r"HKCU\Environment").split('"Path"=hex(2):')[1].split('"')[0]
    return bytes.fromhex(re.sub(r"\W", "", digits)).decode("utf-16-le").rstrip("\0")


def exported(key: str) -> str:
    file = DRIVE / "exported.reg"
    require(wine("reg", "export", key, windows_name(file), "/y"))
    return file.read_text("utf-16")


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    with new_prefix():
        try_installer(sys.argv[1:])
