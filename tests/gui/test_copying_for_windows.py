from PySide6.QtGui import QGuiApplication

from pcagui.text import shell


def test_a_command_that_suits_only_powershell_says_so(app, tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)
    for name, is_said in ("R&D.csv", False), ("$cost.csv", True):
        (tmp_path / name).write_text("a,b\n0,9\n99,3\n9,1\n")
        app.open(tmp_path / name).command("copy_command")
        assert name in QGuiApplication.clipboard().text()
        assert ("PowerShell" in app.texts()) == is_said
