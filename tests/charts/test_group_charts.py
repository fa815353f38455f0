import numpy as np
import pytest
from chart_texts import own_names, words_of
from labelled import labelled_study, table_of
from pseudo import pseudo_language, untranslated
from samples import low_rank

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.plots.groups.charts import CHARTS
from pcagui.core.basics import silent
from pcagui.data.row_set import Rows
from pcagui.files.export.figures.rendering import render
from pcagui.results.groups.tables import TABLES
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.study.view import View


@pytest.fixture(scope="module", params=["вид", "доза"])
def study(request):
    X = low_rank(200, 12, 3, 1)
    cut, view = Cut(10, clusters="ward:9", regressed="доза"), View(colour=request.param)
    labels = {"вид": np.arange(200) % 25, "доза": X[:, 0] ** 3}
    return labelled_study(X, Recipe(excluded=Rows.of([3])), cut, view, **labels)


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_drawn_and_translated(study, name):
    chart = CHARTS[name].make(study, silent)
    assert chart.id == name
    assert str(chart.title) in render(Figure.of(chart, Page()), "svg").data.decode()
    with pseudo_language():
        assert untranslated(f"{CHARTS[name].title} {words_of(chart)}", own_names(study)) == []


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_a_sentence_that_is_translated(study, name):
    remark, methods = table_of(study, name).remark, TABLES[name].on_demand.methods(study)
    with pseudo_language():
        assert untranslated(f"{remark} {methods or ''}", own_names(study)) == []
