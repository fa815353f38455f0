"""What was done, in a paragraph fit for a paper."""

from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.study.analysis import Analysis, Fit
from pcagui.study.rules import KAISER, PARALLEL, STICK, VALIDATION
from pcagui.study.wording import component_name, counted, listed, percent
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
RULES = {
    KAISER: "Kaiser’s rule (eigenvalues above their mean)",
    STICK: "the broken-stick rule",
    PARALLEL: "parallel analysis (95th percentile of shuffled columns)",
    VALIDATION: "cross-validation on held-out cells",
}


def methods_paragraph(analysis: Analysis) -> str:
    fit, model = analysis.fit, analysis.fit.model
    flipped = [component_name(i) for i in sorted(analysis.cut.flips) if i < len(model)]
    sentences = [
        f"Principal component analysis was carried out with pcagui {__version__} on "
        f"{counted(model.n_samples, 'observation')} of {counted(len(model.mean), 'variable')}.",
        *_set_aside(fit),
        *_transforms(fit),
        f"Each variable was {SCALINGS[fit.recipe.scale]}; variances use the divisor n − 1.",
        f"Components were found by {SOLVERS[model.solver].format(seed=fit.recipe.seed)}.",
        "Each was given the sign that makes its largest loading positive"
        + (f", and then the sign of {listed(flipped)} was reversed." if flipped else "."),
        _choice(analysis),
        "Scores were whitened to unit variance." * analysis.cut.whiten,
    ]
    return " ".join(filter(None, sentences))


def _were(count: int, noun: str) -> str:
    return f"{counted(count, noun)} {'was' if count == 1 else 'were'}"


def _set_aside(fit: Fit) -> list[str]:
    own = fit.rows < fit.dataset.own_rows
    counts = {
        "removed for having missing values": fit.dataset.own_rows - int(own.sum()),
        "excluded by the analyst, and projected onto the components": int(
            (own & ~fit.fitted).sum()
        ),
        "projected from another file, and not fitted": int((~own).sum()),
    }
    sentences = [f"A further {_were(n, 'observation')} {why}." for why, n in counts.items() if n]
    if constant := int(fit.model.constant.sum()):
        sentences.append(f"Of the variables, {constant:,} did not vary and had zero weight.")
    return sentences


def _transforms(fit: Fit) -> list[str]:
    recipe, steps = fit.recipe, []
    if fit.filling:
        how = "the mean of their variable"
        if fit.filling.rank:
            how = f"regularised iterative PCA of rank {fit.filling.rank}"
        scale = " on the logarithmic scale" * (recipe.log is not Log.NONE)
        steps.append(f"Missing values were imputed{scale} by {how}.")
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


def _choice(analysis: Analysis) -> str:
    cut, why = analysis.cut, "as chosen by the analyst"
    if cut.rule in RULES:
        why = f"following {RULES[cut.rule]}"
    elif isinstance(cut.keep, float):
        why = f"the fewest that reach {100 * cut.keep:g}%"
    kept, share = _were(analysis.count, "component"), percent(analysis.kept_share)
    return f"Finally, {kept} retained ({share} of the variance), {why}."
