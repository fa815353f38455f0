"""How many components to keep, by four rules."""

from dataclasses import dataclass

import numpy as np

from pcagui.core import retention_rules
from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.fitting import fit_model
from pcagui.core.validation import fewest_within_an_error, held_out_cell_errors
from pcagui.results.folds import folds
from pcagui.results.subsample import fitted_sample, sample_remark
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, percent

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
        message("cross-validation on held-out cells (within one standard error of the best)"),
        "Cross-validation",
    ),
}


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    count: int | None
    """None if the rule has no answer here."""
    sentence: Message
    curve: Floats
    """The bar that each ratio must clear; for cross-validation, the error from 0 components on."""


@dataclass(frozen=True, eq=False)
class Rules:
    ratios: Floats
    bars: tuple[Rule, ...]
    validation: Rule
    sampled: int
    """How many rows parallel analysis and cross-validation used."""
    rows: int

    @property
    def remark(self) -> Message | None:
        return sample_remark(self.sampled, self.rows)

    @property
    def all(self) -> tuple[Rule, ...]:
        return *self.bars, self.validation


@cache_last
def apply_rules(fit: Fit, *, progress: Progress = silent) -> Rules:
    model = fit.model.linear
    if not model.exhausted:
        model = fit_model(fit.values[fit.fitted], scale=fit.recipe.scale, progress=progress)
    dimensions = min(model.n_samples - 1, int(np.sum(~model.constant)))
    if dimensions < 2:
        raise InputError(
            message("There can be only one component here, so there is nothing to choose.")
        )
    positions = fitted_sample(fit, SAMPLED_CELLS)
    centred = model.standardise(fit.values[positions])[:, ~model.constant] / model.deviations[0]
    centred -= centred.mean(axis=0)
    sampled_ratios = retention_rules.spectrum_ratios(centred)[: min(len(model), len(centred) - 1)]
    chance = retention_rules.shuffled_ratios(centred, fit.recipe.seed, progress)
    bars = (
        _kaiser(model.ratios, dimensions),
        _broken_stick(model.ratios, dimensions),
        _parallel(sampled_ratios, chance),
    )
    validation = _validate(fit, positions, dimensions, progress)
    return Rules(model.ratios, bars, validation, len(positions), model.n_samples)


def rules_of(study: Study, progress: Progress) -> Rules:
    return apply_rules(study.fit, progress=progress)


def _kaiser(ratios: Floats, dimensions: int) -> Rule:
    bar = retention_rules.mean_ratio(dimensions)
    count, share = retention_rules.count_above(ratios, bar), percent(bar[0])
    none = message(
        "No component holds more than the mean share of the variance, {share}.", share=share
    )
    some = plural(
        "{count:,} component holds more than the mean share of the variance, {share}.",
        "{count:,} components hold more than the mean share of the variance, {share}.",
        count,
        share=share,
    )
    return Rule(KAISER, count, some if count else none, bar)


def _broken_stick(ratios: Floats, dimensions: int) -> Rule:
    bar = retention_rules.broken_stick(dimensions)
    count = retention_rules.count_above(ratios, bar)
    none = message("No component holds more than the pieces of a stick broken at random.")
    some = plural(
        "{count:,} component holds more than the pieces of a stick broken at random.",
        "{count:,} components hold more than the pieces of a stick broken at random.",
        count,
    )
    return Rule(STICK, count, some if count else none, bar)


def _parallel(ratios: Floats, chance: Floats) -> Rule:
    count = retention_rules.count_above(ratios, chance)
    none = message("No component holds more than shuffled columns do, 19 times in 20.")
    some = plural(
        "{count:,} component holds more than shuffled columns do, 19 times in 20.",
        "{count:,} components hold more than shuffled columns do, 19 times in 20.",
        count,
    )
    return Rule(PARALLEL, count, some if count else none, chance)


def _validate(fit: Fit, positions: Indices, dimensions: int, progress: Progress) -> Rule:
    most = min(dimensions - 1, MOST_VALIDATED)
    try:
        errors = held_out_cell_errors(folds(fit, positions, progress), most)
    except InputError as error:
        return Rule(VALIDATION, None, error.message, np.empty(0))
    curve = errors.mean(axis=0)
    count, best = fewest_within_an_error(errors), int(np.argmin(curve))
    if count == 0:
        sentence = message("No component predicts hidden cells clearly better than the mean.")
    elif count < best:
        sentence = plural(
            "Hidden cells are predicted with {count:,} component about as well as with {best:,}, "
            "the best.",
            "Hidden cells are predicted with {count:,} components about as well as with {best:,}, "
            "the best.",
            count,
            best=best,
        )
    else:
        sentence = plural(
            "Hidden cells are predicted best with {count:,} component.",
            "Hidden cells are predicted best with {count:,} components.",
            count,
        )
    if best > 0.9 * MOST_VALIDATED:
        sentence = paragraph(sentence, message("Only {most} were tried.", most=most))
    return Rule(VALIDATION, count, sentence, curve)
