import pytest
from chart_texts import example_study, own_names, words_of
from pseudo import pseudo_language, untranslated

from pcagui.charts.catalogue import BASIC_CHARTS, CHARTS
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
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
