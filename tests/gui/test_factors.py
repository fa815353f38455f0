"""A questionnaire, from the file to a ranking."""

import numpy as np
import pandas as pd
import pytest
from pseudo import pseudo_language, untranslated
from PySide6.QtGui import QGuiApplication

from pcagui.results.methods_paragraph import methods_paragraph


@pytest.fixture
def survey(tmp_path):
    """Three traits of four items each. The second item of each is reversed."""
    rng = np.random.default_rng(0)
    traits = np.repeat(rng.normal(size=(200, 3)) * [1.3, 1.1, 1], 4, axis=1) * ([1, -1, 1, 1] * 3)
    answers = np.clip(np.round(4 + traits + 0.6 * rng.normal(size=(200, 12))), 1, 7).astype(int)
    path = tmp_path / "α.csv"
    pd.DataFrame(answers, columns=list("αβγδεζηθικλμ")).to_csv(path, index=False)
    return path


def cell(app, grid, row, column):
    return app[grid].model().index(row, column).data()


def test_a_few_clicks_reach_adequacy_a_rotated_table_and_a_ranking(app, survey):
    app.open(survey).tab("variables")
    assert not app.study.view.asked_for
    app.press("adequacy_page")
    assert cell(app, "adequacy_cells", 2, 1) == "66"
    app.press("rotation_page").press("rotate_varimax").press("rotation_adopt")
    assert app.study.analysis.count == 3
    assert {cell(app, "rotation_cells", row, 0) for row in range(4)} == set("αβγδ")
    assert cell(app, "rotation_cells", 0, 2) == ""
    app.press("ranking_page")
    assert cell(app, "ranking_cells", 0, 1) == "1"
    assert "RC3" in str(app["ranking_view"].chart.caption)
    for words in "Bartlett", "varimax", "composite", "parallel analysis":
        assert words in str(methods_paragraph(app.study))
    app.press("plots_page_reported").press("plots_page").press("ranking_page")
    assert "composite" not in app.study.view.asked_for


def test_flip_turns_the_sentence_and_the_scores_round(app, survey):
    app.open(survey).tab("variables").press("rotation_page").press("rotate_promax")
    app.press("rotation_adopt")
    before, said = app["rotated-scores_view"].chart.targets.x, "and falls with β." in app.texts()
    app.press("rotation_flip_1")
    np.testing.assert_allclose(app["rotated-scores_view"].chart.targets.x, -before)
    assert said != ("and falls with β." in app.texts())
    assert not app.command("undo").control("rotation_flip_1").isChecked()


def test_the_sorted_loadings_are_copied_ready_for_a_paper(app, survey):
    app.open(survey).tab("variables").press("rotation_page").press("rotate_oblimin")
    app.press("rotation_adopt").type_in(app["smallest_loading"], "0.4")
    app.press("rotation_copy_cells")
    copied = QGuiApplication.clipboard().mimeData()
    header, first, *_ = (line.split("\t") for line in copied.text().splitlines())
    assert header == ["variable", "RC1", "RC2", "RC3", "communality"]
    assert [len(text.lstrip("-")) for text in first[1:]] == [5, 0, 0, 5]
    assert "<table" in copied.html()
    assert "below 0.4" in copied.html()
    QGuiApplication.clipboard().clear()


def test_the_pages_are_translated(app, survey):
    app.open(survey)
    with pseudo_language():
        app.tab("variables").press("ranking_page").press("rotate_oblimin")
        for page in "adequacy", "rotation", "ranking":
            texts = app.press(f"{page}_page").texts(app["variables_tab"])
            assert untranslated(texts, []) == []
