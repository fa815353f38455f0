"""The factors in docs/other-tools.md."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA as Oracle
from sklearn.preprocessing import StandardScaler

import pcagui
from pcagui.cli import main
from pcagui.files.examples import EXAMPLES

# Printed by R 4.2.2 and FactoMineR 2.7 for the numeric columns x of the bundled tables, from
# prcomp(x, scale. = s), princomp(x, cor = s) and PCA(x, scale.unit = s). Each pair is for the
# first two components, and of a matrix it is the first row.
PRINTED = {
    ("iris", "none"): {
        "prcomp sdev": [2.0562689, 0.49261623],
        "prcomp rotation": [0.36138659, -0.65658877],
        "prcomp x": [-2.6841256, -0.31939725],
        "princomp sdev": [2.0494032, 0.49097143],
        "princomp loadings": [0.36138659, 0.65658877],
        "princomp scores": [-2.6841256, 0.31939725],
        "PCA eig": [4.2000534, 0.24105294],
        "PCA svd$V": [0.36138659, 0.65658877],
        "PCA var$coord": [0.74062683, 0.32236633],
        "PCA var$cor": [0.89740176, 0.39060441],
        "PCA var$contrib": [13.060027, 43.110881],
        "PCA var$cos2": [0.80532992, 0.15257181],
        "PCA ind$coord": [-2.6841256, 0.31939725],
        "PCA ind$contrib": [1.1435617, 0.28213609],
        "PCA ind$cos2": [0.98593208, 0.013960586],
    },
    ("wine", "unit"): {
        "prcomp sdev": [2.1692972, 1.5801816],
        "prcomp rotation": [-0.1443294, -0.48365155],
        "prcomp x": [-3.307421, -1.4394023],
        "princomp sdev": [2.1692972, 1.5801816],
        "princomp loadings": [0.1443294, 0.48365155],
        "princomp scores": [3.3167508, 1.4434626],
        "PCA eig": [4.7058503, 2.4969737],
        "PCA svd$V": [0.1443294, 0.48365155],
        "PCA var$coord": [0.31309335, 0.76425725],
        "PCA var$cor": [0.31309335, 0.76425725],
        "PCA var$contrib": [2.0830974, 23.391882],
        "PCA var$cos2": [0.098027446, 0.58408915],
        "PCA ind$coord": [3.3167508, 1.4434626],
        "PCA ind$contrib": [1.313311, 0.46878868],
        "PCA ind$cos2": [0.687408, 0.1301967],
    },
}

# For each result: our export, and the power of c that it takes unscaled and standardised.
RECONCILED = {
    "prcomp rotation": ("loadings", 0, 0),
    "prcomp x": ("scores", 0, 0),
    "princomp loadings": ("loadings", 0, 0),
    "princomp scores": ("scores", 0, -1),
    "PCA svd$V": ("loadings", 0, 0),
    "PCA var$coord": ("scaled-loadings", 1, 0),
    "PCA var$cor": ("correlations", 0, 0),
    "PCA var$contrib": ("variable-contributions", 0, 0),
    "PCA var$cos2": ("variable-cos2", 0, 0),
    "PCA ind$coord": ("scores", 0, -1),
    "PCA ind$contrib": ("row-contributions", 0, 0),
    "PCA ind$cos2": ("row-cos2", 0, 0),
}
CASES = pytest.mark.parametrize(("example", "scale"), list(PRINTED))


@pytest.fixture
def export(tmp_path):
    def run(example, scale, table, *options):
        path = tmp_path / "out.csv"
        model = ["--scale", scale, "--components", "2", *options]
        assert main(["fit", str(EXAMPLES[example].path), *model, f"--{table}", str(path)]) == 0
        written = pd.read_csv(path)
        if table == "variance-table":
            return written["variance"].to_numpy()[:2]
        return written[["PC1", "PC2"]].to_numpy()

    return run


def values_and_c(example):
    values = pcagui.read_table(EXAMPLES[example].path).values
    return values, np.sqrt(1 - 1 / len(values))


@CASES
def test_variances_in_r(export, example, scale):
    printed, (_, c) = PRINTED[example, scale], values_and_c(example)
    ours = export(example, scale, "variance-table")
    over_n = ours * c**2 if scale == "none" else ours
    assert_allclose(np.square(printed["prcomp sdev"]), ours, rtol=1e-7)
    assert_allclose(np.square(printed["princomp sdev"]), over_n, rtol=1e-7)
    assert_allclose(printed["PCA eig"], over_n, rtol=1e-7)


@CASES
@pytest.mark.parametrize("result", RECONCILED)
def test_matrices_in_r(export, example, scale, result):
    table, unscaled, standardised = RECONCILED[result]
    _, c = values_and_c(example)
    ours = export(example, scale, table)[0] * c ** (unscaled if scale == "none" else standardised)
    assert_allclose(np.abs(PRINTED[example, scale][result]), np.abs(ours), rtol=1e-7)


def test_flips_give_the_signs_of_prcomp(export):
    for table, result in ("loadings", "prcomp rotation"), ("scores", "prcomp x"):
        ours = export("wine", "unit", table, "--flip", "1", "--flip", "2")
        assert_allclose(ours[0], PRINTED["wine", "unit"][result], rtol=1e-7)


@pytest.mark.parametrize("example", ["iris", "wine"])
@pytest.mark.parametrize("scale", ["none", "unit"])
def test_scikit_learn_signs_included(export, example, scale):
    values, c = values_and_c(example)
    factor = 1
    if scale == "unit":
        values, factor = StandardScaler().fit_transform(values), 1 / c
    oracle = Oracle(2, svd_solver="full").fit(values)
    whitened = Oracle(2, svd_solver="full", whiten=True).fit_transform(values)
    for theirs, ours in [
        (oracle.explained_variance_, export(example, scale, "variance-table") * factor**2),
        (oracle.components_.T, export(example, scale, "loadings")),
        (oracle.transform(values), export(example, scale, "scores") * factor),
        (whitened, export(example, scale, "scores", "--whiten")),
    ]:
        assert_allclose(theirs, ours, atol=1e-8)
