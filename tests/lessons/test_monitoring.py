"""The lesson on T² and Q, worked as its tasks say."""

from dataclasses import replace

import numpy as np
from chart_texts import example_study
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from walking import Walk

from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson
from pcagui.lessons.topics.monitoring_charts import Watch


def drag_to(walk, deviations):
    pca = PCA(whiten=True).fit(walk.scene.given["X"])
    return walk.drag(pca.inverse_transform([deviations])[0])


def alarm(walk):
    return str(walk.plots[1].chart.title)


def test_t2_answers_to_a_move_along_the_model():
    walk = Walk("monitoring", "along")
    assert not drag_to(walk, [2.5, 3]).scene.done
    assert alarm(walk) == "Alarm: T² and Q"
    assert drag_to(walk, [2.5, 1]).scene.done
    assert (alarm(walk), walk.scene.facts["T2"]) == ("Alarm: T²", "6.25")


def test_q_sees_what_neither_column_does():
    walk = Walk("monitoring", "away")
    assert not drag_to(walk, [0, 6]).scene.done
    assert drag_to(walk, [0, 2.5]).scene.done
    assert alarm(walk) == "Alarm: Q"


def test_wider_limits_trade_false_alarms_for_missed_faults():
    walk = Walk("monitoring", "limits")
    assert drag_to(walk, [4, 4]).scene.done
    facts = walk.scene.facts
    assert facts["fewer"] < facts["alarms"]
    assert facts["more"] > facts["missed"]
    keys = [str(key.text) for key in walk.plots[1].chart.legend]
    assert keys == [f"False alarms: {facts['fewer']}", f"Missed faults: {facts['more']}"]


def test_each_limit_holds_95_percent_of_new_normal_rows():
    data, generator = Walk("monitoring").lesson.data, np.random.default_rng(0)
    over = []
    for _ in range(200):
        rows = generator.standard_normal((300, 2)) @ [[2, 1], [0, 0.4]]
        watch = Watch(replace(data, values=rows[:40]))
        over.append(watch.statistics(rows[40:]) > watch.limits())
    assert_allclose(np.mean(over, axis=(0, 1)), 0.05, atol=0.012)


def test_q_notices_a_drifting_sensor_first():
    walk = Walk("monitoring", "drift")
    mean, facts = walk.scene.given["X"].mean(axis=0), walk.scene.facts
    error = np.array([0, float(facts["Q_error"])])
    assert not walk.drag(mean + 0.97 * error).scene.done
    assert walk.drag(mean + 1.03 * error).scene.done
    assert alarm(walk.at("along").drag(mean + 1.03 * error)) == "Alarm: Q"
    assert str(walk.words.choices[walk.scene.answer]) == "Q, off the model"


def test_columns_that_do_not_vary_together_give_way_to_two_that_do():
    study = example_study("iris", columns=("sepal length (cm)", "sepal width (cm)"))
    lesson = start_lesson("monitoring", study, silent)
    assert np.corrcoef(lesson.data.values.T)[0, 1] > 0.8
