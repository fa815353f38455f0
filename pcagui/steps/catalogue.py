"""Every step, by the name under which it is typed and stored."""

from dataclasses import fields
from typing import get_type_hints

from pcagui.steps.drop import Drop
from pcagui.steps.fill import Fill
from pcagui.steps.logarithm import Log10
from pcagui.steps.row_sum import RowSum
from pcagui.steps.snv import Snv
from pcagui.steps.step import Step
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import listed, quoted

STEPS: dict[str, type[Step]] = {kind.name: kind for kind in (Drop, Fill, Log10, RowSum, Snv)}


def parse_step(text: str) -> Step:
    """From `str(step)`, as in "sum:1000000"."""
    import msgspec  # Most fits have no step to parse, and are spared it.

    name, _, given = text.partition(":")
    if name not in STEPS:
        raise InputError(
            message(
                "There is no step {name}. The steps are {known}.",
                name=quoted(name),
                known=listed(STEPS),
            )
        )
    kind, arguments = STEPS[name], given.split(",") if given else []
    types = [get_type_hints(kind)[field.name] for field in fields(kind)]
    try:
        if len(arguments) > len(types):
            raise TypeError
        pairs = zip(arguments, types, strict=False)
        return kind(*(msgspec.convert(value, wanted, strict=False) for value, wanted in pairs))
    except (TypeError, msgspec.ValidationError):
        problem = message("{text} gives that step the wrong arguments.", text=quoted(text))
        raise InputError(problem) from None
