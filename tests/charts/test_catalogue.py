from dataclasses import replace

import pytest
from chart_texts import example_study, own_names, words_of
from pseudo import pseudo_language, untranslated

from pcagui.charts.catalogue import BASIC_CHARTS, CHARTS
from pcagui.charts.marks.chart import Line, Points
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.study.cut import Cut
from pcagui.study.recipe import Method, Recipe
from pcagui.study.study import Study
from pcagui.study.view import Ellipses, LoadingStyle

STUDIES = {
    "iris": lambda: example_study("iris"),
    "iris as images": lambda: example_study("iris", image_shape=(2, 2), colour="petal length (cm)"),
    "wine": lambda: example_study(
        "wine",
        Recipe(Scale.UNIT, excluded=Rows.of([0])),
        Cut(3, whiten=True),
        ellipses=Ellipses.MEAN,
        row_names=True,
        arrows=5,
    ),
    "wine as curves": lambda: example_study("wine", cut=Cut(2), loading_style=LoadingStyle.CURVES),
}


@pytest.fixture(scope="module", params=STUDIES)
def study(request):
    return STUDIES[request.param]()


@pytest.mark.parametrize("name", BASIC_CHARTS)
def test_a_chart_has_its_id_and_is_put_into_words_when_shown(study, name):
    chart, own = CHARTS[name].make(study, silent), own_names(study)
    assert chart.id == name
    assert "contributions" in name or str(chart.title).startswith(str(CHARTS[name].title))
    with pseudo_language():
        assert untranslated(f"{CHARTS[name].title} {words_of(chart)}", own) == []


def test_a_row_that_robust_pca_set_aside_is_not_said_to_be_excluded():
    study = example_study("wine", Recipe(Scale.UNIT, method=Method.ROBUST))
    targets = CHARTS["scores"].make(study, silent).targets
    assert str(targets.describe(study.fit.set_aside.indices[0])[0]).endswith("(set aside)")


def test_the_circle_reads_out_the_names_that_the_user_gave():
    study = example_study("iris")
    style = replace(study.plan.style, names=(("sepal length (cm)", "Sepal"),))
    renamed = Study.of(replace(study.plan, style=style), study.fit)
    assert CHARTS["circle"].make(renamed, silent).targets.describe(0)[0] == "Sepal"


def test_the_control_chart_joins_only_the_rows_on_show_and_has_its_limit_on_top():
    study = example_study("iris", hidden_groups=frozenset({("species", "setosa")}))
    marks = CHARTS["control"].make(study, silent).marks
    lines = [mark for mark in marks if isinstance(mark, Line)]
    assert [line.x.tolist() for line in lines if len(line.x) > 2] == [list(range(51, 151))] * 2
    assert [mark for mark in marks if isinstance(mark, Line | Points)][-1].dashed
