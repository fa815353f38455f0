"""What was done, in a paragraph fit for a paper. Steps and settings describe themselves."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.kernel import KernelModel
from pcagui.data.settings import settings_of
from pcagui.results.rules import RULES
from pcagui.results.tables import used_results
from pcagui.steps.wanted_rows import describe_where
from pcagui.study.analysis import Analysis
from pcagui.study.fit import Fit, Status
from pcagui.study.recipe import Method
from pcagui.study.study import Study
from pcagui.study.view import MEASURES, Ellipses, View
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import component_name, listed, paragraph, percent
from pcagui.version import __version__


def methods_paragraph(study: Study) -> Message:
    fit, analysis, origin = study.fit, study.analysis, study.plan.origin
    return paragraph(
        _opening(fit),
        *_reading(fit),
        *(_settings(origin.options) if origin and origin.options.widen else ()),
        *describe_where(fit.recipe.where),
        *_set_aside(fit),
        *(text for each in fit.applied for text in each.step.describe(fit, each)),
        *_settings(fit.recipe),
        *_method(fit),
        _signs(analysis),
        _choice(analysis),
        *_settings(analysis.cut),
        *(result.methods(study) for result in used_results(study).values()),
        *_outlines(study.view),
        *_settings(study.view),
        *_settings(study.plan.style),
    )


def _opening(fit: Fit) -> Message:
    rows, columns = fit.analysed_rows, len(fit.model.mean)
    return message(
        "Principal component analysis was carried out with pcagui {version} on {observations} of "
        "{variables}.",
        version=__version__,
        observations=plural("{count:,} observation", "{count:,} observations", rows),
        variables=plural("{count:,} variable", "{count:,} variables", columns),
    )


def _reading(fit: Fit) -> Iterator[Message]:
    dataset = fit.dataset
    if dataset.sample and fit.model.n_samples > dataset.own_rows:
        yield message(
            "The model was fitted to all of them; results for single observations are of a simple "
            "random sample of {drawn:,} (seed {seed}).",
            drawn=dataset.own_rows,
            seed=dataset.sample.seed,
        )
    elif dataset.sample and dataset.sample.total != dataset.own_rows:
        yield message(
            "A simple random sample of {drawn:,} of the table’s {total:,} observations was drawn "
            "first (seed {seed}).",
            drawn=dataset.own_rows,
            total=dataset.sample.total,
            seed=dataset.sample.seed,
        )
    if dataset.file_column:
        yield message("The observations of several files were combined, by column name.")
    if any(dataset.columns[index].guess == "rating" for index in dataset.analysed):
        yield message("Labelled rating scales were analysed as their numeric codes.")
    if any(map(dataset.conventions.scorings.get, dataset.feature_names)):
        yield message("Worded answers were scored as consecutive whole numbers along their scale.")


def _set_aside(fit: Fit) -> Iterator[Message]:
    own = fit.rows < fit.dataset.own_rows
    if fit.left_out:
        yield plural(
            "A further {count:,} observation was excluded by the analyst, and could not be "
            "projected.",
            "A further {count:,} observations were excluded by the analyst, and could not be "
            "projected.",
            len(fit.left_out),
        )
    if excluded := np.sum(fit.status == Status.EXCLUDED):
        yield plural(
            "A further {count:,} observation was excluded by the analyst, and projected onto the "
            "components.",
            "A further {count:,} observations were excluded by the analyst, and projected onto the "
            "components.",
            int(excluded),
        )
    if new := (~own).sum():
        yield plural(
            "A further {count:,} observation was projected from another file, and not fitted.",
            "A further {count:,} observations were projected from another file, and not fitted.",
            int(new),
        )
    if constant := fit.model.constant.sum():
        yield plural(
            "Of the variables, {count:,} did not vary and had zero weight.",
            "Of the variables, {count:,} did not vary and had zero weight.",
            int(constant),
        )


def _settings(group: object) -> Iterator[Message | None]:
    for name, each in settings_of(type(group)).items():
        if each.words.methods:
            yield each.words.methods(getattr(group, name))


def _outlines(view: View) -> Iterator[Message]:
    level = 100 * view.ellipse_level
    if view.ellipses is Ellipses.DATA:
        yield message(
            "Ellipses in score plots enclose {level:g}% of a normal distribution fitted to each "
            "group.",
            level=level,
        )
    if view.ellipses is Ellipses.MEAN:
        yield message(
            "Ellipses in score plots are {level:g}% confidence regions of each group’s mean, by "
            "Hotelling’s T².",
            level=level,
        )
    if view.hulls:
        yield message("Polygons are the convex hulls of the groups.")
    if view.centroids:
        yield message("Large markers are the centroids of the groups.")
    if view.colour_by:
        yield message("Points are coloured by {measure}.", measure=MEASURES[view.colour_by])


def _method(fit: Fit) -> Iterator[Message]:
    if isinstance(model := fit.model, KernelModel):
        yield message(
            "Kernel PCA was used, with the kernel exp(−γ‖x − y‖²) and γ = {gamma:.4g}, fitted to "
            "{rows:,} observations.",
            gamma=model.gamma,
            rows=len(model.support),
        )
        return
    if fit.recipe.method is Method.ROBUST:
        yield plural(
            "The fit was robust, after ROBPCA: {count:,} observation was set aside for its "
            "distance within or from the subspace of the majority (seed {seed}).",
            "The fit was robust, after ROBPCA: {count:,} observations were set aside for their "
            "distances within or from the subspace of the majority (seed {seed}).",
            len(fit.set_aside),
            seed=fit.recipe.seed,
        )
        yield message(
            "The components, and all that follows from them, rest on the other {rows:,}.",
            rows=fit.model.n_samples,
        )
    yield _solver(fit)


def _solver(fit: Fit) -> Message:
    seed = fit.recipe.seed
    return {
        "eigh": message("Components were found by eigendecomposition of the cross-products."),
        "svd": message("Components were found by singular value decomposition."),
        "randomized": message(
            "Components were found by randomized subspace iteration (seed {seed}).", seed=seed
        ),
        "gradient": message(
            "Components were found by gradient ascent with deflation (seed {seed}).", seed=seed
        ),
    }[fit.model.solver]


def _signs(analysis: Analysis) -> Message:
    flipped = [component_name(i) for i in sorted(analysis.cut.flips) if i < analysis.count]
    if isinstance(analysis.fit.model, KernelModel):
        rule = message("Each component was given the sign that makes its largest score positive.")
    else:
        rule = message("Each was given the sign that makes its largest loading positive.")
    if not flipped:
        return rule
    return paragraph(
        rule, message("Then the sign of {components} was reversed.", components=listed(flipped))
    )


def _choice(analysis: Analysis) -> Message:
    cut = analysis.cut
    if isinstance(cut.keep, float):
        reason = message("the fewest that reach {threshold:g}%", threshold=100 * cut.keep)
    elif cut.keep > analysis.count:
        reason = message("which is the rank of the data")
    elif cut.rule in RULES:
        reason = message("following {rule}", rule=RULES[cut.rule].credit)
    else:
        reason = message("as chosen by the analyst")
    return plural(
        "Finally, {count:,} component was retained ({share} of the variance), {reason}.",
        "Finally, {count:,} components were retained ({share} of the variance), {reason}.",
        analysis.count,
        share=percent(analysis.kept_share),
        reason=reason,
    )
