"""Robust and kernel PCA."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import dataset_of, low_rank
from scipy.spatial.distance import pdist
from shells import words_in
from sklearn.decomposition import PCA, KernelPCA
from sklearn.preprocessing import StandardScaler
from studies import assert_same, scores_of, study_of

from pcagui.charts.catalogue import CHARTS
from pcagui.cli import main
from pcagui.core import kernel, robust
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.export.report import report_html
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project, save_project
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Method, Recipe
from pcagui.study.view import View
from pcagui.text.notes import InputError

ROBUST, KERNEL = Recipe(method=Method.ROBUST), Recipe(method=Method.KERNEL)


def contaminated(rows, columns, kind, seed, share=0.15):
    """Rows with two strong axes, of which the first few are spoilt."""
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.standard_normal((columns, 3))).Q.T
    values = rng.standard_normal((rows, 2)) * [6, 3] @ axes[:2] + rng.normal(
        0, 0.5, (rows, columns)
    )
    bad = int(share * rows)
    values[:bad] += {
        "beyond": 25 * axes[2],
        "within": 40 * axes[1],
        "scattered": rng.normal(0, 12, (bad, columns)),
    }[kind]
    return values, bad


@pytest.mark.parametrize("kind", ["beyond", "within", "scattered"])
@pytest.mark.parametrize("shape", [(300, 8), (60, 120), (40, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_a_minority_of_far_rows_cannot_move_the_axes(kind, shape, seed):
    values, bad = contaminated(*shape, kind, seed)
    fit = run_fit(dataset_of(values), ROBUST, (2,))
    clean = PCA(2).fit(values[bad:])
    assert np.abs(np.diag(fit.model.components[:2] @ clean.components_.T)).min() > 0.98
    assert not fit.fitted[:bad].any()
    assert fit.fitted[bad:].mean() > 0.85
    assert fit.analysed_rows == len(values)


@pytest.mark.parametrize("shape", [(500, 6), (50, 200), (20, 3)])
def test_few_ordinary_rows_are_set_aside(shape):
    tables = (contaminated(*shape, "beyond", seed, share=0)[0] for seed in range(8))
    assert np.mean([robust.far_rows(each, Scale.UNIT, 0, silent) for each in tables]) < 0.04


def test_a_large_table_is_judged_by_the_majority_of_a_sample(monkeypatch):
    monkeypatch.setattr(robust, "MOST_SEARCHED", 200)
    values, bad = contaminated(3000, 6, "beyond", 0)
    is_far = robust.far_rows(values, Scale.NONE, 0, silent)
    assert is_far[:bad].all()
    assert is_far[bad:].mean() < 0.02


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (low_rank(9, 3, 2, 0.1), "needs 10 rows"),
        (np.r_[np.ones((18, 2)), np.eye(2) * 5], "identical"),
    ],
)
def test_without_a_majority_to_fit_there_is_a_sentence(values, cause):
    with pytest.raises(InputError, match=cause):
        run_fit(dataset_of(values), ROBUST, (1,))


@pytest.mark.parametrize("rows", [40, 700])
def test_kernel_pca_is_scikit_learn_s(rows):
    values = low_rank(rows + 5, 4, 3, 0.3) * [1, 10, 100, 1]
    recipe = replace(KERNEL, scale=Scale.UNIT, excluded=Rows.of(range(rows, rows + 5)))
    fit = run_fit(dataset_of(values), recipe, (4,))
    scaled = StandardScaler().fit(values[:rows]).transform(values) * np.sqrt(1 - 1 / rows)
    gamma = 1 / np.median(pdist(scaled[:rows], "sqeuclidean"))
    oracle = KernelPCA(4, kernel="rbf", gamma=gamma, eigen_solver="dense").fit(scaled[:rows])
    assert fit.model.gamma == pytest.approx(gamma)
    assert_allclose(fit.model.variances[:4], oracle.eigenvalues_ / (rows - 1))
    assert_allclose(fit.model.leading(4).scores(values), oracle.transform(scaled), atol=1e-8)


@pytest.mark.parametrize("share", [0.6, 0.999])
def test_a_share_of_the_kernel_s_variance_is_reached(share):
    values = np.random.default_rng(0).standard_normal((600, 5))
    model = run_fit(dataset_of(values), replace(KERNEL, gamma=0.2), (share,)).model
    eigenvalues = KernelPCA(kernel="rbf", gamma=0.2).fit(values).eigenvalues_
    assert model.count_for(share) == 1 + np.sum(eigenvalues.cumsum() / eigenvalues.sum() < share)


def test_a_useless_gamma_gets_a_sentence():
    with pytest.raises(InputError, match="all rows look alike"):
        run_fit(dataset_of(low_rank(20, 3, 2, 0.1)), replace(KERNEL, gamma=1e-200), (1,))


@pytest.fixture(params=["robust", "kernel", "sampled kernel"])
def study(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "sampled kernel":
        monkeypatch.setattr(kernel, "MOST_ROWS", 30)
    frame = pd.DataFrame(contaminated(66, 5, "beyond", 0)[0], columns=list("abcde")).assign(
        same=1.0, kind=["x", "y"] * 33, size=np.linspace(0.5, 9, 66) ** 1.5
    )
    frame[:60].to_csv("own.csv", index=False)
    frame[60:].to_csv("new.csv", index=False)
    origin = Origin(tmp_path / "own.csv", ReadOptions(label=("size",)), tmp_path / "new.csv")
    recipe = replace(
        ROBUST if request.param == "robust" else KERNEL, excluded=Rows.of([30]), scale=Scale.PARETO
    )
    return study_of(
        origin, recipe, Cut(2, frozenset({1}), whiten=True), View(colour="kind", evaluated="kind")
    )


def test_the_script_the_command_the_project_and_new_rows_agree(study, tmp_path, capsys):
    scores = scores_of(study)
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], scores, atol=1e-8)
    assert main([*words_in(fit_command(study))[1:], "--json"]) == 0
    exported, printed = pd.read_csv("scores.csv"), json.loads(capsys.readouterr().out)
    assert_allclose(exported.filter(like="PC"), scores, atol=1e-8)
    is_robust = study.plan.recipe.method is Method.ROBUST
    assert (printed["n_samples"], len(printed["components"])) == (59, 2 * is_robust)
    assert (exported["status"][:9] == "set aside").all() == is_robust
    save_project(study, tmp_path / "p.pcagui")
    assert_same(open_project(tmp_path / "p.pcagui"), study)
    assert main(["transform", "p.pcagui", "new.csv", "--scores", "t.csv"]) == 0
    assert_allclose(pd.read_csv("t.csv").filter(like="PC"), scores[60:], atol=1e-8)


def test_every_table_and_chart_is_made_or_is_a_sentence(study):
    made = set()
    for name, kind in [*TABLES.items(), *CHARTS.items()]:
        if "intervals" not in name:
            try:
                kind.make(study, silent)
                made.add(name)
            except InputError as error:
                assert str(error.message).endswith(".")
    is_robust = study.plan.recipe.method is Method.ROBUST
    assert {"scores", "scree", "pairs", "accuracy"} <= made
    assert made & {"loadings", "biplot", "control"} == (
        {"loadings", "biplot", "control"} if is_robust else set()
    )
    assert ("ROBPCA" if is_robust else "Kernel PCA was used") in report_html(study)
