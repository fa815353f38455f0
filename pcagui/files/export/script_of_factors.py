"""Lines for the end of the copied script: adequacy, the rotation and the composite score."""

from collections.abc import Iterator

from pcagui.core.kernel import KernelModel
from pcagui.results.factors.adequacy import batches_removed, has_testable_shape
from pcagui.results.factors.methods import is_rotated
from pcagui.study.cut import Rotation
from pcagui.study.study import Study

ADEQUACY = """
# KMO and Bartlett's test
from scipy.stats import chi2
rows = X[{rows}]
R = np.corrcoef(rows{varying}, rowvar=False)
if np.linalg.cond(R) > 1e12:  # singular, so neither has a value
    R[:] = np.nan
inverse, off = np.linalg.inv(R), 1 - np.eye(len(R))
partial = inverse / np.sqrt(np.outer(np.diag(inverse), np.diag(inverse)))
msa = (off * R**2).sum(axis=0) / (off * (R**2 + partial**2)).sum(axis=0)
kmo = (off * R**2).sum() / (off * (R**2 + partial**2)).sum()
chi_square = -(len(rows) - {means} - (2 * len(R) + 5) / 6) * np.linalg.slogdet(R)[1]
bartlett_p = chi2.sf(chi_square, len(R) * (len(R) - 1) / 2)"""
VARIMAX = """
# Varimax: each pair of components is turned in its plane, in the rounds of a tournament
loadings = pca.components_.T * np.sqrt(pca.explained_variance_)
unit = loadings[loadings.any(axis=1)]
unit = unit / np.linalg.norm(unit, axis=1, keepdims=True)  # Kaiser's normalisation
k = loadings.shape[1]
turn, seats = np.eye(k), np.arange(k + k % 2)
for sweep in range(5000):
    before = turn.copy()
    for _ in seats[1:]:
        for i, j in zip(seats[: len(seats) // 2], seats[::-1]):
            if max(i, j) < k:
                plane = turn[:, i] + 1j * turn[:, j]
                squares = (unit @ plane) ** 2
                pull = np.sum(squares**2) - squares.sum() ** 2 / len(unit)
                if abs(pull) > 1e-13 * len(unit):
                    plane *= np.exp(-1j * np.angle(pull) / 4)
                    turn[:, i], turn[:, j] = plane.real, plane.imag
        seats[1:] = np.roll(seats[1:], 1)
    if np.abs(turn - before).max() < 1e-10:
        break"""
PROMAX = """# Promax, from that
target = loadings @ turn * np.abs(loadings @ turn) ** 3
turn = np.linalg.inv(np.linalg.lstsq(loadings, target, rcond=None)[0]).T
turn /= np.linalg.norm(turn, axis=0)"""
OBLIMIN = """# Oblimin, from that and from no turn
from scipy.optimize import minimize
def quartimin(flat):
    lengths = np.linalg.norm(flat.reshape(k, k), axis=0)
    T = flat.reshape(k, k) / lengths
    L = unit @ np.linalg.inv(T).T
    pull = L * ((L**2).sum(axis=1, keepdims=True) - L**2)
    G = -(L.T @ pull @ np.linalg.inv(T)).T
    return np.sum(L * pull) / 4, ((G - T * (T * G).sum(axis=0)) / lengths).ravel()
search = dict(jac=True, method="L-BFGS-B", options=dict(ftol=0, gtol=1e-11))
found = [minimize(quartimin, start.ravel(), **search) for start in (turn, np.eye(k))]
turn = min(found, key=lambda each: each.fun).x.reshape(k, k)
turn /= np.linalg.norm(turn, axis=0)"""
SORTING = """pattern = loadings @ np.linalg.inv(turn).T
variances = np.sum(pattern * (loadings @ turn), axis=0)
turn *= np.sign(pattern[np.abs(pattern).round(9).argmax(axis=0), range(k)])
turn, variances = turn[:, np.argsort(-variances)], np.sort(variances)[::-1]"""
ROTATED = """pattern, structure = loadings @ np.linalg.inv(turn).T, loadings @ turn
component_correlations = turn.T @ turn
rotated_scores = pca.transform(X){unwhitened} @ turn"""
COMPOSITE = """
# The composite score, and the ranking
from scipy.stats import rankdata
composite = {scores} @ {variances} / {variances}.sum()
rank = rankdata(-(composite / composite.std()).round(11), method="min")"""


def script_of_factors(study: Study) -> Iterator[str]:
    fit, asked_for = study.fit, study.view.asked_for
    if "adequacy" in asked_for and has_testable_shape(fit):
        varying = "[:, np.ptp(rows, axis=0) > 0]" if fit.model.constant.any() else ""
        means = 1 + batches_removed(fit)
        yield from ADEQUACY.format(rows=fit.modelled_code, varying=varying, means=means).split("\n")
    if is_rotated(study):
        yield from "\n".join(_rotation(study)).split("\n")
    if "composite" not in asked_for:
        return
    if is_rotated(study):
        yield from COMPOSITE.format(scores="rotated_scores", variances="variances").split("\n")
    elif not study.plan.cut.rotation:
        variances = (
            "eigenvalues" if isinstance(fit.model, KernelModel) else "pca.explained_variance_"
        )
        yield from COMPOSITE.format(scores="scores", variances=variances).split("\n")


def _rotation(study: Study) -> Iterator[str]:
    cut = study.plan.cut
    yield VARIMAX
    if cut.rotation is not Rotation.VARIMAX:
        yield PROMAX if cut.rotation is Rotation.PROMAX else OBLIMIN
    yield SORTING
    if flips := sorted(index for index in cut.rotated_flips if index < study.analysis.count):
        yield f"turn[:, {flips}] *= -1  # flipped"
    yield ROTATED.format(unwhitened="" if cut.whiten else " / np.sqrt(pca.explained_variance_)")
