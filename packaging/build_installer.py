"""Build the Windows installer in dist/: CPython, the wheels and two launchers, packed by NSIS."""

import io
import json
import shutil
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

import msgspec
from fetching import (
    BUILD,
    CHECKOUT,
    MINGW,
    PYTHON_DLL,
    PYTHON_VERSION,
    emptied,
    fetch_conda,
    fetch_wheels,
    run,
)
from PIL import Image
from pruning import prune
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader

from pcagui.files.licences import RUNTIME_LICENCES, Licence, all_licences, as_text
from pcagui.version import __version__

SOURCES = Path(__file__).parent / "installer"
INSTALLER = CHECKOUT / "dist" / f"pcagui-{__version__}-setup.exe"
# Windows itself has the C runtime (ucrt), and pip and Tk are not wanted.
RUNTIME_PARTS = {
    "python": ("python*.exe", "python*.dll", "DLLs/*", "Lib/**/*.py"),
    "vc14_runtime": ("vcruntime140*.dll", "msvcp140*.dll"),
    "libzlib": ("zlib.dll",),
}
EXTENSIONS_NEED = {
    "bzip2": "libbz2.dll",
    "libexpat": "libexpat.dll",
    "libffi": "ffi-*.dll",
    "liblzma": "liblzma.dll",
    "libsqlite": "sqlite3.dll",
    "openssl": "lib*-x64.dll",
}
LAUNCHERS_LICENCE = Path("/usr/share/doc/mingw-w64-common/copyright")


def build() -> None:
    bundle = emptied(BUILD / "bundle")
    runtime = bundle / "runtime"
    packages = runtime / "Lib" / "site-packages"
    conda = fetch_conda(BUILD / "conda", f"python={PYTHON_VERSION}")
    copy_python(conda, runtime)
    fetch_wheels(packages, "--reinstall-package", "pcagui", CHECKOUT)
    prune(runtime)
    (runtime / RUNTIME_LICENCES).write_bytes(msgspec.json.encode(list(runtime_licences(conda))))
    notices = as_text(all_licences([str(packages)], runtime))
    (bundle / "Licences.txt").write_text(notices, "utf-8-sig", newline="\r\n")
    draw_icon(bundle / "pcagui.ico")
    compile_launchers(bundle)
    pack(bundle)
    print(f"{INSTALLER.relative_to(CHECKOUT)}: {INSTALLER.stat().st_size / 1e6:.0f} MB")


def copy_python(conda: Path, runtime: Path) -> None:
    for patterns in RUNTIME_PARTS.values():
        for file in (file for pattern in patterns for file in conda.glob(pattern)):
            target = runtime / file.relative_to(conda)
            if "site-packages" not in file.relative_to(conda).parts:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, target)
    for pattern in EXTENSIONS_NEED.values():
        for file in (conda / "Library" / "bin").glob(pattern):
            shutil.copy(file, runtime / "DLLs")
    shutil.copy(SOURCES / "user_path.py", runtime)
    # With this file, Python ignores PYTHONPATH, the registry and any other Python's packages.
    (runtime / PYTHON_DLL).with_suffix("._pth").write_text("DLLs\nLib\nLib\\site-packages\n")


def runtime_licences(conda: Path) -> Iterator[Licence]:
    for file in sorted(conda.glob("conda-meta/*.json")):
        record = json.loads(file.read_bytes())
        if record["name"] in RUNTIME_PARTS | EXTENSIONS_NEED:
            found = sorted(Path(record["extracted_package_dir"]).glob("info/licenses/*"))
            plain = (path for path in found if path.suffix.lower() not in (".rtf", ".docx"))
            text = "\n\n".join(path.read_text("utf-8", "replace") for path in plain)
            yield Licence(record["name"], record["version"], record["license"], text)
    yield Licence("mingw-w64", "", "", LAUNCHERS_LICENCE.read_text("utf-8"))


def draw_icon(target: Path) -> None:
    reader = QImageReader(str(CHECKOUT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    png = QBuffer()
    reader.read().save(png, "PNG")  # type: ignore[call-overload]
    Image.open(io.BytesIO(png.data().data())).save(target, bitmap_format="bmp")


def compile_launchers(bundle: Path) -> None:
    resources, folder = BUILD / "launcher.o", emptied(bundle / "bin")
    numbers = ",".join(part for part in __version__.split(".") if part.isdecimal())
    search = "-I", bundle, "-I", SOURCES
    version = f"-DVERSION_NUMBERS={numbers}"
    run(f"{MINGW}-windres", *search, version, SOURCES / "launcher.rc", resources)
    flags = "-municode", "-Os", "-s", "-Wall", f'-DPYTHON_DLL="{PYTHON_DLL}"'
    common = f"{MINGW}-gcc", *flags, SOURCES / "launcher.c", resources
    run(*common, '-DPYTHON_EXE="python.exe"', "-o", folder / "pcagui.exe")
    windowed = "-mwindows", "-DWINDOWED", '-DPYTHON_EXE="pythonw.exe"'
    run(*common, *windowed, "-o", folder / "pcagui-window.exe")


def removals(bundle: Path) -> Iterator[str]:
    """The uninstaller's lines. Python adds its compiled modules to what was installed."""
    for path in sorted(bundle.rglob("*"), reverse=True):  # A folder comes after what it holds.
        name = "$INSTDIR\\" + str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        if path.is_file():
            yield f'Delete "{name}"'
            continue
        if any(path.glob("*.py")):
            yield f'Delete "{name}\\__pycache__\\*.pyc"'
            yield f'RMDir "{name}\\__pycache__"'
        yield f'RMDir "{name}"'


def pack(bundle: Path) -> None:
    script = BUILD / "removals.nsh"
    script.write_text("\n".join(removals(bundle)) + "\n", "utf-8")
    INSTALLER.parent.mkdir(exist_ok=True)
    values = {
        "VERSION": __version__,
        "BUNDLE": bundle,
        "REMOVALS": script,
        "KILOBYTES": sum(path.stat().st_size for path in bundle.rglob("*")) // 1024,
        "PYTHON_DLL": PYTHON_DLL,
        "OUTPUT": INSTALLER,
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, SOURCES / "pcagui.nsi")


if __name__ == "__main__":
    build()
