"""The order of a control chart, a row's parts, and verdicts that hang on the count."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import low_rank
from sklearn.decomposition import PCA
from studies import study_of

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.plots.control import RING
from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.monitoring import row_order, verdict_sentence, verdicts
from pcagui.study.cut import Cut
from pcagui.study.view import View
from pcagui.text.notes import InputError

VALUES = low_rank(60, 6, 3, 0.2)
SHUFFLE = np.random.default_rng(0).permutation(60)


def monitored(folder, times, count=2):
    pd.DataFrame(VALUES, columns=list("abcdef")).assign(time=times).to_csv(
        folder / "t.csv", index=False
    )
    origin = Origin(folder / "t.csv", ReadOptions(label=("time",)))
    return study_of(origin, cut=Cut(count), view=View(row_order="time"))


@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M", "%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M"]
)
def test_times_are_put_in_order_however_they_are_written(form, tmp_path):
    times = pd.date_range("2023-12-20", periods=60, freq="11h")[SHUFFLE].strftime(form)
    study = monitored(tmp_path, times)
    targets = CHARTS["control"].make(study, silent).targets
    assert targets.x[:60].tolist() == (SHUFFLE + 1).tolist()
    found = diagnose_study(study, silent)
    for heights, measure in zip(targets.y.reshape(2, 60), (found.t2, found.q), strict=True):
        assert np.corrcoef(heights, measure)[0, 1] == pytest.approx(1)


def test_dates_that_can_be_read_two_ways_are_refused_unless_the_file_is_in_order(tmp_path):
    dates = np.array([f"{day}/{month}/2024" for month in range(1, 7) for day in range(1, 11)])
    assert row_order(monitored(tmp_path, dates).fit, "time").tolist() == list(range(60))
    with pytest.raises(InputError, match="the day or the month first"):
        row_order(monitored(tmp_path, dates[SHUFFLE]).fit, "time")
    with pytest.raises(InputError, match="neither a number nor a date"):
        row_order(monitored(tmp_path, ["early", "late"] * 30).fit, "time")


def test_the_table_of_a_row_s_parts(tmp_path):
    source, out = monitored(tmp_path, SHUFFLE).plan.origin.source, tmp_path / "c.csv"
    options = ["--label", "time", "--components", "2", "--name-rows", "7"]
    assert main(["fit", str(source), *options, "--table", f"contributions={out}"]) == 0
    table, oracle = pd.read_csv(out), PCA(2).fit(VALUES)
    scores = oracle.transform(VALUES[6:7])
    assert_allclose(table["Q"], VALUES[6] - oracle.inverse_transform(scores)[0])
    assert np.sum(table["T2"] ** 2) == pytest.approx(np.sum(scores**2 / oracle.explained_variance_))
    assert_allclose(table[["T2 percent", "Q percent"]].sum(), 100)


def test_a_verdict_that_changes_with_the_count_is_said_to(tmp_path):
    studies = [monitored(tmp_path, SHUFFLE, count) for count in (1, 2, 3)]
    fewer, kept, more = (diagnose_study(each, silent).flagged for each in studies)
    found = verdicts(studies[1], silent)
    assert found.changing.tolist() == np.flatnonzero((fewer != kept) | (more != kept)).tolist()
    cleared = int(np.argmax(kept & fewer & ~more))
    sentence = str(verdict_sentence(studies[1], found, cleared))
    assert sentence.endswith("but would be within the limits with one component more.")
    rows = diagnose_study(studies[1], silent)
    for row in np.flatnonzero(kept):
        passed = rows.t2[row] > rows.t2_limit[row], rows.q[row] > rows.q_limit[row]
        limit = {(1, 0): "the limit of T²", (0, 1): "the limit of Q", (1, 1): "both limits"}[passed]
        assert f"is past {limit}," in str(verdict_sentence(studies[1], found, row))
    assert np.isnan(verdicts(studies[0], silent).with_fewer).all()


def test_the_control_chart_rings_and_counts_its_alarms(tmp_path):
    study = monitored(tmp_path, np.arange(60))
    chart, found = CHARTS["control"].make(study, silent), diagnose_study(study, silent)
    above, below = (mark for mark in chart.marks if getattr(mark, "markers", None) == [RING])
    assert (above.x - 1).tolist() == np.flatnonzero(found.t2 > found.t2_limit).tolist()
    assert (below.x - 1).tolist() == np.flatnonzero(found.q > found.q_limit).tolist()
    assert f"{len({*above.x, *below.x})} of 60 fitted rows" in str(chart.caption)


def test_a_new_row_is_explained_before_an_odder_fitted_one(tmp_path):
    fitted, new = VALUES.copy(), VALUES[:3].copy()
    fitted[10, 0] += 9
    new[1, 2] += 4
    for name, rows in ("t", fitted), ("new", new):
        pd.DataFrame(rows, columns=list("abcdef")).to_csv(tmp_path / f"{name}.csv", index=False)
    origin = Origin(tmp_path / "t.csv", ReadOptions(), tmp_path / "new.csv")
    study = study_of(origin, cut=Cut(3), view=View())
    found = diagnose_study(study, silent)
    assert (found.excess.argmax(), found.oddest, found.farthest(2)) == (10, 61, [61, 10])
    chart = CHARTS["q-contributions"].make(study, silent)
    assert str(study.dataset.row_title(61)) in str(chart.x.title)
