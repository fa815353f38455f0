"""A language in which every letter is changed, so that untranslated text stands out."""

import gettext
import re
import string
from contextlib import contextmanager

from pcagui.text.message import CONTEXT_END, PLACEHOLDER, use_translations

FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
KEPT = re.compile(rf"({PLACEHOLDER.pattern}|\(\*[^)]*\))")
"""Placeholders, and the patterns in a file dialog's filter."""


def translated(template):
    parts = KEPT.split(template)
    step = KEPT.groups + 1
    words, kept = parts[::step], [*parts[1::step], ""]
    return "".join(
        text.translate(FULL_WIDTH) + after for text, after in zip(words, kept, strict=True)
    )


class Pseudo(gettext.NullTranslations):
    def gettext(self, template):
        return translated(template.rpartition(CONTEXT_END)[2])

    def ngettext(self, one, many, count):
        return translated(one if count == 1 else many)


@contextmanager
def pseudo_language():
    use_translations(Pseudo())
    try:
        yield
    finally:
        use_translations(gettext.NullTranslations())


def untranslated(text, own=()):
    """The English words in a text, but for the user's `own` names and symbols such as PC1."""
    for name in sorted(own, key=len, reverse=True):
        text = text.replace(name, " ")
    return re.findall("[A-Za-z]{2,}", re.sub(r"\b(PC|RC|V)[0-9]*\b|--[a-z-]+|pcagui", " ", text))
