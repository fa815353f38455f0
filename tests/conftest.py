import gettext
import os
import sys

import pytest
from hypothesis import settings

from pcagui.text.message import use_translations

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # Offscreen, Qt would find no fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")  # For a window in a process of its own.
    yield
    use_translations(gettext.NullTranslations())
    gettext.textdomain("messages")
