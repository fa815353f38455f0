"""A Wine prefix that stands for a new Windows 10 account.

Wine 8 lacks a few libraries that Windows has. They are supplied here, and never in the installer.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fetching import BUILD, MINGW, emptied, fetch_conda, run

PREFIX = BUILD / "wine"
DRIVE = PREFIX / "drive_c"
SYSTEM = DRIVE / "windows" / "system32"
SOURCES = Path(__file__).resolve().parent / "wine"
FONTS = "dejavu", "liberation", "wqy"
OVERRIDES = (
    "ucrtbase=n,b",  # Wine's has no complex numbers, which numpy imports.
    "mscms=n",
    "wbemprox=d",  # Python's `platform` would call a function that Wine lacks.
    "winedbg.exe=d",  # A crash would wait for a click.
    "mscoree,mshtml,winemenubuilder.exe=d",  # No downloads, and no entries in this machine's menus.
    # A new Windows has no C++ runtime, so Wine's must not make up for one that we left out.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,concrt140,vcomp140=n",
)
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": ";".join(OVERRIDES),
    "FONTCONFIG_FILE": str(PREFIX / "fonts.conf"),
    "WINEQT_QPA_FONTDIR": r"C:\fonts",  # Wine passes on Qt's variables only under this prefix.
    "LC_ALL": "C.UTF-8",
}


@contextmanager
def new_prefix() -> Iterator[None]:
    emptied(PREFIX)
    _supply_fonts()
    os.environ.update(ENVIRONMENT)
    try:
        _quietly("wine", "winecfg", "-v", "win10")
        _quietly("wine", "regedit", windows_name(SOURCES / "fonts.reg"))
        _quietly("wineserver", "--wait")
        _unlink_home_folders()
        _supply_libraries()
        # Wine's services would otherwise start later, and hold a program's pipe open.
        _quietly("wineserver", "--persistent")
        _quietly("wine", "cmd", "/c", "exit")
        yield
    finally:
        subprocess.run(["wineserver", "--kill"])  # That of this prefix alone.


def wine(*command: str | Path, cwd: Path = DRIVE) -> int:
    """The exit status. Output goes by a pipe: Python under Wine cannot write to a Linux file."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=cwd,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while chunk := os.read(process.stdout.fileno(), 4096):
            os.write(1, chunk)
    return process.returncode


def windows_name(path: Path) -> str:
    name = f"C:/{path.relative_to(DRIVE)}" if path.is_relative_to(DRIVE) else f"Z:{path}"
    return name.replace("/", "\\")


def _quietly(*command: str) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _unlink_home_folders() -> None:
    """Wine links Documents and the like to the real ones."""
    for folder in DRIVE.glob("users/*/*"):
        if folder.is_symlink():
            folder.unlink()
            folder.mkdir()


def _supply_fonts() -> None:
    """Wine registers those that fontconfig lists, and so sees none of this machine's others."""
    folder = emptied(DRIVE / "fonts")
    for family in FONTS:
        for font in Path("/usr/share/fonts/truetype", family).glob("*.tt[fc]"):
            shutil.copy(font, folder / f"{font.stem}.ttf")  # Offscreen, Qt would skip a .ttc.
    places = f"<dir>{folder}</dir><cachedir>{PREFIX / 'font-cache'}</cachedir>"
    (PREFIX / "fonts.conf").write_text(f"<fontconfig>{places}</fontconfig>")


def _supply_libraries() -> None:
    conda = fetch_conda(BUILD / "wine-libraries", "icu", "ucrt")
    for file in conda / "ucrtbase.dll", *conda.glob("Library/bin/icu[ud][ct][0-9]*.dll"):
        shutil.copy(file, SYSTEM)
    for source in *SOURCES.glob("*.c"), _icu_forwards(next(SYSTEM.glob("icuuc[0-9]*.dll"))):
        run(f"{MINGW}-gcc", "-shared", source, "-o", SYSTEM / f"{source.stem}.dll")


def _icu_forwards(library: Path) -> Path:
    """Windows' ICU has plain names, where ICU's own end in its version."""
    version = library.stem.removeprefix("icuuc")
    exports = subprocess.check_output([f"{MINGW}-objdump", "-p", library], text=True)
    names = sorted(set(re.findall(rf"(?im)\b(ucnv_\w+)_{version}$", exports)))
    lines = [f"{name} = {library.stem}.{name}_{version}" for name in names]
    definitions = BUILD / "icuuc.def"
    definitions.write_text("\n".join(["EXPORTS", *lines, ""]))
    return definitions
