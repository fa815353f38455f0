"""The lines of the copied script that do kernel PCA."""

from collections.abc import Iterator

from pcagui.core.kernel import KernelModel
from pcagui.core.scaling import Scale
from pcagui.study.study import Study

DIVISORS = {
    Scale.NONE: "1",
    Scale.UNIT: "F.std(axis=0, ddof=1)",
    Scale.PARETO: "np.sqrt(F.std(axis=0, ddof=1))",
    Scale.RANGE: "np.ptp(F, axis=0)",
}


def script_of_kernel(study: Study, model: KernelModel) -> Iterator[str]:
    fit, count = study.fit, study.analysis.count
    yield "from scipy.spatial.distance import cdist"
    yield f"F = {fit.fitted_code}"
    yield f"divisor = np.where(np.ptp(F, axis=0) > 0, {DIVISORS[fit.recipe.scale]}, np.inf)"
    if len(model.support) < model.n_samples:
        order = f"np.random.default_rng({fit.recipe.seed}).permutation(len(F))"
        yield f"F = F[np.sort({order}[:{len(model.support)}])]"
    yield f"gamma = {model.gamma!r}"
    yield "kernel = lambda A: np.exp(-gamma * cdist(A / divisor, F / divisor, 'sqeuclidean'))"
    yield "K = kernel(F)"
    yield "centred = lambda A: A - K.mean(axis=0) - A.mean(axis=1, keepdims=True) + K.mean()"
    yield "eigenvalues, V = np.linalg.eigh(centred(K))"
    yield f"eigenvalues, V = eigenvalues[::-1][:{count}], V[:, ::-1][:, :{count}]"
    yield f"V = V * np.sign(V[np.abs(V).argmax(axis=0), np.arange({count})])"
    size = (
        "(eigenvalues / np.sqrt(len(F) - 1))" if study.plan.cut.whiten else "np.sqrt(eigenvalues)"
    )
    yield f"scores = centred(kernel(X)) @ V / {size}"
