import subprocess
import sys
import warnings
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA as Oracle
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from pcagui import PCA
from pcagui.arrays import as_matrix

DIGITS = load_digits().data
IRIS = load_iris()
COLUMNS = dict(zip("abcd", IRIS.data.T, strict=True))
FRAMES = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame], ids=["pandas", "polars"])

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Estimator PCA does not inherit from")
    ESTIMATOR_CHECKS = estimator_checks.parametrize_with_checks(
        [PCA(), PCA(scale="unit", solver="randomized", whiten=True)]
    )


def test_published_figures_for_digits():
    training = np.delete(DIGITS, np.random.RandomState(666).permutation(1797)[:450], axis=0)
    pca = PCA(0.95).fit(training)
    assert_allclose(pca.explained_variance_ratio_[:2], [0.14566817, 0.13735469], atol=5e-9)
    assert pca.n_components_ == 28
    assert PCA(0.95).fit(DIGITS).n_components_ == 29


@pytest.mark.parametrize("everything", [None, 1.0, 64])
def test_everything_means_the_rank(everything):
    assert PCA(everything).fit(DIGITS).n_components_ == 61


@pytest.mark.parametrize("whiten", [False, True])
def test_it_stands_in_for_scikit_learn(whiten):
    ours = PCA(np.int64(10), whiten=whiten).fit(DIGITS[:1000].astype(np.float32))
    oracle = Oracle(10, whiten=whiten, svd_solver="full").fit(DIGITS[:1000])
    for name in "components_", "explained_variance_", "singular_values_", "mean_":
        assert_allclose(getattr(ours, name), getattr(oracle, name), atol=1e-9)
    scores = oracle.transform(DIGITS[1000:])
    assert_allclose(ours.transform(DIGITS[1000:]), scores, atol=1e-9)
    assert_allclose(ours.inverse_transform(scores), oracle.inverse_transform(scores), atol=1e-9)


def test_grid_search_over_a_pipeline():
    def search(pca):
        pipeline = make_pipeline(pca, KNeighborsClassifier())
        grid = GridSearchCV(pipeline, {"pca__n_components": [1, 2, 3]})
        return grid.fit(IRIS.data, IRIS.target).cv_results_["mean_test_score"]

    assert_allclose(search(PCA()), search(Oracle()), atol=0.01)


def test_it_can_end_a_pipeline():
    scores = make_pipeline(PCA(2)).fit(IRIS.data).transform(IRIS.data)
    assert_allclose(scores, Oracle(2).fit_transform(IRIS.data), atol=1e-9)


@pytest.mark.parametrize(
    ("pca", "data", "cause"),
    [
        (PCA(), [[1, 2], [np.nan, 3], [4, 5]], r"\[1, 0\] is NaN"),
        (PCA(solver="svd"), [[1, 2], [3, np.inf]], r"\[1, 1\] is infinite"),
        (PCA(), [[1, 2]], "2 rows"),
        (PCA(), [1, 2, 3], "2-D"),
        (PCA(), [["a", "b"], ["c", "d"]], "real numbers"),
        (PCA(), [[1j, 2], [3, 4]], "real numbers"),
        (PCA(), [[1, 2], [1, 2]], "constant"),
        (PCA(5), IRIS.data, "at most 4"),
        (PCA(0), IRIS.data, "At least 1"),
        (PCA(1.5), IRIS.data, "at most 1"),
        (PCA("mle"), IRIS.data, "n_components"),
        (PCA(scale="zscore"), IRIS.data, "none, unit, pareto, range"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(pca, data, cause):
    with pytest.raises(ValueError, match=cause):
        pca.fit(data)


def test_transform_checks_its_input():
    with pytest.raises(ValueError, match="not fitted"):
        PCA().transform(IRIS.data)
    pca = PCA().fit(IRIS.data)
    with pytest.raises(ValueError, match="expecting 4"):
        pca.transform(IRIS.data[:, :3])
    with pytest.raises(ValueError, match="NaN"):
        pca.transform([[1, 2, 3, np.nan]])


@ESTIMATOR_CHECKS
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        "check_dataframe_column_names_consistency",
        "check_transformer_get_feature_names_out",
        "check_transformer_get_feature_names_out_pandas",
        "check_set_output_transform",
        "check_set_output_transform_pandas",
        "check_set_output_transform_polars",
        "check_global_output_transform_pandas",
        "check_global_set_output_transform_polars",
        pytest.param(
            "check_get_feature_names_out_error",
            marks=pytest.mark.xfail(
                reason="It wants scikit-learn's own NotFittedError, which PCA does not import.",
                strict=True,
            ),
        ),
    ],
)
def test_the_checks_that_scikit_learn_keeps_for_its_own_transformers(check):
    getattr(estimator_checks, check)("PCA", PCA())


@FRAMES
def test_a_frame_gives_the_arrays_scores_and_keeps_its_names(frame):
    pca = PCA(2)
    scores = pca.fit_transform(frame(COLUMNS))
    assert_allclose(scores, PCA(2).fit_transform(IRIS.data), atol=1e-12)
    assert list(pca.feature_names_in_) == list("abcd")
    assert list(pca.get_feature_names_out()) == ["PC1", "PC2"]
    for same in pd.DataFrame(COLUMNS), pl.DataFrame(COLUMNS), IRIS.data:
        assert_allclose(pca.transform(same), scores, atol=1e-12)
    assert not hasattr(pca.fit(IRIS.data), "feature_names_in_")


@FRAMES
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("abdc", "same order.*\n- d stands where c was\n- c stands where d was$"),
        ("abcx", "unseen.*\n- x\n.*missing:\n- d$"),
        ("abc", "missing:\n- d$"),
        ("abcdefghijklmnop", "- n\n- and 2 more$"),
    ],
)
def test_other_columns_are_refused_by_name(frame, names, cause):
    with pytest.raises(ValueError, match=cause):
        PCA().fit(frame(COLUMNS)).transform(frame({name: [1.0] for name in names}))


def test_names_that_are_not_text_are_checked_too():
    spectra = pd.DataFrame(IRIS.data, columns=[400, 410, 420, 430])
    pca = PCA().fit(spectra)
    assert not hasattr(pca, "feature_names_in_")
    with pytest.raises(ValueError, match="430 stands where 400 was"):
        pca.transform(spectra.iloc[:, ::-1])


@pytest.mark.parametrize(
    "column",
    [
        *(pd.Series([1, 0, 1], dtype=t) for t in ("Int64", "Float32", "boolean", bool, object)),
        pd.Series([Decimal(1), Decimal(0), Decimal(1)]),
        *(
            pl.Series([1, 0, 1]).cast(t)
            for t in (pl.UInt8, pl.Int128, pl.Boolean, pl.Decimal(9, 2))
        ),
    ],
    ids=lambda column: str(column.dtype),
)
def test_every_kind_of_number_is_taken(column):
    frame = pd.DataFrame if isinstance(column, pd.Series) else pl.DataFrame
    assert_allclose(PCA().fit(frame({"x": [1.0, 2.0, 6.0], "y": column})).mean_, [3, 2 / 3])


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (pd.Series(["1", "2", "3"]), "real numbers"),
        (pd.Series([1, "b", 3]), "real numbers"),
        (pd.Series([1, 2, 3], dtype="category"), "real numbers"),
        (pd.Series([1j, 2, 3]), "real numbers"),
        (pd.Series(pd.date_range("2020-01-01", periods=3)), "real numbers"),
        (pd.Series([1, None, 3], dtype="Int64"), "missing"),
        (pd.Series([True, None, False], dtype="boolean"), "missing"),
        (pd.Series([1, pd.NA, 3], dtype=object), "missing"),
        (pd.Series([1, np.nan, 3]), "missing"),
        (pd.Series([1, np.inf, 3]), "infinite"),
        (pl.Series(["1", "2", "3"]), "real numbers"),
        (pl.Series([date(2020, 1, 1)] * 3), "real numbers"),
        (pl.Series([[1], [2], [3]]), "real numbers"),
        (pl.Series([1, None, 3]), "missing"),
        (pl.Series([1.0, None, 3.0]), "missing"),
        (pl.Series([None] * 3), "missing"),
    ],
)
def test_a_bad_column_is_named(column, cause):
    frame = pd.DataFrame if isinstance(column, pd.Series) else pl.DataFrame
    good = {"x": [1.0, 2.0, 6.0], "dose": [1.0, 0.0, 1.0]}
    pca = PCA().fit(frame(good))
    for method in pca.transform, pca.fit, pca.fit_transform:
        with pytest.raises(ValueError, match=f"{cause}.*\n- dose[^\n]*$"):
            method(frame(good | {"dose": column}))


@FRAMES
def test_a_frames_other_faults_keep_their_messages(frame):
    with pytest.raises(ValueError, match="constant"):
        PCA().fit(frame({"x": [1.0, 1.0]}))
    with pytest.raises(ValueError, match="0 sample"):
        PCA().fit(frame())


def test_a_lazy_frame_is_told_to_collect():
    with pytest.raises(ValueError, match="collect"):
        PCA().fit(pl.LazyFrame(COLUMNS))


def test_a_pandas_frame_of_floats_is_not_copied():
    assert np.shares_memory(as_matrix(pd.DataFrame(IRIS.data, copy=False)), IRIS.data)


def test_a_pipeline_gives_a_frame_with_the_same_index():
    table = pd.DataFrame(COLUMNS, index=range(1000, 1150))
    pipeline = make_pipeline(StandardScaler(), PCA(2)).set_output(transform="pandas")
    scores = clone(pipeline).fit_transform(table)
    assert list(scores.columns) == ["PC1", "PC2"]
    assert scores.index.equals(table.index)
    mixed = make_column_transformer((PCA(1), ["a", "b", "c"]), remainder="passthrough")
    mixed.set_output(transform="pandas")
    assert list(mixed.fit_transform(table).columns) == ["pca__PC1", "remainder__d"]
    with pytest.raises(ValueError, match="default, pandas, polars"):
        PCA().set_output(transform="arrow")


def test_arrays_need_no_other_library():
    script = (
        "import sys, pcagui; pcagui.PCA().fit_transform([[1, 2], [3, 5], [4, 4]]);"
        "assert not {'pandas', 'polars', 'sklearn', 'PySide6'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("shape", [(900, 500), (500, 900), (30, 200)])
@pytest.mark.parametrize("rank", [3, 12, 500])
def test_a_count_gives_the_leading_part_of_the_full_answer(shape, rank):
    rng = np.random.default_rng(0)
    hidden = rng.standard_normal((shape[0], rank)) * 0.7 ** np.arange(rank)
    values = hidden @ rng.standard_normal((rank, shape[1])) + 100
    values[:, 1] = 7
    ours, oracle = PCA(5).fit(values), Oracle(min(5, rank), svd_solver="full").fit(values)
    assert_allclose(ours.explained_variance_ratio_, oracle.explained_variance_ratio_, rtol=1e-9)
    assert_allclose(ours.components_, oracle.components_, atol=1e-8)
