"""The languages that the program speaks. Each but English has a catalogue among the resources."""

import gettext

from pcagui.files.examples import RESOURCES
from pcagui.text.message import use_translations

LANGUAGES = {"en": "English", "zh": "简体中文"}
"""Each under its own name."""
LOCALES = RESOURCES / "locales"
DOMAIN = "pcagui"


def translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, LOCALES, [language])


def use_language(language: str) -> None:
    use_translations(translations(language))
