"""What is fitted. Changing a Recipe runs the solver again."""

from dataclasses import dataclass
from enum import StrEnum

from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.data.row_set import Rows
from pcagui.data.settings import Section, Words, setting
from pcagui.steps.catalogue import STEPS, parse_step
from pcagui.steps.drop import Drop
from pcagui.steps.fill import Fill, FillWith
from pcagui.steps.logarithm import LogOption
from pcagui.steps.pipeline import Pipeline
from pcagui.steps.row_sum import RowSum
from pcagui.steps.snv import Snv
from pcagui.steps.step import Step
from pcagui.steps.wanted_rows import Where
from pcagui.text.message import message
from pcagui.text.notes import InputError


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"
    ITERATIVE = "iterative"


class Method(StrEnum):
    PCA = "pca"
    ROBUST = "robust"
    KERNEL = "kernel"


class Log(StrEnum):
    NONE = "none"
    LOG10 = "log10"
    ONE_PLUS = "log10+1"


class Normalise(StrEnum):
    NONE = "none"
    SUM = "sum"
    SNV = "snv"


LOG_OFFSETS = {Log.LOG10: 0.0, Log.ONE_PLUS: 1.0}
MOST_STEPS = 100
COUNTS_PER = 1e6
"""What rows sum to under log10(1 + x), where shares of 1 would be swamped by the added 1."""
SCALINGS = {
    Scale.NONE: message(
        "Each variable was centred, but not scaled; variances use the divisor n − 1."
    ),
    Scale.UNIT: message(
        "Each variable was centred and scaled to unit variance; variances use the divisor n − 1."
    ),
    Scale.PARETO: message(
        "Each variable was centred and divided by the square root of its standard deviation "
        "(Pareto); variances use the divisor n − 1."
    ),
    Scale.RANGE: message(
        "Each variable was centred and divided by its range; variances use the divisor n − 1."
    ),
}
NONE = message("None")


@dataclass(frozen=True)
class Recipe:
    scale: Scale = setting(
        Scale.NONE,
        Words(
            message("Scale"),
            message(
                "Columns with large numbers dominate unless they are scaled. Choose unit variance "
                "when the columns have different units."
            ),
            choices={
                Scale.NONE: NONE,
                Scale.UNIT: message("Unit variance"),
                Scale.PARETO: message("Pareto"),
                Scale.RANGE: message("Range"),
            },
            section=Section.TOP,
            option="scale",
            keyword="scale",
            methods=SCALINGS.get,
        ),
    )
    missing: Missing = setting(
        Missing.MEAN,
        Words(
            message("Missing"),
            message("What to do with a cell that has no number"),
            choices={
                Missing.MEAN: message("Column mean"),
                Missing.DROP: message("Drop the row"),
                Missing.ITERATIVE: message("Low-rank model"),
            },
            section=Section.MORE,
            option="missing",
            undo=message("Missing cells"),
        ),
    )
    log: Log = setting(
        Log.NONE,
        Words(
            message("Log"),
            message("A logarithm suits values that span orders of magnitude"),
            choices={Log.NONE: NONE, Log.LOG10: "log10(x)", Log.ONE_PLUS: "log10(1 + x)"},
            option="log",
            undo=message("Logarithm"),
        ),
    )
    normalise: Normalise = setting(
        Normalise.NONE,
        Words(
            message("Normalise"),
            message("Remove each row's overall size: by its sum, or by its mean and spread (SNV)"),
            choices={
                Normalise.NONE: NONE,
                Normalise.SUM: message("Row sum"),
                Normalise.SNV: message("SNV"),
            },
            option="normalise",
        ),
    )
    solver: Solver = setting(
        Solver.AUTO,
        Words(
            message("Solver"),
            message("How the components are found. All agree; automatic is the fastest."),
            choices={
                Solver.AUTO: message("Automatic"),
                Solver.EIGH: message("Eigenvectors"),
                Solver.SVD: message("SVD"),
                Solver.RANDOMIZED: message("Randomized"),
                Solver.GRADIENT: message("Gradient ascent"),
            },
            section=Section.MORE,
            option="solver",
            keyword="solver",
        ),
    )
    seed: int = setting(
        0,
        Words(
            message("Seed"),
            message("For all that is random"),
            bounds=(0, 2**32 - 1),
            option="seed",
            keyword="random_state",
            metavar="N",
        ),
    )
    excluded: Rows = setting(Rows(), Words(message("Exclude or restore rows")))
    """Scored by the model, but no part of it."""

    where: Where = setting((), Words(message("Keep some rows")))
    steps: tuple[str, ...] = setting(
        (),
        Words(
            message("Steps"),
            message("Prepare the table, in the order given: {names}", names=", ".join(STEPS)),
            option="step",
            metavar="NAME[:ARGS]",
        ),
    )
    """As `parse_step` takes them. They follow those that `log` and `normalise` stand for."""
    steps_off: frozenset[int] = setting(frozenset(), Words(message("Switch a step")))
    """The places of those that are listed, but do not run."""
    method: Method = setting(
        Method.PCA,
        Words(
            message("Method"),
            message(
                "Robust PCA sets aside a minority of far rows. Kernel PCA follows curves, but has "
                "no loadings"
            ),
            choices={
                Method.PCA: message("Ordinary PCA"),
                Method.ROBUST: message("Robust"),
                Method.KERNEL: message("Kernel"),
            },
            section=Section.MORE,
            option="method",
        ),
    )
    gamma: float | None = setting(
        None,
        Words(
            message("Kernel γ"),
            message(
                "The larger it is, the nearer two rows must be to count as alike. It starts at one "
                "over the median squared distance"
            ),
            bounds=(1e-300, 1e300),
            option="gamma",
            metavar="G",
        ),
    )

    @property
    def has_steps(self) -> bool:
        """Besides the one that deals with gaps."""
        return bool(self.steps or self.option_steps)

    @property
    def running_steps(self) -> tuple[str, ...]:
        return tuple(text for place, text in enumerate(self.steps) if place not in self.steps_off)

    @property
    def option_steps(self) -> list[Step]:
        """Row sums come before the logarithm, as for counts, and SNV after it, as for spectra."""
        steps: list[Step] = []
        if self.normalise is Normalise.SUM:
            steps.append(RowSum(COUNTS_PER if self.log is Log.ONE_PLUS else 1.0))
        if self.log is not Log.NONE:
            steps.append(LogOption(LOG_OFFSETS[self.log]))
        if self.normalise is Normalise.SNV:
            steps.append(Snv())
        return steps

    @property
    def pipeline(self) -> Pipeline:
        if len(self.steps) > MOST_STEPS:
            raise InputError(message("There can be at most {most} steps.", most=MOST_STEPS))
        steps = [*self.option_steps, *map(parse_step, self.running_steps)]
        if self.missing is Missing.DROP:
            steps.insert(self._gaps_place, Drop())
        else:  # Under `log`, gaps are always filled on its scale.
            offset = LOG_OFFSETS.get(self.log) if self.normalise is Normalise.SUM else None
            steps.insert(self._gaps_place, Fill(FillWith(self.missing), offset))
        return Pipeline.of(steps, self.where)

    @property
    def _gaps_place(self) -> int:
        """Gaps are filled as late as can be, but no later than the end of the option steps."""
        if self.missing is Missing.DROP:
            return 0
        steps = self.option_steps or list(map(parse_step, self.running_steps))
        return next((i for i, step in enumerate(steps) if step.needs_whole_rows), len(steps))

    def span_of(self, place: int) -> tuple[int, int]:
        """Where a listed step starts and ends in the pipeline. One that is off has no length."""
        start = len(self.option_steps) + sum(each not in self.steps_off for each in range(place))
        if start >= self._gaps_place:
            start += 1
        return start, start if place in self.steps_off else start + 1
