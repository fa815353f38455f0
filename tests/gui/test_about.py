from PySide6.QtCore import Qt

from pcagui.gui.dialogs.about import LicencesDialog


def test_the_about_box_leads_to_each_licence(app):
    dialog = app.command("about").press("licences").window.findChild(LicencesDialog)
    assert "CC BY 4.0" in dialog.text.toPlainText()
    for name, words in ("PySide6", "GNU LESSER GENERAL PUBLIC"), ("matplotlib", "Bitstream"):
        dialog.names.setCurrentItem(dialog.names.findItems(name, Qt.MatchFlag.MatchStartsWith)[0])
        assert words in dialog.text.toPlainText()
    app.press("close", dialog).press("ok")
