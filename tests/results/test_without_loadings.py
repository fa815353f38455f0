"""Of a model that has only scores, each chart and table shows them or says what is lacking."""

from dataclasses import dataclass, fields, replace

import numpy as np
import pytest
from samples import dataset_of, low_rank

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.plots.probe import probe_chart
from pcagui.core.basics import silent
from pcagui.core.model import Model
from pcagui.files.export.report import report_html
from pcagui.results.tables import TABLES
from pcagui.study.fit import Fit, run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.notes import InputError

VALUES = low_rank(30, 5, 3, 0.3)
SHOWN_CHARTS = {"scree", "scores", "pairs", "3d"}
SHOWN_TABLES = {"data", "scores", "row-contributions", "variance-table"}


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoresOnly(Model):
    def scores(self, values, *, whiten=False, dtype=np.float64, progress=silent):
        return np.tanh(values[:, : len(self)])


@pytest.fixture(scope="module")
def study():
    dataset = dataset_of(VALUES)
    pipeline, prepared = Recipe().pipeline.fit(dataset, Recipe().excluded, 0, silent)
    linear = run_fit(dataset, Recipe(), (1.0,)).model
    model = ScoresOnly(**{field.name: getattr(linear, field.name) for field in fields(Model)})
    return Study.of(Plan(dataset), Fit.of(prepared, Recipe(), pipeline, model))


@pytest.mark.parametrize("name", sorted(SHOWN_CHARTS))
def test_a_chart_of_scores_is_drawn(study, name):
    assert CHARTS[name].make(study, silent).marks


@pytest.mark.parametrize("name", sorted(SHOWN_TABLES))
def test_a_table_of_scores_is_made(study, name):
    assert np.isfinite(TABLES[name].make(study, silent).values(slice(None))).all()


@pytest.mark.parametrize("name", ["data", "biplot", "circle", "loadings", "varimax", "outliers"])
def test_a_chart_says_what_is_lacking(study, name):
    with pytest.raises(InputError, match="This method has no loadings"):
        CHARTS[name].make(study, silent)


@pytest.mark.parametrize("name", ["loadings", "row-cos2", "diagnostics", "reconstruction", "rules"])
def test_a_table_says_what_is_lacking(study, name):
    with pytest.raises(InputError, match=r"This method (has no loadings|cannot rebuild)"):
        TABLES[name].make(study, silent)


def test_the_report_has_the_sentence_in_place_of_the_figure(study):
    html = report_html(study)
    assert html.count("<img") == 2
    assert "This method has no loadings" in html


def test_the_probe_says_what_is_lacking(study):
    probed = Study.of(replace(study.plan, view=View(probe=(1.0, 0.0))), study.fit)
    with pytest.raises(InputError, match="This method has no loadings"):
        probe_chart(probed)
