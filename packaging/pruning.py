"""Remove from the bundle what the program never loads."""

import shutil
from pathlib import Path

UNUSED_IN_PYTHON = (
    *("DLLs/_test*", "DLLs/*_test.pyd", "DLLs/xx*", "DLLs/_tkinter.pyd", "DLLs/*.ico"),
    *("Lib/test", "Lib/tkinter", "Lib/turtle*", "Lib/idlelib", "Lib/lib2to3"),
    *("Lib/ensurepip", "Lib/venv", "Lib/pydoc_data"),
)
UNUSED_IN_PACKAGES = (
    *("bin", ".lock", "*.dist-info/direct_url.json", "*.dist-info/uv_*.json"),
    *("**/__pycache__", "**/tests", "**/*.pyi", "**/*.pyx", "**/*.pxd"),
    *("**/*.lib", "**/*.a", "**/*.h", "**/*.c", "**/*.cpp"),
    *("matplotlib/mpl-data/sample_data", "pyqtgraph/examples", "PIL/_avif.*"),
    *("shiboken6/vc[ac]*.dll", "shiboken6/vcomp*.dll", "shiboken6/concrt*.dll"),
)
# pyqtgraph imports the last three.
QT_MODULES = "Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test"
USED_IN_QT = (
    *(f"Qt{module}.pyd" for module in QT_MODULES),
    *(f"Qt6{module}.dll" for module in QT_MODULES),
    *("*.py", "support/**/*.py", "pyside6.abi3.dll", "msvcp*.dll", "vcruntime*.dll"),
    # qwindows also speaks to input methods and screen readers.
    *("plugins/platforms/qwindows.dll", "plugins/platforms/qoffscreen.dll"),
    *("plugins/iconengines/*", "plugins/styles/*"),
    *(f"plugins/imageformats/q{kind}.dll" for kind in ("svg", "gif", "ico", "jpeg")),
    "translations/qtbase_*.qm",
)
USED_LOCALES = "root.dat", "en.dat", "en_US*.dat", "zh*.dat", "LICENSE*"


def prune(runtime: Path) -> None:
    packages = runtime / "Lib" / "site-packages"
    _remove(runtime, UNUSED_IN_PYTHON)
    _remove(packages, UNUSED_IN_PACKAGES)
    _keep_only(packages / "PySide6", USED_IN_QT)
    _keep_only(packages / "babel" / "locale-data", USED_LOCALES)


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _keep_only(folder: Path, patterns: tuple[str, ...]) -> None:
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    for path in sorted(folder.rglob("*"), reverse=True):  # A folder comes after what it holds.
        if path.is_file() and path not in kept:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()):
            path.rmdir()
