"""What was done, in a paragraph fit for a paper."""

import numpy as np

from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.data.dataset import Dataset
from pcagui.results.rules import RULES
from pcagui.study.analysis import Analysis
from pcagui.study.fit import Fit
from pcagui.study.recipe import Recipe
from pcagui.text.old_wording import counted, listed, percent
from pcagui.text.wording import component_name
from pcagui.version import __version__

SCALINGS = {
    Scale.NONE: "centred, but not scaled",
    Scale.UNIT: "centred and scaled to unit variance",
    Scale.PARETO: "centred and divided by the square root of its standard deviation (Pareto)",
    Scale.RANGE: "centred and divided by its range",
}
SOLVERS = {
    "eigh": "eigendecomposition of the cross-products",
    "svd": "singular value decomposition",
    "randomized": "randomized subspace iteration (seed {seed})",
    "gradient": "gradient ascent with deflation (seed {seed})",
}


def methods_paragraph(analysis: Analysis) -> str:
    fit, model = analysis.fit, analysis.fit.model
    sentences = [
        f"Principal component analysis was carried out with pcagui {__version__} on "
        f"{counted(model.n_samples, 'observation')} of {counted(len(model.mean), 'variable')}.",
        *_sampling(fit.dataset),
        *_set_aside(fit),
        *_scoring(fit.dataset),
        *_imputation(fit),
        *_transforms(fit.recipe),
        f"Each variable was {SCALINGS[fit.recipe.scale]}; variances use the divisor n − 1.",
        f"Components were found by {SOLVERS[model.solver].format(seed=fit.recipe.seed)}.",
        _signs(analysis),
        _choice(analysis),
    ]
    if analysis.cut.whiten:
        sentences.append("Scores were whitened to unit variance.")
    return " ".join(sentences)


def _were(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'was' if count == 1 else 'were'}"


def _sampling(dataset: Dataset) -> list[str]:
    if dataset.sample is None or dataset.sample.total == dataset.own_rows:
        return []
    return [
        f"A simple random sample of {dataset.own_rows:,} of the table’s {dataset.sample.total:,} "
        f"observations was drawn first (seed {dataset.sample.seed})."
    ]


def _scoring(dataset: Dataset) -> list[str]:
    if any(map(dataset.conventions.scorings.get, dataset.feature_names)):
        return ["Worded answers were scored as consecutive whole numbers along their scale."]
    return []


def _set_aside(fit: Fit) -> list[str]:
    own = fit.rows < fit.dataset.own_rows
    own_left_out = len(fit.left_out.below(fit.dataset.own_rows))
    counts = {
        "removed for having missing values": fit.dataset.own_rows - int(own.sum()) - own_left_out,
        "excluded by the analyst, and could not be projected": len(fit.left_out),
        "excluded by the analyst, and projected onto the components": int(
            (own & ~fit.fitted).sum()
        ),
        "projected from another file, and not fitted": int((~own).sum()),
    }
    sentences = [f"A further {_were(n, 'observation')} {why}." for why, n in counts.items() if n]
    if constant := int(fit.model.constant.sum()):
        sentences.append(f"Of the variables, {constant:,} did not vary and had zero weight.")
    return sentences


def _imputation(fit: Fit) -> list[str]:
    if fit.filling is None:
        return []
    gaps = np.isnan(fit.dataset.values())[fit.rows]
    if not gaps.any():
        return []
    rank = fit.filling.rank
    how = f"regularised iterative PCA of rank {rank}" if rank else "the mean of their variable"
    if gaps[fit.fitted].any():
        sentences = [f"Missing values were imputed by {how}."]
    else:
        sentences = [
            f"The fitted observations were complete; gaps in projected ones were filled by {how}."
        ]
    if fit.recipe.log is not Log.NONE:
        sentences.append("This was done on the logarithmic scale.")
    return sentences


def _transforms(recipe: Recipe) -> list[str]:
    steps = []
    if recipe.normalise is Normalise.SUM:
        total = "one million" if recipe.log is Log.ONE_PLUS else "1"
        steps.append(f"Each observation was scaled to sum to {total}.")
    if recipe.log is not Log.NONE:
        steps.append(
            f"Values were transformed by log10({'x' if recipe.log is Log.LOG10 else '1 + x'})."
        )
    if recipe.normalise is Normalise.SNV:
        steps.append("Each observation was standardised to its standard normal variate (SNV).")
    return steps


def _signs(analysis: Analysis) -> str:
    flipped = [component_name(i) for i in sorted(analysis.cut.flips) if i < analysis.count]
    if not flipped:
        return "Each was given the sign that makes its largest loading positive."
    return (
        "Each was given the sign that makes its largest loading positive, and then the sign of "
        f"{listed(flipped)} was reversed."
    )


def _choice(analysis: Analysis) -> str:
    cut, why = analysis.cut, "as chosen by the analyst"
    if isinstance(cut.keep, float):
        why = f"the fewest that reach {100 * cut.keep:g}%"
    elif cut.keep > analysis.count:
        why = "which is the rank of the data"
    elif cut.rule in RULES:
        why = f"following {RULES[cut.rule].credit}"
    kept, share = _were(analysis.count, "component"), percent(analysis.kept_share)
    return f"Finally, {kept} retained ({share} of the variance), {why}."
