"""How many components to keep, by four rules."""

from dataclasses import dataclass

import numpy as np

from pcagui.core import retention_rules as stopping
from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.validation import held_out_cell_errors
from pcagui.results.subsample import fitted_sample
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.old_wording import counted, percent

SAMPLED_CELLS = 1_000_000
MOST_VALIDATED = 100
KAISER, STICK, PARALLEL, VALIDATION = "kaiser", "broken-stick", "parallel", "cross-validation"


@dataclass(frozen=True)
class RuleWords:
    title: Message
    credit: Message
    """What the methods paragraph says was followed."""
    heading: str
    """In an exported table, which is never translated."""


RULES = {
    KAISER: RuleWords(
        message("Kaiser"), message("Kaiser’s rule (eigenvalues above their mean)"), "Kaiser"
    ),
    STICK: RuleWords(message("Broken stick"), message("the broken-stick rule"), "Broken stick"),
    PARALLEL: RuleWords(
        message("Parallel analysis"),
        message("parallel analysis (95th percentile of shuffled columns)"),
        "Parallel analysis",
    ),
    VALIDATION: RuleWords(
        message("Cross-validation"),
        message("cross-validation on held-out cells"),
        "Cross-validation",
    ),
}


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    count: int | None
    """None if the rule has no answer here."""
    sentence: str
    curve: Floats
    """The bar that each ratio must clear; for cross-validation, the error from 0 components on."""


@dataclass(frozen=True, eq=False)
class Rules:
    ratios: Floats
    bars: tuple[Rule, ...]
    validation: Rule
    remark: str

    @property
    def all(self) -> tuple[Rule, ...]:
        return *self.bars, self.validation


@cache_last
def apply_rules(fit: Fit, *, progress: Progress = silent) -> Rules:
    model = fit.model
    if not model.exhausted:
        model = fit_model(fit.values[fit.fitted], scale=fit.recipe.scale, progress=progress)
    dimensions = min(model.n_samples - 1, int(np.sum(~model.constant)))
    if dimensions < 2:
        raise InputError("There can be only one component here, so there is nothing to choose.")
    sample, remark = fitted_sample(fit, SAMPLED_CELLS)
    centred = model.standardise(sample)[:, ~model.constant] / model.deviations[0]
    centred -= centred.mean(axis=0)
    sampled_ratios = stopping.spectrum_ratios(centred)[: min(len(model), len(sample) - 1)]

    def rule(name: str, ratios: Floats, bar: Floats, what: str) -> Rule:
        count = stopping.count_above(ratios, bar)
        who = counted(count, "component") if count else "No component"
        return Rule(name, count, f"{who} {'hold' if count > 1 else 'holds'} more than {what}.", bar)

    mean, stick = stopping.mean_ratio(dimensions), stopping.broken_stick(dimensions)
    chance = stopping.shuffled_ratios(centred, fit.recipe.seed, progress)
    bars = (
        rule(KAISER, model.ratios, mean, f"the mean share of the variance, {percent(mean[0])}"),
        rule(STICK, model.ratios, stick, "the pieces of a stick broken at random"),
        rule(PARALLEL, sampled_ratios, chance, "shuffled columns do, 19 times in 20"),
    )
    return Rules(model.ratios, bars, _validate(fit, sample, dimensions, progress), remark)


def _validate(fit: Fit, sample: Floats, dimensions: int, progress: Progress) -> Rule:
    name, most = VALIDATION, min(dimensions - 1, MOST_VALIDATED)
    try:
        errors = held_out_cell_errors(sample, fit.recipe.scale, most, fit.recipe.seed, progress)
    except InputError as error:
        return Rule(name, None, str(error), np.empty(0))
    count = int(np.argmin(errors))
    if count == 0:
        return Rule(name, 0, "No component predicts hidden cells better than the mean.", errors)
    sentence = f"Hidden cells are predicted best with {counted(count, 'component')}"
    return Rule(
        name,
        count,
        sentence + (f", of {most} tried." if count > 0.9 * MOST_VALIDATED else "."),
        errors,
    )
