"""Walk every step as a learner does. The numbers are published ones, or scikit-learn's."""

import html
import re
import shutil

import numpy as np
import pytest
from chart_texts import example_study, own_names, words_of
from driving import LEFT, pixels
from pseudo import pseudo_language, untranslated
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QListWidget, QSlider, QWidget
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.files.examples import EXAMPLES, RESOURCES
from pcagui.lessons.catalogue import LESSONS

CLOUD = np.loadtxt(EXAMPLES["cloud"].path)


def cloud(rows):
    return Oracle().fit(CLOUD[np.linspace(0, len(CLOUD) - 1, rows).round().astype(int)])


def plot(app, place=0):
    return app.window.player.stage.cards[place].view


def around(rows, *degrees, centred=False):
    """Places at these angles from the cloud's PC1."""
    fit = cloud(rows)
    angles = np.arctan2(*fit.components_[0, ::-1]) + np.radians(degrees)
    ways = 1.5 * fit.explained_variance_[0] ** 0.5 * np.c_[np.cos(angles), np.sin(angles)]
    return ways + (0 if centred else fit.mean_)


def control(app, name):
    """By its id, on the step that is on show."""
    widgets = app.window.player.findChildren(QWidget, name)
    [widget] = [widget for widget in widgets if widget.isVisible()]
    return widget


def press(app, name):
    button = control(app, name)
    app.qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
    return app.wait()


def slide(app, name, value):
    """The last steps with the arrow keys, as far as the slider goes."""
    slider = control(app, name)
    direction = 1 if value > slider.value() else -1
    presses = min(3, abs(value - slider.value()))
    slider.setValue(value - direction * presses)
    for _ in range(presses):
        app.qtbot.keyClick(slider, Qt.Key.Key_Right if direction > 0 else Qt.Key.Key_Left)
    return app


def play(app):
    """Play for a moment, pause, and scrub to the end."""
    press(app, "play").qtbot.waitUntil(lambda: control(app, "playback").value() > 0)
    if app.window.player.clock.isActive():
        assert control(app, "play").text() == "Pause"
        press(app, "play")
    app.qtbot.keyClick(control(app, "playback"), Qt.Key.Key_End)


def drag_a_point(app):
    start = app.window.player.lesson.points[0]
    app.drag(plot(app), start, start + 0.5, start + 1)
    app.click(plot(app), *around(40, 90)[0])
    assert "With these 41 points" in app.texts()


def throw_the_outlier(app):
    mean = cloud(40).mean_
    app.drag(plot(app), mean, mean + 1, mean + 4.4 * (around(40, 55)[0] - mean))


def pick_each(name, *texts):
    return lambda app: [app.choose(control(app, name), text) for text in texts]


def drag_threshold(app):
    app.drag(plot(app), (50, 25), (50, 50), (50, 88))


IRIS = Oracle().fit(load_iris().data)
WRONG = np.var(load_iris().data @ IRIS.components_[:, 0], ddof=1) / IRIS.explained_variance_.sum()
PAIR = (
    Oracle()
    .fit(load_iris().data[np.linspace(0, 149, 100).round().astype(int), :2])
    .explained_variance_
)
WALKS = {
    "best-line": [
        (
            lambda app: app.drag(plot(app), *around(40, 100, 90, 60, 30)),
            f"{cloud(40).explained_variance_.sum():.3g}",
        ),
        (
            lambda app: app.drag(plot(app), *around(40, 30, 15, 0)),
            f"{cloud(40).explained_variance_ratio_[0]:.1%}",
        ),
        (drag_a_point, "distances are squared"),
        (throw_the_outlier, "One wrong row"),
    ],
    "step-by-step": [
        (play, "now at zero"),
        (play, f"{cloud(60).get_covariance()[0, 1]:.3g}"),
        (
            play,
            f"{cloud(60).explained_variance_[0]:.3g} and {cloud(60).explained_variance_[1]:.3g}",
        ),
        (play, f"{cloud(60).explained_variance_ratio_[0]:.1%}"),
        (play, "nothing is lost"),
        (play, f"{cloud(60).explained_variance_ratio_[1]:.1%}"),
    ],
    "eigen-and-svd": [
        (
            lambda app: app.hover(plot(app), 1.5, -2),
            "PC2 has the same numbers in both, with λ = 0.243",
        ),
        (pick_each("svd_of", "Xc / √(n − 1)"), "2.06² ≈ 4.23"),
        (pick_each("take", "Vt[:, 0], a column"), f"keeps {WRONG:.1%} in place of 92.5%"),
    ],
    "gradient-ascent": [
        (
            lambda app: (
                app.drag(plot(app), (0, 2), (0.2, 2), (0.5, 2)),
                play(app),
            ),
            f"{PAIR[0]:.3g}",
        ),
        (lambda app: play(slide(app, "step_size", 99)), "never settles"),
        (play, f"{PAIR[1]:.3g}. It lies at 90°"),
        (lambda app: press(app, "run_all"), "the same direction, with variance 4.23"),
    ],
    "signs": [
        (lambda app: app.drag(plot(app), *around(80, 50, 80, 120, centred=True)), "Both are right"),
        (
            lambda app: press(app, "sign_rule"),
            "({:.3f}, {:.3f})".format(*cloud(80).components_[0]),
        ),
        (lambda app: press(app, "flip_pc1"), "Only the score"),
    ],
    "scaling": [
        (lambda app: app.click(plot(app, 1), 50, 12), "“proline” has 99.8%"),
        (pick_each("scaling", "Unit variance"), "36.2% in place of 99.8%"),
        (lambda app: slide(app, "unit", -3), "led by “magnesium”"),
    ],
    "how-many": [
        (drag_threshold, "broad shapes"),
        (lambda app: slide(app, "components", 8), "holds 14.6%"),
        (lambda app: slide(app, "threshold", 95), "28 components out of 64"),
    ],
    "classify": [
        (
            pick_each("dimensions", "2 PCs", "28 PCs"),
            "98.7%, and 2 components give 60.7%. The 28 that keep 95% of the variance give 98.0%",
        ),
        (
            lambda app: app.click(plot(app), app.window.player.lesson.found.best, 70),
            "against 98.7%",
        ),
        (
            lambda app: (pick_each("first_class", "0")(app), pick_each("second_class", "1")(app)),
            "of the 45 pairs",
        ),
    ],
    "denoise": [
        (lambda app: slide(app, "noise", 4), "spreads evenly"),
        (
            lambda app: [slide(app, "components", count) for count in range(3, 30, 2)],
            "less than the noise",
        ),
        (lambda app: slide(app, "noise", 8), "With the least noise"),
    ],
}


def start(app, name):
    app.window.start_lesson(name)
    return app.wait().window.player


@pytest.mark.parametrize("name", LESSONS)
def test_each_step_responds_once_the_learner_has_done_what_it_asks(app, name):
    player = start(app, name)
    response = player.words["response"]
    assert len(player.lesson.steps) == len(WALKS[name])
    for number, (act, expected) in enumerate(WALKS[name], 1):
        assert f"step {number} of" in app.texts()
        assert not response.isVisible()
        before = pixels(player.stage)
        act(app)
        assert response.isVisible()
        assert expected in response.text()
        assert (pixels(player.stage) != before).any()
        assert not re.search(r"\{\w+\}", "".join(each.text() for each in player.words.values()))
        app.qtbot.keyClick(app.window, Qt.Key.Key_PageDown)
        app.wait()
    assert player.name != name


CODE = ["Xc", "Vt", "eigh", "svd"]
"""Names from the lessons' formulas and code, which are not translated."""


def words_on_show(player):
    """All that can be read, pointed at or spoken, but for the formula and the code."""
    texts = [words_of(card.view.chart) for card in player.stage.cards]
    for widget in player.findChildren(QWidget):
        if widget in (player.words["formula"], player.words["code"]):
            continue
        texts += [widget.accessibleName(), html.unescape(re.sub("<[^>]*>", " ", widget.toolTip()))]
        if isinstance(widget, QLabel | QAbstractButton):
            texts.append(widget.text())
        elif isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QListWidget):
            items = map(widget.item, range(widget.count()))
            texts += [f"{item.text()} {re.sub('<[^>]*>', ' ', item.toolTip())}" for item in items]
    return "\n".join(texts)


def use_each_control(player):
    """Yields before the first, and after each."""
    yield
    for widget in player.stage.findChildren(QWidget):
        if isinstance(widget, QSlider):
            widget.setValue(widget.maximum())
        elif isinstance(widget, QComboBox):
            widget.setCurrentIndex(widget.count() - 1)
        elif isinstance(widget, QAbstractButton) and widget.objectName() not in ("", "fill_window"):
            widget.click()
        else:
            continue
        yield


@pytest.fixture
def translated():
    """Asked for before `app`, so that the window is built in the pseudo-language."""
    with pseudo_language():
        yield


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_is_translated(translated, app, name):
    own = [*CODE, *own_names(example_study(LESSONS[name].example))]
    player = start(app, name)
    for step in player.lesson.steps:
        for _ in use_each_control(player):
            assert untranslated(words_on_show(player), own) == [], step
        press(app, "lesson_next")
    assert player.name != name


def test_the_examples_are_translated(translated):
    assert not untranslated(" ".join(f"{each.title} {each.summary}" for each in EXAMPLES.values()))


def test_leaving_stops_playback_and_gives_the_analysis_back(iris):
    iris.press("flip_sign")
    study, picture = iris.study, pixels(iris["scores_view"])
    player = iris.command("lesson_step-by-step").window.player
    assert "iris.csv: 60 of 150 rows, 2 of 4 columns" in press(iris, "lesson_own_data").texts()
    press(iris, "play").qtbot.keyClick(
        iris.window, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier
    )
    assert player.clock.isActive()
    iris.qtbot.keyClick(iris.window, Qt.Key.Key_Escape)
    assert not player.clock.isActive()
    assert iris.wait().study is study
    assert (pixels(iris["scores_view"]) == picture).all()


def test_data_that_does_not_suit_is_told_why_and_the_lesson_goes_on(app):
    player = start(app.open_example("cloud"), "classify")
    assert "needs a label" in press(app, "lesson_own_data").problem
    assert not player.own.isChecked()
    assert "digits.csv" in app.texts(player)


def test_a_teacher_can_edit_the_text(app, tmp_path, monkeypatch):
    shutil.copytree(RESOURCES / "lessons", tmp_path / "lessons")
    monkeypatch.setattr("pcagui.lessons.lesson_text.RESOURCES", tmp_path)
    path = tmp_path / "lessons" / "signs.toml"
    path.write_text(path.read_text("utf-8").replace("A and B each", "<b>{oops} {"), "utf-8-sig")
    assert start(app, "signs").words["text"].text().startswith("<b>{oops} { start")
    path.write_text('title = "unfinished')
    start(app, "signs")
    assert "signs.toml cannot be read" in app.problem
