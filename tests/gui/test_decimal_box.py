"""A number is read as it was meant, whichever decimal mark the system has."""

import pytest
from PySide6.QtCore import QLocale

from pcagui.data.settings import settings_of
from pcagui.gui.forms.fields import field_for
from pcagui.steps.column_filters import MinMean

EITHER_MARK = {"2.5": 2.5, "2,5": 2.5, "0.125": 0.125, "0,125": 0.125, "-1250,5": -1250.5}
GROUPED = {
    "en_US": {"1,000": 1000, "1,000,000": 1e6, "1,000.5": 1000.5, "1.125": 1.125},
    "de_DE": {"1.000": 1000, "1.000.000": 1e6, "1.000,5": 1000.5, "1,125": 1.125},
    "fr_FR": {"1.125": 1.125, "1,125": 1.125},
}


@pytest.mark.parametrize("locale", GROUPED)
def test_a_declared_number(app, locale):
    chosen = []
    box = field_for(settings_of(MinMean)["least"], chosen.append)
    box.setLocale(QLocale(locale))
    for text, number in (EITHER_MARK | GROUPED[locale]).items():
        box.show_value(7)
        app.type_in(box, text)
        assert chosen.pop() == number, text


@pytest.mark.parametrize(("locale", "text"), [("de_DE", "9.5"), ("en_US", "9,5")])
def test_the_variance_threshold(iris, locale, text):
    iris["variance_threshold"].setLocale(QLocale(locale))
    assert iris.type_in(iris["variance_threshold"], text).study.plan.cut.keep == 0.095
