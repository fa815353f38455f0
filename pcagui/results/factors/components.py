"""The components that are read and scored: the rotated ones if there is a rotation."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.model import LinearModel
from pcagui.results.result_table import component_names
from pcagui.results.rotation import rotation_of
from pcagui.results.rules import PARALLEL, Rules
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.wording import listed, shortened

STRONG = 0.6
"""Of a component's largest correlation."""
MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Components:
    names: list[str]
    variances: Floats
    shares: Floats
    """Of the total variance."""
    turn: Floats | None
    """From the whitened, unflipped scores, if they are rotated."""
    flipped: list[int]
    pattern: Floats | None
    structure: Floats | None
    """Both are in each variable's standard deviations, and None if the model has no loadings."""
    remark: Message | None = None

    @property
    def weights(self) -> Floats:
        """Their shares of the kept variance."""
        return np.asarray(self.shares / self.shares.sum())


def components_of(study: Study, progress: Progress) -> Components:
    model, cut, count = study.fit.model, study.plan.cut, study.analysis.count
    if cut.rotation:
        found = rotation_of(study, progress)
        spread = np.where(model.constant, 1, model.spread)[:, None]
        return Components(
            found.names,
            found.variances,
            found.shares,
            found.turn,
            sorted(index for index in cut.rotated_flips if index < count),
            found.pattern / spread,
            found.structure / spread,
            found.remark,
        )
    is_linear = isinstance(model, LinearModel)
    loadings = study.analysis.loadings(Loadings.CORRELATIONS) if is_linear else None
    flipped = sorted(index for index in cut.flips if index < count)
    variances, shares = model.variances[:count], model.ratios[:count]
    return Components(component_names(count), variances, shares, None, flipped, loadings, loadings)


def direction(study: Study, found: Components, index: int) -> Message:
    """Which way a component points, by the variables that correlate most with it."""
    name = found.names[index]
    if found.structure is None:
        return message("{component} has no loadings to say which way it points.", component=name)
    correlations = found.structure[:, index]
    order = np.argsort(-np.abs(correlations), kind="stable")
    strong = order[np.abs(correlations[order]) >= STRONG * abs(correlations[order[0]])]

    def side(sign: int) -> Text:
        columns = strong[sign * correlations[strong] > 0].tolist()
        shown = columns if len(columns) <= MOST_NAMED else columns[: MOST_NAMED - 1]
        names = [shortened(study.plan.style.shown(study.fit.names[column])) for column in shown]
        return listed(names, len(columns)) if columns else ""

    high, low = side(1), side(-1)
    if high and low:
        return message(
            "{component} rises with {high}, and falls with {low}.",
            component=name,
            high=high,
            low=low,
        )
    if high:
        return message("{component} rises with {high}.", component=name, high=high)
    return message("{component} falls with {low}.", component=name, low=low)


@dataclass(frozen=True)
class Agreement:
    count: int
    rule: str
    """One of those that give it, for the methods paragraph to credit."""
    votes: int
    voters: int


def agreement(rules: Rules) -> Agreement | None:
    """The count that more rules give than any other, if at least two do."""
    counts = {rule.id: rule.count for rule in rules.all if rule.count is not None}
    votes = np.bincount(np.array(list(counts.values()), np.intp), minlength=1)
    count = int(votes.argmax())
    if count == 0 or votes[count] < 2 or np.count_nonzero(votes == votes[count]) > 1:
        return None
    agreed = [id for id in counts if counts[id] == count]
    return Agreement(count, PARALLEL if PARALLEL in agreed else agreed[0], len(agreed), len(counts))
