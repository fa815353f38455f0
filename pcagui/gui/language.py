"""The window's language: the one asked for, or else the user's preference, or else the system's."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from pcagui.files.languages import LANGUAGES, translations, use_language
from pcagui.gui.state.preferences import Preferences
from pcagui.text.message import Message, message

QT_LOCALES = {"zh": "zh_CN"}
"""Where Qt's own catalogue goes by another code than ours."""
NO_FONT = message(
    "This machine has no Chinese font, so the window is in English. Install one, such as Noto "
    "Sans CJK SC or WenQuanYi Micro Hei, and start pcagui again."
)
NEXT_TIME = message("The window will be in this language the next time that pcagui starts.")


def speak(asked: str | None) -> Message | None:
    """Before a window is made. The answer is a note, if that language cannot be shown."""
    language = asked or Preferences().language or system_language()
    lacks_font = language == "zh" and not has_chinese_font()
    if lacks_font:
        language = "en"
    use_language(language)
    _translate_qt(language)
    return NO_FONT if lacks_font else None


def system_language() -> str:
    codes = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in codes if code in LANGUAGES), "en")


def has_chinese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese))


def next_time_in(language: str | None) -> str:
    """In the language that was chosen, which may be the only one that the user reads."""
    return translations(language or system_language()).gettext(NEXT_TIME.id)


def _translate_qt(language: str) -> None:
    """Its buttons, its file dialog and the menus of its text boxes."""
    application = QApplication.instance()
    assert application is not None
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != "en" and translator.load(f"qtbase_{QT_LOCALES.get(language, language)}", folder):
        application.installTranslator(translator)
