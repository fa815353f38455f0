import gc
import gettext
import os
import sys

import pytest
from hypothesis import settings

from pcagui.text.message import use_translations

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # Offscreen, Qt would find no fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would search all the libraries that the tests import.


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")  # For a window in a process of its own.
    yield
    use_translations(gettext.NullTranslations())
    gettext.textdomain("messages")
