"""Light and dark, the size of text, and motion: one look for the widgets and the plots."""

from functools import cache

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from pcagui.charts.marks.palette import DARK, LIGHT, Palette

TEXT_SCALES = 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0
TEXT_SIZES = {
    "small": 0.9,
    "body": 1,
    "aside": 1.05,
    "large": 1.2,
    "prose": 1.42,
    "step": 1.7,
    "title": 2,
}
"""Times the size of ordinary text. A style sheet has no relative unit for fonts."""
ICON_PIXELS = 16
STYLE = """
#card {{ background: {paper}; border: 1px solid {border}; border-radius: 6px; }}
#heading {{ font-weight: 600; }}
#quiet {{ color: {muted}; }}
#problem {{ color: {contrast}; font-weight: 600; }}
#caption {{ color: {muted}; font-size: {small}; }}
#readout {{ background: {window}; color: {text}; border: 1px solid {faint}; padding: 3px 5px; }}
#legend {{ background: transparent; border: none; }}
#note, #doubt {{ background: {paper}; border-left: 3px solid {faint}; }}
#doubt {{ border-left-color: #ffa90e; }}
#banner {{ background: {paper}; border: 1px solid {contrast}; border-left-width: 5px; }}
[look="link"] {{ color: {main}; border: 1px solid transparent; padding: 1px 0; text-align: left; }}
[look="link"]:hover, [look="link"]:focus {{ text-decoration: underline; }}
[look="link"]::menu-indicator {{ image: none; width: 0; }}
#steps::item {{ padding: 2px 0; }}
[look="main"] {{ background: {main}; color: {paper}; font-weight: 600; padding: 0.5em; }}
[look="main"] {{ border: 2px solid {main}; border-radius: 4px; }}
[look="main"]:hover, [look="main"]:focus {{ border-color: {text}; }}
#brand {{ font-size: {title}; font-weight: 600; }}
#section {{ font-size: {large}; font-weight: 600; }}
#drop_zone {{ background: {paper}; border: 2px dashed {faint}; border-radius: 8px; }}
#lesson QWidget {{ font-size: {large}; }}
#lesson #caption, #lesson QPlainTextEdit {{ font-size: {aside}; }}
#lesson #step {{ font-size: {step}; font-weight: 600; }}
#lesson #prose, #lesson #task, #lesson #response {{ font-size: {prose}; }}
#task, #response {{ background: {paper}; border-left: 4px solid {main}; padding: 6px; }}
#response {{ border-left-color: #1fa187; }}
#response[mistaken="true"] {{ border-left-color: #ffa90e; }}
#lesson_progress {{ max-height: 4px; border: none; background: {border}; }}
#lesson_progress::chunk {{ background: #1fa187; }}
QPlainTextEdit {{ font-size: {body}; }}
QAbstractButton, QMenu {{ icon-size: {icon}px; }}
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
        stored = str(settings.value("text_scale"))
        self.text_scale = next((scale for scale in TEXT_SCALES if str(scale) == stored), 1.0)
        """The size of text, over that of the system's font."""
        self.lecture_scale = 1.0
        """How much larger again the text, lines and markers are."""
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

    def enlarge_text(self) -> None:
        larger = (scale for scale in TEXT_SCALES if scale > self.text_scale)
        self._scale_text(min(larger, default=self.text_scale))

    def reduce_text(self) -> None:
        smaller = (scale for scale in TEXT_SCALES if scale < self.text_scale)
        self._scale_text(max(smaller, default=self.text_scale))

    def reset_text(self) -> None:
        self._scale_text(1.0)

    def scale_for_lecture(self, scale: float) -> None:
        self.lecture_scale = scale
        self._apply()
        self.changed.emit()

    def _scale_text(self, scale: float) -> None:
        if scale != self.text_scale:
            self.text_scale = scale
            self._settings.setValue("text_scale", str(scale))
            self._apply()
            self.changed.emit()

    def _apply(self) -> None:
        font = QFont(_system_font())
        scale = max(self.text_scale, self.lecture_scale)
        font.setPointSizeF(scale * font.pointSizeF())
        # macOS has smaller fonts for tool buttons, headers and tips. Setting one font ends that.
        on_buttons = QApplication.font("QToolButton")  # type: ignore[call-overload]
        if font != QApplication.font() or font != on_buttons:
            QApplication.setFont(font)
        QApplication.setPalette(_widget_palette(self.palette))
        sizes = {name: f"{times * font.pointSizeF():.1f}pt" for name, times in TEXT_SIZES.items()}
        icon = round(ICON_PIXELS * scale)
        self._window.setStyleSheet(STYLE.format(**vars(self.palette), **sizes, icon=icon))


@cache
def _system_font() -> QFont:
    """The application's font before any change of ours, with its size in points."""
    font = QApplication.font()
    if font.pointSizeF() <= 0:
        font.setPointSizeF(QFontInfo(font).pointSizeF())
    return font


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
