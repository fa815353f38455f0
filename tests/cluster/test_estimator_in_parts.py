"""`PCA` on batches, and on Dask arrays."""

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import low_rank
from sklearn.decomposition import PCA as Oracle

from pcagui import PCA

X = low_rank(300, 6, 3, 0.2) + np.arange(300)[:, None] / 100


def assert_same_model(found, oracle):
    assert_allclose(found.explained_variance_, oracle.explained_variance_, rtol=1e-11)
    assert_allclose(found.singular_values_, oracle.singular_values_, rtol=1e-11)
    assert_allclose(found.components_, oracle.components_, atol=1e-10)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_batches_and_blocks_give_the_exact_fit(client, offset):
    values = X + offset
    oracle = Oracle(3, svd_solver="full").fit(values - offset)
    pca = PCA(3)
    for batch in np.split(values, [1, 2, 3, 150]):
        pca.partial_fit(batch)
    assert_same_model(pca, oracle)
    blocks = da.from_array(values, chunks=((1, 0, *[23] * 13), 4))
    with client.as_current():
        assert_same_model(PCA(3).fit(blocks), oracle)
    assert_same_model(PCA(3).partial_fit(values[:1]).partial_fit(blocks[1:]), oracle)


def test_there_is_no_model_until_the_rows_allow_one():
    pca = PCA(2).partial_fit(X[:2])
    with pytest.raises(ValueError, match="needs more rows"):
        pca.transform(X)
    assert_same_model(pca.partial_fit(X[2:9]), Oracle(2).fit(X[:9]))
    with pytest.raises(ValueError, match="at most 6"):
        PCA(7).partial_fit(X)


def test_a_refused_batch_is_not_added():
    frame = pd.DataFrame(X, columns=list("abcdef"))
    pca = PCA().partial_fit(frame[:100])
    for bad, said in (frame.assign(b=np.nan), "b: 300"), (frame.iloc[:, ::-1], "same order"):
        with pytest.raises(ValueError, match=said):
            pca.partial_fit(bad)
    assert_same_model(pca.partial_fit(frame[100:]), Oracle().fit(X))


def test_fit_and_partial_fit_each_forget_the_other():
    pca = PCA().partial_fit(X[:50]).fit(X[50:100])
    with pytest.warns(UserWarning, match="afresh"):
        pca.partial_fit(X[100:])
    assert_same_model(pca, Oracle().fit(X[100:]))


def test_scores_of_a_dask_array_are_lazy():
    seen = []

    def watched(block):
        seen.append(len(block))
        return block

    blocks = da.from_array(X, chunks=100).map_blocks(watched, meta=X[:0])
    pca, oracle = PCA(2, whiten=True), Oracle(2, whiten=True).fit(X)
    scores = pca.fit_transform(blocks)
    rebuilt = pca.inverse_transform(scores)
    assert sum(seen) == len(X) and scores.shape == (300, 2)
    assert_allclose(scores.compute(), oracle.transform(X), atol=1e-10)
    assert_allclose(rebuilt.compute(), oracle.inverse_transform(oracle.transform(X)), atol=1e-10)
    chosen = blocks[blocks[:, 0] > 1]  # Its number of rows is not known.
    expected = Oracle(2).fit_transform(X[X[:, 0] > 1])
    assert_allclose(PCA(2).fit_transform(chosen).compute(), expected, atol=1e-10)


def test_a_gap_in_a_dask_array_is_refused_by_its_place(client):
    values = X.copy()
    values[250, 4] = np.nan
    blocks = da.from_array(values, chunks=100)
    with client.as_current(), pytest.raises(ValueError, match=r"\[250, 4\] is NaN"):
        PCA().fit(blocks)
    with pytest.raises(ValueError, match=r"\[250, 4\] is NaN"):
        PCA().fit(X).transform(blocks).compute()
    with pytest.raises(ValueError, match="has 3 features"):
        PCA().fit(X).transform(blocks[:, :3])
