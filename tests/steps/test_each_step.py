"""Each step against its definition, and all that a step must get from the pipeline."""

import json
from statistics import geometric_mean, median

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import signal, stats
from shells import words_in
from sklearn.decomposition import PCA as Oracle
from studies import assert_same, scores_of, study_of

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.core.column_summary import ColumnSummary
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project, save_project
from pcagui.files.reading.opening import read_dataset
from pcagui.results.folds import folds
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.tables import TABLES
from pcagui.steps.catalogue import STEPS, parse_step
from pcagui.study.cut import Cut
from pcagui.study.recipe import Log, Missing, Recipe
from pcagui.study.streaming import fit_batches
from pcagui.study.view import View
from pcagui.text.notes import InputError

AXIS = np.array([400, 402, 405, 409, 414, 420, 427, 435, 444])
NAMES = [f"{number} nm" for number in AXIS]
RUNS = np.array(list("aaaaabbbbbbbbcccabcabc"))
OWN = 16
"""The rest of the rows are new."""
FITTED = np.isin(np.arange(len(RUNS)), np.delete(np.arange(OWN), 2))
CELLS = (np.random.default_rng(0).lognormal(0, 0.4, (len(RUNS), 9)) * (AXIS - 390)).round(3)
GAPS = CELLS.copy()
GAPS[[0, 3, 4, 7, 9, 18], 1] = GAPS[5, 6] = GAPS[2, 0] = np.nan


def size_factors(x):
    typical = [geometric_mean(column) for column in x[FITTED].T]
    return np.array([row / median(row / typical) for row in x])


def msc(x):
    lines = [stats.linregress(x[FITTED].mean(axis=0), row) for row in x]
    return np.array([(x[i] - line.intercept) / line.slope for i, line in enumerate(lines)])


def derivative(x):
    """The slope of a parabola through the five columns round each, or the five at an end."""
    starts = np.clip(np.arange(9) - 2, 0, 4)
    fits = [
        np.polyfit(np.arange(start, start + 5), x[:, start : start + 5].T, 2) for start in starts
    ]
    return np.column_stack([2 * a * place + b for place, (a, b, _) in enumerate(fits)])


def batch(x):
    """limma's own way: least squares, with the batches in sum-to-zero contrasts."""
    contrasts = np.column_stack([(run == RUNS) * 1.0 - (RUNS == "c") for run in "ab"])
    design = np.column_stack([np.ones(len(x)), contrasts])
    return x - contrasts @ np.linalg.lstsq(design[FITTED], x[FITTED])[0][1:]


def filled(x, by):
    return pd.DataFrame(x).fillna(by(pd.DataFrame(x[FITTED]))).to_numpy()


TRUTHS = {
    "log2:1": lambda x: np.log(1 + x) / np.log(2),
    "log10:0.5": lambda x: np.log(x + 0.5) / np.log(10),
    "ln": np.log,
    "sqrt": lambda x: x**0.5,
    "sum:100": lambda x: np.array([100 * row / sum(row) for row in x]),
    "size-factors": size_factors,
    "pqn": lambda x: np.array([row / median(row / np.median(x[FITTED], axis=0)) for row in x]),
    "clr": lambda x: np.array([np.log(row / geometric_mean(row)) for row in x]),
    "snv": lambda x: stats.zscore(x, axis=1, ddof=1),
    "msc": msc,
    "savgol:5,2,1": derivative,
    "savgol:5,2,0": lambda x: signal.savgol_filter(x, 5, 2),
    "detrend": lambda x: np.array([r - np.polyval(np.polyfit(AXIS, r, 2), AXIS) for r in x]),
    "crop:427,402": lambda x: x[:, 1:7],
    "top:3": lambda x: x[:, sorted(pd.DataFrame(x[FITTED]).var().nlargest(3).index)],
    "min-mean:25": lambda x: x[:, x[FITTED].mean(axis=0) >= 25],
    "reverse:405 nm": lambda x: x * [1, 1, -1, 1, 1, 1, 1, 1, 1],
    "batch:run": batch,
    "present:0.8": lambda x: filled(np.delete(x, 1, axis=1), pd.DataFrame.mean),
    "fill:median": lambda x: filled(x, pd.DataFrame.median),
    "fill:half-min": lambda x: filled(x, lambda frame: frame.min() / 2),
}


def cells_for(step):
    return GAPS if step.startswith(("present", "fill")) else CELLS


def written(folder, cells, new=True):
    frame = pd.DataFrame(cells, columns=NAMES).assign(run=RUNS, kind=(["x", "x", "y=z"] * 8)[:22])
    frame[:OWN].to_csv(folder / "own.csv", index=False)
    frame[OWN:].iloc[:, ::-1].to_csv(folder / "new.csv", index=False)
    return Origin(folder / "own.csv", ReadOptions(), folder / "new.csv" if new else None)


def prepared(folder, *steps, cells=CELLS, keep=2, **recipe):
    recipe = Recipe(**{"steps": steps, "excluded": Rows.of([2])} | recipe)
    return study_of(written(folder, cells), recipe, Cut(keep), View())


def test_every_step_has_a_truth():
    assert {text.partition(":")[0] for text in TRUTHS} == set(STEPS)


@pytest.mark.parametrize("step", TRUTHS)
def test_it_is_learnt_on_the_fitted_rows_and_is_the_same_for_all(step, tmp_path):
    study = prepared(tmp_path, step, cells=cells_for(step))
    expected = TRUTHS[step](cells_for(step))
    assert_allclose(study.fit.values, expected, rtol=1e-8, atol=1e-8)
    assert_allclose(
        study.fit.model.variances[:2], Oracle(2).fit(expected[FITTED]).explained_variance_
    )


def assert_all_ways_agree(study, folder):
    scores = scores_of(study)
    close = {"atol": 1e-7 * np.abs(scores).max()}
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], scores, **close)
    command = words_in(fit_command(study))[1:]
    assert main([*command, "--scores", str(folder / "s.csv")]) == 0
    assert_allclose(pd.read_csv(folder / "s.csv").filter(like="PC"), scores, **close)
    save_project(study, folder / "p.pcagui")
    assert_same(open_project(folder / "p.pcagui"), study)
    files = [str(folder / name) for name in ("p.pcagui", "new.csv", "t.csv")]
    assert main(["transform", *files[:2], "--scores", files[2]]) == 0
    new = scores[study.fit.rows >= OWN]
    assert_allclose(pd.read_csv(files[2]).filter(like="PC"), new, **close)


@pytest.mark.parametrize("step", TRUTHS)
def test_the_script_the_command_and_the_project_agree(step, tmp_path):
    assert_all_ways_agree(prepared(tmp_path, step, cells=cells_for(step)), tmp_path)


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(list(TRUTHS)), max_size=4),
    st.sampled_from([Missing.MEAN, Missing.DROP]),
    st.sampled_from([(), (("kind", "x"),)]),
    st.frozensets(st.integers(0, 3), max_size=1),
)
def test_so_they_do_over_any_list_that_is_not_refused(tmp_path_factory, steps, missing, where, off):
    folder = tmp_path_factory.mktemp("steps")
    off = frozenset(place for place in off if place < len(steps))
    try:
        study = prepared(
            folder, *steps, cells=GAPS, keep=1, missing=missing, where=where, steps_off=off
        )
    except InputError as error:
        assert "cannot be applied" in str(error) or "constant" in str(error)
        return
    if study.fit.model.deviations[0] > 1e-6:  # Some lists leave nothing but rounding.
        assert_all_ways_agree(study, folder)


@pytest.mark.parametrize("step", [step for step in TRUTHS if parse_step(step).streams])
def test_streaming_gives_the_same_model(step, tmp_path):
    origin, recipe = written(tmp_path, cells_for(step), new=False), Recipe(steps=(step, "top:5"))
    dataset, whole = read_dataset(origin), study_of(origin, recipe, view=View()).fit
    parts = [dataset.take(slice(start, start + 5)) for start in range(0, OWN, 5)]
    streamed, _ = fit_batches(lambda stage: iter(parts), recipe, silent)
    assert streamed.names == whole.names
    assert_allclose(streamed.model.variances[:2], whole.model.variances[:2])


@pytest.mark.parametrize("step", [step for step in TRUTHS if parse_step(step).streams])
def test_a_part_may_lose_all_its_rows_to_their_gaps(step, tmp_path):
    cells = CELLS.copy()
    cells[:4, 1] = np.nan
    origin, recipe = (
        written(tmp_path, cells, new=False),
        Recipe(steps=(step,), missing=Missing.DROP),
    )
    dataset, whole = read_dataset(origin), study_of(origin, recipe, view=View()).fit
    parts = [dataset.take(slice(start, start + 4)) for start in range(0, OWN, 4)]
    streamed, dropped = fit_batches(lambda stage: iter(parts), recipe, silent)
    assert dropped == 4
    assert_allclose(streamed.model.variances[:2], whole.model.variances[:2])


def test_a_step_that_cannot_stream_is_named(tmp_path, capsys):
    path = str(written(tmp_path, CELLS).source)
    assert main(["fit", path, "--stream", "--step", "ln", "--step", "pqn"]) == 2
    assert "--step pqn cannot stream" in capsys.readouterr().err


@pytest.mark.parametrize("step", [s for s in TRUTHS if cells_for(s) is CELLS and "savgol" not in s])
def test_all_components_rebuild_the_kept_columns_in_the_original_units(step, tmp_path):
    study = prepared(tmp_path, step, "top:3", keep=3)
    table = TABLES["reconstruction"].make(study, silent)
    places = [NAMES.index(name) for name in table.value_names]
    assert table.remark is None
    assert_allclose(table.values(slice(None)), CELLS[:, places])


def test_after_a_derivative_only_the_later_steps_are_undone(tmp_path):
    study = prepared(tmp_path, "ln", "savgol:5,2,1", "batch:run", "top:3", keep=3)
    table = TABLES["reconstruction"].make(study, silent)
    places = [NAMES.index(name) for name in table.value_names]
    assert "after ln, first derivative," in str(table.remark)
    assert_allclose(table.values(slice(None)), derivative(np.log(CELLS))[:, places])


def test_a_filter_across_columns_that_are_left_out_is_pointed_out(tmp_path):
    whole, broken = (
        prepared(tmp_path, first, "savgol:3,1,1", cells=GAPS) for first in ("ln", "present:0.8")
    )
    assert np.diff(broken.fit.columns).max() > 1
    assert [any("neighbours" in n.text for n in s.fit.notes) for s in (whole, broken)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("step", ["ln", "sqrt", "log2:1", "savgol:5,2,1"])
def test_no_step_writes_over_the_table_as_it_was_read(step, tmp_path):
    study = prepared(tmp_path, "top:9", step, step, cells=CELLS + 3)
    assert_allclose(study.dataset.values(), CELLS + 3)


def test_gaps_pass_until_a_step_needs_whole_rows_but_an_option_fills_them_first(tmp_path):
    mean = pd.DataFrame.mean
    late = prepared(tmp_path, "ln", "snv", cells=GAPS).fit.values
    assert_allclose(late, stats.zscore(filled(np.log(GAPS), mean), axis=1, ddof=1))
    early = prepared(tmp_path, "present:1", cells=GAPS, log=Log.LOG10).fit.values
    assert_allclose(early, filled(np.log10(GAPS), mean))


def test_a_fold_chooses_its_columns_and_fills_them_afresh(tmp_path):
    fit = prepared(tmp_path, "present:0.65", cells=GAPS).fit
    parts = list(folds(fit, np.flatnonzero(fit.fitted), silent))
    assert {unseen.shape[1] for _, unseen in parts} == {8, 9}
    assert all(np.isfinite(unseen).all() for _, unseen in parts)


def test_the_methods_name_the_steps_in_order_and_only_those_that_ran(tmp_path):
    steps = "sum:1e6", "sqrt", "log2:1", "top:4"
    study = prepared(tmp_path, *steps, steps_off=frozenset({1}), where=(("kind", "x"),))
    text = str(methods_paragraph(study))
    phrases = "“kind” was among “x”", "one million", "log2(1 + x)", "(4 of 9)"
    assert sorted(phrases, key=text.index) == list(phrases)
    assert "√" not in text
    assert str(study.fit.pipeline.label) == "counts per million, log2(1 + x)"


def with_cell(row, column, value):
    cells = CELLS.copy()
    cells[row, column] = value
    return cells


@pytest.mark.parametrize(
    ("step", "cells", "cause"),
    [
        ("log2", with_cell(4, 1, 0), r"“log2\(x\)” cannot.*0 in “402 nm” on line 6.*--step log2:1"),
        ("sqrt", with_cell(4, 1, -1), "“√x” cannot.*-1 in “402 nm” on line 6"),
        ("clr", with_cell(4, 1, 0), "log-ratios” cannot.*0 in “402 nm” on line 6"),
        ("size-factors", with_cell(4, 1, -1), "Size factors.*negative.*“402 nm” on line 6"),
        ("size-factors", with_cell(4, slice(None), 0), "Size factors.*each has one"),
        ("size-factors", with_cell(17, slice(None), 0), "zero on line 3 of new.csv"),
        ("pqn", with_cell(4, slice(6), 0), "PQN.*line 6"),
        ("msc", with_cell(4, slice(None), 7), "MSC.*line 6"),
        ("savgol:11,2,1", CELLS, "wider than the 9 columns"),
        ("detrend:8", CELLS, "leave nothing"),
        ("crop:1,2", CELLS, "Crop 1 to 2.*from 400 to 444"),
        ("min-mean:1e9", CELLS, "none of the 9 columns"),
        ("reverse:run", CELLS, "“run” is not among"),
        ("batch:400 nm", CELLS, "no label.*--label"),
        ("batch:nothing", CELLS, "no column “nothing”"),
    ],
)
def test_a_refusal_names_the_step_and_the_place(step, cells, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        prepared(tmp_path, step, cells=cells)


def test_a_new_row_of_an_unknown_batch_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"batch “c”, as is found on lines 4 and 7 of new\.csv"):
        prepared(tmp_path, "batch:run", excluded=Rows.of([13, 14, 15]))


def test_a_new_row_may_have_zeros_where_the_size_factors_are_measured(tmp_path):
    cells = with_cell(17, 0, 0)
    typical = [geometric_mean(column) for column in cells[FITTED].T]
    factor = np.exp(np.median(np.log((cells[17] / typical)[1:])))
    assert_allclose(
        prepared(tmp_path, "size-factors", cells=cells).fit.values[17], cells[17] / factor
    )


def test_where_keeps_any_value_of_a_column_and_needs_every_column(tmp_path, capsys):
    path = str(written(tmp_path, CELLS).source)
    wanted = ["--where", "run=a", "--where", "run=b", "--where", "kind=y=z", "--ignore", "run"]
    assert main(["fit", path, *wanted, "--json", "--scores", str(tmp_path / "s.csv")]) == 0
    rows = [2, 5, 8, 11]
    variances = json.loads(capsys.readouterr().out)["explained_variance"]
    assert_allclose(variances, Oracle(3).fit(CELLS[rows]).explained_variance_)
    assert pd.read_csv(tmp_path / "s.csv")["row"].tolist() == [row + 1 for row in rows]
    assert main(["fit", path, "--where", "run=d"]) == 2
    assert "No row has “d” in “run”. Its values are “a”, “b” and “c”" in capsys.readouterr().err


@given(st.integers(0, 99), st.integers(1, 6), st.sampled_from([0, 1e9]))
def test_a_summary_in_parts_is_that_of_the_whole(seed, parts, offset):
    generator = np.random.default_rng(seed)
    values = np.where(generator.random((9, 4)) < 0.4, np.nan, generator.normal(offset, 1, (9, 4)))
    summary, frame = ColumnSummary.of(np.array_split(values, parts)), pd.DataFrame(values)
    assert_allclose(summary.means, frame.mean())
    assert_allclose(summary.variances, (frame - offset).var(), atol=1e-5)
    assert_allclose([summary.least, summary.counts], [frame.min(), frame.count()])
