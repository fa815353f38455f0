"""In the window, a rule is credited only for the fit that it was applied to."""

import pytest

from pcagui.gui.tabs.retention_tab import RulesPanel
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.rules import KAISER


@pytest.fixture
def wine(app):
    app.open_example("wine").pick("scale", "unit")
    return app.tab("retention").wait()


def kaiser(app):
    return app.window.findChild(RulesPanel).buttons[KAISER]


def claim(app):
    return app.study.analysis.count, "Kaiser" in str(methods_paragraph(app.study))


@pytest.mark.parametrize(
    "change", [lambda app: app.pick("scale", "none"), lambda app: app.command("reload")]
)
def test_a_new_fit_drops_the_credit_and_undo_brings_it_back(wine, change):
    kaiser(wine).click()
    assert claim(wine.wait()) == (3, True)
    assert claim(change(wine)) == (3, False)
    wine.window.workspace.undo()
    assert claim(wine.wait()) == (3, True)


def test_a_count_adopted_while_another_fit_runs_is_not_credited(wine):
    wine.pick("scale", "none", wait=False)
    kaiser(wine).click()
    assert claim(wine.wait()) == (3, False)
