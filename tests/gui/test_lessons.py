"""The stage that lessons run on. What each one teaches is checked in tests/lessons."""

import shutil

import numpy as np
import pytest
from driving import inked, pixels
from pseudo import pseudo_language, untranslated
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QProgressBar
from sklearn.decomposition import PCA

from pcagui.charts.marks.palette import LIGHT
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES, RESOURCES
from pcagui.lessons.catalogue import LESSONS

ARROWS = Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Left, Qt.Key.Key_Left, Qt.Key.Key_Down


def start(app, name):
    return app.command(f"lesson_{name}").window.player


def looks(player):
    """All that is drawn, less the rings on the handles."""
    with np.printoptions(override_repr=lambda array: str(hash(array.tobytes()))):
        return repr([card.plot.chart.marks for card in player.stage.cards])


def drag_about(app, card):
    """Yields after each drag: from a handle, or the middle, towards two opposite corners."""
    for corner in (0.2, 0.75), (0.8, 0.25):
        (left, right), (bottom, top) = card.view.frame
        start = np.array([left + right, bottom + top]) / 2
        if card.plot.handles:
            start = card.plot.handles.places[0]
        end = np.array([left, bottom]) + np.multiply(corner, [right - left, top - bottom])
        app.drag(card.view, start, (start + end) / 2, end)
        yield


def press_arrows(app, card):
    for key in ARROWS:
        for _ in range(25):
            app.qtbot.keyClick(card.view, key)
            yield


@pytest.mark.parametrize("name", LESSONS)
def test_every_drag_works_by_mouse_and_by_keyboard(app, name):
    player = start(app, name)
    for number, step in enumerate(player.open.steps, 1):
        app.press(f"lesson_step_{number}")
        assert not player.prompt.response.isVisible()
        if player.scene.answer is not None:
            app.press("choice_0")
        cards = [card for card in player.stage.cards if card.plot.handles or card.plot.on_turn]
        assert sum(card.width() * card.height() for card in player.stage.cards) > 0.5 * 1280 * 720
        for card in cards:
            for act in press_arrows, drag_about:
                before = looks(player)
                assert any(looks(player) != before for _ in act(app, card)), (step, act)


def test_next_leads_through_the_steps_to_the_next_lesson_and_at_last_to_the_course(app):
    first, second, *_, last = LESSONS
    for name, following in (first, second), (last, ""):
        player = start(app, name)
        for _ in player.open.steps:
            app.qtbot.keyClick(app.window, Qt.Key.Key_PageDown)
        assert app.wait().window.player.name == following
    assert app["course_page"].isVisible()


def test_a_question_locks_the_picture_until_it_is_answered(app):
    player = start(app, "best-line")
    app.press(f"lesson_step_{len(player.open.steps)}")
    card = next(card for card in player.stage.cards if card.plot.handles)
    before = looks(player)
    assert all(looks(player) == before for _ in drag_about(app, card))
    wrong = 1 - min(player.scene.answer, 1)
    assert "Now check" in app.press(f"choice_{wrong}").texts()
    assert any(looks(player) != before for _ in drag_about(app, card))


def finish_the_first_step(app):
    player = start(app, "best-line")
    card = next(card for card in player.stage.cards if card.plot.handles)
    oracle = PCA().fit(player.scene.given["X"])
    along, across = oracle.mean_ + 2 * oracle.components_
    app.drag(card.view, card.plot.handles.places[0], across, along, across)
    assert not player.prompt.response.isVisible(), "To sweep past the goal is not to find it"
    app.drag(card.view, across, along)
    assert player.prompt.response.isVisible()
    return player


def test_next_stays_under_the_mouse_wherever_the_words_stand(app):
    player = start(app, "best-line")
    mouse = player.next.mapTo(app.window, player.next.rect().center())
    widths = set()
    for _ in player.open.steps[1:]:
        app.press("lesson_next")
        assert app.window.childAt(mouse) is player.next
        widths.add(player.stage.width())
    assert len(widths) == 2


def test_a_slider_and_the_code_under_it_are_whole(app):
    player = start(app, "eigen-and-svd")
    app.press("lesson_formula").press("lesson_step_4").press("lesson_step_5").wait()
    slider = player.stage.cards[-1].view
    for widget in slider, app["code"], app["code"].parentWidget():
        assert widget.parentWidget().rect().contains(widget.geometry())
    assert slider.height() > 3 * slider.fontMetrics().height()


def test_the_course_remembers_what_was_done(app):
    finish_the_first_step(app)
    course = app.press("lesson_course")["course_page"]
    bars = course.findChildren(QProgressBar)
    assert [bar.value() for bar in bars] == [1] + [0] * (len(LESSONS) - 1)
    assert app.window.preferences.steps_done("best-line")
    app.press("course_forget")
    assert bars[0].value() == 0
    assert app.press("course_next").window.player.name == "best-line"


def test_a_formula_has_the_colours_of_its_marks_and_the_code_runs(app):
    player = start(app, "best-line")
    assert len(inked(player.story.formula, LIGHT.main, 60)) > 5
    app.press("lesson_formula").press("copy_code")
    names = {}
    exec(QApplication.clipboard().text(), names)
    assert np.array_equal(names["X"], player.scene.given["X"])


def test_lecture_mode_is_larger_and_bolder(app):
    player = start(app, "best-line")
    usual = player.story.text.fontMetrics().height(), player.stage.cards[0].view.layer.marks
    app.qtbot.keyClick(app.window, Qt.Key.Key_F11)
    assert app.wait().window.isFullScreen()
    assert player.story.text.fontMetrics().height() > 1.2 * usual[0]
    for before, after in zip(usual[1], player.stage.cards[0].view.layer.marks, strict=True):
        assert getattr(after, "size", 2) > getattr(before, "size", 1)
    app.qtbot.keyClick(app.window, Qt.Key.Key_Escape)
    assert not app.wait().window.isFullScreen()
    assert player.story.text.fontMetrics().height() == usual[0]


@pytest.fixture
def translated():
    """Asked for before `app`, so that the window is built in the pseudo-language."""
    with pseudo_language():
        yield


def test_the_stage_the_course_and_the_examples_are_translated(translated, app):
    player = finish_the_first_step(app)
    widgets = [*player.findChildren(QLabel), *player.findChildren(QAbstractButton)]
    texts = [each.text() for each in widgets]
    texts += [app.press("lesson_course").texts(app["course_page"])]
    texts += [f"{each.title} {each.summary}" for each in EXAMPLES.values()]
    assert not untranslated(" ".join(texts), ["cloud.tsv", "numpy", "scikit-learn"])


def test_leaving_gives_the_analysis_back(iris):
    iris.press("flip_sign")
    study, picture = iris.study, pixels(iris["scores_view"])
    start(iris, "best-line")
    assert "of 150 rows, 2 of 4 columns" in iris.press("lesson_own_data").texts()
    iris.qtbot.keyClick(iris.window, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
    iris.qtbot.keyClick(iris.window, Qt.Key.Key_Escape)
    assert iris.wait().study is study
    assert (pixels(iris["scores_view"]) == picture).all()


def test_own_columns_keep_their_axes(iris):
    iris.window.workspace.change_view(columns=("petal length (cm)", "sepal length (cm)"))
    player = start(iris, "best-line")
    iris.press("lesson_own_data")
    assert player.stage.cards[0].plot.chart.x.title == "petal length (cm)"


def test_data_that_does_not_suit_is_told_why_and_the_lesson_goes_on(app):
    player = start(app.open_example("cloud"), "classify")
    assert "label" in app.press("lesson_own_data").problem
    assert not player.header.own.isChecked()
    assert "digits.csv" in app.texts(player)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('\ntext = "', '\ntext = "<b>{oops} { ', "<b>{oops} { "),
        ("\ntext = ", "\ntext ", "signs.toml cannot be read"),
        ("\nformula = '", "\nformula = '\\nonsense{", "the formula of"),
    ],
)
def test_a_teacher_can_edit_the_text(app, tmp_path, monkeypatch, old, new, said):
    shutil.copytree(RESOURCES / "lessons", tmp_path / "lessons", copy_function=shutil.copy)
    monkeypatch.setattr("pcagui.lessons.lesson_text.RESOURCES", tmp_path)
    path = tmp_path / "lessons" / "signs.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8-sig")
    start(app, "signs")
    assert said in app.texts()


def test_a_lessons_plots_do_not_offer_to_name_the_rows_of_the_hidden_table(iris):
    iris.window.workspace.select(Rows.of([3, 4]))
    start(iris, "best-line")
    assert not iris.action("name_rows").isEnabled()
    assert iris.command("cancel").action("name_rows").isEnabled()
