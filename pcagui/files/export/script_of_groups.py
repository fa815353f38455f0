"""Lines for the end of the copied script: the clusters, and the regression's predictions."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.k_means import LAST_STEPS, STEPS_OF_A_START, starts_for
from pcagui.data.dataset import Dataset, Role
from pcagui.results.groups.clusters import MOST_ROWS, Method, parse_clusters
from pcagui.results.groups.regression import observed
from pcagui.study.fit import Fit
from pcagui.study.study import Study


def script_of_groups(study: Study) -> Iterator[str]:
    fit, cut = study.fit, study.plan.cut
    if cut.clusters is not None:
        yield from _clusters(fit, *parse_clusters(cut.clusters))
    if cut.regressed is not None and cut.regressed in study.dataset.names(Role.LABEL):
        yield from _regression(fit, cut.regressed)


def _clusters(fit: Fit, method: Method, count: int) -> Iterator[str]:
    rows, seed = int(fit.fitted.sum()), fit.recipe.seed
    fitted = fit.modelled_code
    yield ""
    yield (
        "from scipy.cluster import hierarchy, vq"
        if method is Method.WARD
        else "from scipy.cluster import vq"
    )
    yield ""
    yield f"tried = np.arange(len(scores))[{fitted}]"
    if rows > MOST_ROWS:
        yield f"rng = np.random.default_rng({seed})"
        yield f"tried = np.sort(rng.choice(tried, {MOST_ROWS}, replace=False))"
    if method is Method.WARD:
        yield "tree = hierarchy.ward(scores[tried])"
        yield f"codes = hierarchy.cut_tree(tree, {count})[:, 0]"
        yield f"centres = [scores[tried[codes == k]].mean(axis=0) for k in range({count})]"
        yield "cluster = vq.vq(scores, np.array(centres))[0]"
        yield "cluster[tried] = codes"
    else:
        start = f"vq.kmeans2(scores[tried], {count}, {STEPS_OF_A_START}, minit='++', rng=rng)[0]"
        yield f"rng = np.random.default_rng({seed})"
        yield f"starts = [{start} for _ in range({starts_for(rows)})]"
        yield "best = min(starts, key=lambda start: np.sum(vq.vq(scores[tried], start)[1] ** 2))"
        yield f"centres, codes = vq.kmeans2(scores[{fitted}], best, {LAST_STEPS}, minit='matrix')"
        yield "cluster = vq.vq(scores, centres)[0]"
        yield f"cluster[{fitted}] = codes"
    yield f"_, firsts, sizes = np.unique(cluster[{fitted}], return_index=True, return_counts=True)"
    yield "cluster = 1 + np.argsort(np.lexsort([firsts, -sizes]))[cluster]  # the largest first"


def _regression(fit: Fit, name: str) -> Iterator[str]:
    dataset = fit.dataset
    yield ""
    if _is_plainly_written(dataset, dataset.index(name)):
        new = " + [np.nan] * len(new.values)" if dataset.new_rows else ""
        used = "[used]" if len(fit.rows) < len(dataset) else ""
        yield f"y = np.array([float(cell or 'nan') for cell in table.labels[{name!r}]]{new}){used}"
    else:  # The reader gives a label as it was typed, as with a decimal comma.
        numbers = [None if np.isnan(each) else each for each in observed(fit, name).tolist()]
        yield f"y = np.array({numbers}, float)"
    yield f"known = np.isfinite(y){'' if fit.fitted.all() else ' & fitted'}"
    yield "design = np.column_stack([np.ones(len(scores)), scores / scores[known].std(axis=0)])"
    yield "predicted = design @ np.linalg.lstsq(design[known], y[known])[0]"


def _is_plainly_written(dataset: Dataset, index: int) -> bool:
    """Whether `float` makes the same numbers of the column's texts as the reader did."""
    if (text := dataset.columns[index].text) is None:
        return True
    try:
        numbers = np.array([float(level or "nan") for level in text.levels])
    except ValueError:
        return False
    return np.array_equal(numbers[text.codes], dataset.column_numbers(index), equal_nan=True)
