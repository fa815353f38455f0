"""The usual steps of some fields. A preset only fills the list, which can then be edited."""

from dataclasses import dataclass, replace

from pcagui.core.scaling import Scale
from pcagui.data.dataset import Dataset
from pcagui.study.recipe import Log, Normalise, Recipe
from pcagui.text.message import Message, message


@dataclass(frozen=True)
class Preset:
    title: Message
    steps: tuple[str, ...]
    scale: Scale = Scale.NONE
    steps_with_zeros: tuple[str, ...] = ()
    """Instead, if the usual ones could not take a table's zeros."""

    def steps_for(self, dataset: Dataset) -> tuple[str, ...]:
        if self.steps_with_zeros and not dataset.values().all():
            return self.steps_with_zeros
        return self.steps

    def applied_to(self, recipe: Recipe, dataset: Dataset) -> Recipe:
        return replace(
            recipe,
            steps=self.steps_for(dataset),
            steps_off=frozenset(),
            scale=self.scale,
            log=Log.NONE,
            normalise=Normalise.NONE,
        )


PRESETS = {
    "counts": Preset(message("Sequencing counts"), ("size-factors", "log2:1", "top:500")),
    "spectra": Preset(message("Spectra"), ("snv", "savgol:11,2,1")),
    "peaks": Preset(
        message("Metabolite peaks"),
        ("present:0.8", "fill:half-min", "pqn", "log10"),
        Scale.PARETO,
        steps_with_zeros=("present:0.8", "fill:half-min", "pqn", "log10:1"),
    ),
    "compositions": Preset(message("Compositions"), ("clr",), steps_with_zeros=("sum", "sqrt")),
    "questionnaire": Preset(message("Questionnaire"), ("present:0.5", "fill:mean"), Scale.UNIT),
}
