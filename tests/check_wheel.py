"""Run by `make wheel`, in a new environment outside the checkout: is everything installed?"""

import os
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

import pcagui
from pcagui.files.examples import EXAMPLES
from pcagui.lessons.catalogue import LESSONS


def settle(window):
    while any(worker.busy for worker in window.workers):
        QTest.qWait(20)
    assert not window.banner.isVisible(), window.banner.message.text()


os.environ["QT_QPA_PLATFORM"] = "offscreen"
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
package, scripts = Path(pcagui.__file__).parent, Path(sys.executable).parent
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists()
for launcher in [scripts / "pcagui"], [scripts / "pcagui-window"], [sys.executable, "-m", "pcagui"]:
    assert pcagui.__version__ in subprocess.check_output([*launcher, "--version"], text=True)
subprocess.run([scripts / "pcagui", "fit", EXAMPLES["iris"].path, "--report", "r.html"], check=True)

window = pcagui.show([[1, 2], [3, 5], [4, 4]], block=False)
assert not window.windowIcon().pixmap(32).isNull()
for name, example in EXAMPLES.items():
    window.importer.open_example(name)
    settle(window)
    assert window.workspace.study.dataset.name == example.file
for name in LESSONS:
    window.start_lesson(name)
    settle(window)
    assert window.player.name == name
window.close()
print(f"The installed package opened {len(EXAMPLES)} examples and {len(LESSONS)} lessons.")
