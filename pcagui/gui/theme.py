"""Light and dark: one palette for the widgets and the plots."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pcagui.charts.marks.palette import DARK, LIGHT, Palette

STYLE = """
#card {{ background: {paper}; border: 1px solid {border}; border-radius: 6px; }}
#heading {{ font-weight: 600; }}
#quiet {{ color: {muted}; }}
#caption {{ color: {muted}; font-size: 8pt; }}
#readout {{ background: {window}; color: {text}; border: 1px solid {faint}; padding: 3px 5px; }}
#legend {{ background: transparent; border: none; }}
#note, #doubt {{ background: {paper}; border-left: 3px solid {faint}; }}
#doubt {{ border-left-color: #ffa90e; }}
#banner {{ background: {paper}; border: 1px solid {contrast}; border-left-width: 5px; }}
[look="link"] {{ color: {main}; border: 1px solid transparent; padding: 1px 0; text-align: left; }}
[look="link"]:hover, [look="link"]:focus {{ text-decoration: underline; }}
#lesson QWidget {{ font-size: 11.5pt; }}
#lesson #caption {{ font-size: 9.5pt; }}
#lesson #step {{ font-size: 18pt; font-weight: 600; }}
#lesson #prose, #lesson #task, #lesson #response {{ font-size: 14.5pt; }}
#task, #response {{ background: {paper}; border-left: 4px solid {main}; padding: 6px; }}
#response {{ border-left-color: #1fa187; }}
QComboBox {{ combobox-popup: 0; }}
QSplitter::handle {{ background: transparent; }}
"""


class Theme(QObject):
    """It follows the system until the user chooses."""

    changed = Signal()

    def __init__(self, window: QWidget, settings: QSettings) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(settings.value("dark", system_is_dark, bool))
        self.motion = bool(settings.value("motion", True, bool))
        """Whether points glide to their new places."""
        self._apply()

    @property
    def palette(self) -> Palette:
        return DARK if self.dark else LIGHT

    def toggle(self) -> None:
        self.dark = not self.dark
        self._settings.setValue("dark", self.dark)
        self._apply()
        self.changed.emit()

    def toggle_motion(self) -> None:
        self.motion = not self.motion
        self._settings.setValue("motion", self.motion)

    def _apply(self) -> None:
        QApplication.setPalette(_widget_palette(self.palette))
        self._window.setStyleSheet(STYLE.format_map(vars(self.palette)))


def _widget_palette(colours: Palette) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.window), QColor(colours.window))
    texts = role.WindowText, role.Text, role.ButtonText, role.ToolTipText
    for roles, colour in {
        texts: colours.text,
        (role.Base, role.Button): colours.field,
        (role.ToolTipBase, role.HighlightedText): colours.paper,
        (role.AlternateBase,): colours.window,
        (role.Highlight, role.Link, role.Accent): colours.main,
        (role.PlaceholderText,): colours.muted,
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(colours.text)
    faded.setAlphaF(0.4)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
