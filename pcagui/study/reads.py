"""Record what a function reads of a Study or a Fit, so that nobody need list what it depends on.

The function is given a stand-in. That acts as the real value does, and notes each stored value
that is read from it: `view.colour`, `analysis.count`, `fit`.
"""

from collections.abc import Callable
from functools import cache, cached_property, reduce
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, cast

Subject = TypeVar("Subject")

PARTS = {"plan", "cut", "view", "style", "analysis"}
"""Their members are noted one by one. Any other attribute is noted as a whole."""
TRACED = {"signs", "kept"}
"""Each Analysis has its own, which cannot be compared. What they are made from is noted."""
QUESTIONS = {"keeps"}
"""Methods whose answer is noted, since it changes less often than what they read."""


class Read(NamedTuple):
    path: tuple[str, ...]
    arguments: tuple[object, ...] | None = None
    """If the path leads to one of the QUESTIONS."""

    def repeat_on(self, subject: object) -> object:
        found: Any = reduce(getattr, self.path, subject)
        return found if self.arguments is None else found(*self.arguments)


class Reads:
    """It goes on recording for as long as a stand-in is in use, in whichever thread."""

    def __init__(self) -> None:
        self._found: dict[Read, object] = {}

    def stand_in(self, subject: Subject, path: tuple[str, ...] = ()) -> Subject:
        stand_in: object = object.__new__(_stand_in_class(cast(Any, subject.__class__)))
        object.__setattr__(stand_in, "_stands_for", (subject, path, self))
        object.__setattr__(stand_in, "_answers", {})
        return cast(Subject, stand_in)

    def note(self, read: Read, found: object) -> object:
        self._found[read] = found
        return found

    def hold_for(self, subject: object) -> bool:
        """Whether each read gives the same again. On a stand-in, they become its reads too."""
        so_far = self._found.copy()
        return all(_same(read.repeat_on(subject), found) for read, found in so_far.items())


def real(subject: Subject) -> Subject:
    while isinstance(subject, _StandIn):
        subject = object.__getattribute__(subject, "_stands_for")[0]
    return subject


class _StandIn:
    def __getattribute__(self, name: str) -> object:
        answers = object.__getattribute__(self, "_answers")
        if name in answers:  # The subject never changes, and the read is noted already.
            return answers[name]
        subject, above, reads = object.__getattribute__(self, "_stands_for")
        path = (*above, name)
        member = getattr(subject.__class__, name, None)
        if name in PARTS:
            return answers.setdefault(name, reads.stand_in(getattr(subject, name), path))
        if name in QUESTIONS:
            ask: Callable[..., object] = getattr(subject, name)
            return lambda *arguments: reads.note(Read(path, arguments), ask(*arguments))
        if name in TRACED and isinstance(member, cached_property):
            return member.func(self)
        if isinstance(member, FunctionType | property):
            return object.__getattribute__(self, name)  # It runs on the stand-in.
        return answers.setdefault(name, reads.note(Read(path), getattr(subject, name)))


@cache
def _stand_in_class(kind: type) -> type:
    """A subclass, so that `len`, `isinstance` and `replace` work on a stand-in."""
    return type(kind.__name__, (_StandIn, kind), {})


def _same(one: object, other: object) -> bool:
    if one is other:
        return True
    if type(one) is not type(other):  # A count of 1 is not a share of 1.0.
        return False
    try:
        return hash(one) == hash(other) and one == other
    except TypeError:  # Arrays are too large to compare, and have no hash.
        return False
