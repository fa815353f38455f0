"""What is fitted. Changing a Recipe runs the solver again."""

from dataclasses import dataclass
from enum import StrEnum

from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.data.row_set import Rows
from pcagui.data.settings import Section, Words, setting
from pcagui.text.message import message


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"
    ITERATIVE = "iterative"


SCALINGS = {
    Scale.NONE: message("Each variable was centred, but not scaled."),
    Scale.UNIT: message("Each variable was centred and scaled to unit variance."),
    Scale.PARETO: message(
        "Each variable was centred and divided by the square root of its standard deviation "
        "(Pareto)."
    ),
    Scale.RANGE: message("Each variable was centred and divided by its range."),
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
            section=Section.MORE,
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
            section=Section.MORE,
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
        ),
    )
    seed: int = setting(
        0,
        Words(
            message("Seed"),
            message("For all that is random"),
            bounds=(0, 2**32 - 1),
            option="seed",
            metavar="N",
        ),
    )
    excluded: Rows = setting(Rows(), Words(message("Exclude or restore rows")))
    """Scored by the model, but no part of it."""

    @property
    def transform(self) -> str:
        """What was done to the values before scaling, in a few words; empty if nothing."""
        steps = [
            "row shares" if self.normalise is Normalise.SUM else "",
            {Log.NONE: "", Log.LOG10: "log10", Log.ONE_PLUS: "log10(1 + x)"}[self.log],
            "SNV" if self.normalise is Normalise.SNV else "",
        ]
        return ", ".join(filter(None, steps))
