"""Keep a result for as long as all that was read to make it stays the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from pcagui.study.reads import Reads, real

Subject = TypeVar("Subject")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = Callable[Concatenate[Subject, Arguments], Result]


@dataclass(frozen=True, eq=False)
class Entry(Generic[Result]):
    arguments: object
    reads: Reads
    result: Result


class Cache(Generic[Result]):
    """The latest results of one function of a subject, such as a Study or a Fit."""

    def __init__(self, size: int = 1) -> None:
        self._size = size
        self._entries: list[Entry[Result]] = []

    @property
    def is_empty(self) -> bool:
        return not self._entries

    def get(
        self, subject: Subject, compute: Callable[[Subject], Result], arguments: object = None
    ) -> Result:
        """`arguments` is whatever else the result depends on. An exception is not kept."""
        entry = self.find(subject, arguments)
        if entry is None:
            reads = Reads()
            entry = Entry(arguments, reads, compute(reads.stand_in(subject)))
        others = (other for other in self._entries if other is not entry)
        self._entries = [entry, *others][: self._size]
        return entry.result

    def find(self, subject: object, arguments: object) -> Entry[Result] | None:
        for entry in self._entries:
            if entry.arguments == arguments and entry.reads.hold_for(subject):
                return entry
        return None

    def clear(self) -> None:
        self._entries = []


def cache_latest(
    count: int,
) -> Callable[[Function[Subject, Arguments, Result]], Function[Subject, Arguments, Result]]:
    """Keep the latest results while their first argument lives. They must not refer to it.

    Another first argument gets them too, if it has the same in all that was read. Keyword
    arguments, such as `progress`, are taken not to affect the result.
    """

    def decorate(
        function: Function[Subject, Arguments, Result],
    ) -> Function[Subject, Arguments, Result]:
        caches: WeakKeyDictionary[Subject, Cache[Result]] = WeakKeyDictionary()

        def find_anywhere(subject: Subject, arguments: object) -> Entry[Result] | None:
            for reference in caches.keyrefs():  # A copy, since another thread may add to them.
                other = reference()
                if other is not None and (entry := caches[other].find(subject, arguments)):
                    return entry
            return None

        @wraps(function)
        def cached(
            subject: Subject, /, *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> Result:
            def compute(stand_in: Subject) -> Result:
                entry = find_anywhere(stand_in, args)
                return entry.result if entry else function(stand_in, *args, **kwargs)

            return caches.setdefault(real(subject), Cache(count)).get(subject, compute, args)

        return cached

    return decorate


def cache_last(
    function: Function[Subject, Arguments, Result],
) -> Function[Subject, Arguments, Result]:
    return cache_latest(1)(function)
