"""Every step, by the name under which it is typed and stored."""

from dataclasses import fields
from typing import Any, get_type_hints

from pcagui.data.settings import settings_of
from pcagui.steps.batch import Batch
from pcagui.steps.clr import Clr
from pcagui.steps.column_filters import MinMean, Present, Top
from pcagui.steps.crop import Crop
from pcagui.steps.detrend import Detrend
from pcagui.steps.drop import Drop
from pcagui.steps.fill import Fill
from pcagui.steps.logarithm import Ln, Log2, Log10
from pcagui.steps.msc import Msc
from pcagui.steps.pqn import Pqn
from pcagui.steps.reverse import Reverse
from pcagui.steps.row_sum import RowSum
from pcagui.steps.savgol import Savgol
from pcagui.steps.size_factors import SizeFactors
from pcagui.steps.snv import Snv
from pcagui.steps.square_root import SquareRoot
from pcagui.steps.step import Step
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import listed, paragraph, quoted

SPECTRAL_STEPS: list[type[Step]] = [Snv, Msc, Savgol, Detrend, Crop]
FAMILIES: list[tuple[Message, list[type[Step]]]] = [
    (message("Transform the cells"), [Log2, Log10, Ln, SquareRoot, Reverse]),
    (message("Normalise the rows"), [RowSum, SizeFactors, Pqn, Clr]),
    (message("Spectra"), SPECTRAL_STEPS),
    (message("Keep some columns"), [Top, Present, MinMean]),
    (message("Gaps and batches"), [Fill, Batch]),
]
STEPS = {kind.name: kind for _, kinds in FAMILIES for kind in kinds}


def parse_step(text: str) -> Step:
    """As the user gives it: "sum:1000000"."""
    name = text.partition(":")[0]
    if name not in STEPS:
        raise InputError(
            message(
                "There is no step {name}. The steps are {known}.",
                name=quoted(name),
                known=listed(STEPS),
            )
        )
    return _made(STEPS[name], text, list(settings_of(STEPS[name])))


def stored_step(text: str) -> Step:
    """As a project has it, which also knows the steps and arguments that settings stand for."""
    kind = {Drop.name: Drop, Fill.name: Fill}.get(text.partition(":")[0])
    return _made(kind, text, [each.name for each in fields(kind)]) if kind else parse_step(text)


def _made(kind: type[Step], text: str, parameters: list[str]) -> Step:
    given, types = text.partition(":")[2], get_type_hints(kind)
    # The last argument may be a column's name, with commas of its own.
    arguments = given.split(",", max(0, len(parameters) - 1)) if given else []
    wrong = message("{text} gives that step the wrong arguments.", text=quoted(text))
    try:
        if kind.needed_arguments <= len(arguments) <= len(parameters):
            values = (
                _argument(argument, types[name])
                for argument, name in zip(arguments, parameters, strict=False)
            )
            return kind(*values)
    except InputError as error:
        raise InputError(paragraph(wrong, error.message)) from None
    except ValueError:
        pass
    raise InputError(paragraph(wrong, message("Its form is {form}.", form=_form(kind))))


def _argument(text: str, kind: Any) -> object:
    return float(text) if kind == float | None else kind(text)


def _form(kind: type[Step]) -> str:
    """Such as "crop:START,END" or "sum[:TOTAL]"."""
    words = [
        "|".join(setting.words.choices) or name.upper()
        for name, setting in settings_of(kind).items()
    ]
    arguments = f":{','.join(words)}" if words else ""
    return kind.name + (f"[{arguments}]" if arguments and not kind.needed_arguments else arguments)
