"""Remember what was derived from a value, for as long as that value lives."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = Callable[Concatenate[Owner, Arguments], Result]


def cache_latest(
    count: int,
) -> Callable[[Function[Owner, Arguments, Result]], Function[Owner, Arguments, Result]]:
    """Keep the latest results for each first argument, to which they must not refer.

    Keyword arguments, such as `progress`, are taken not to affect the result.
    """

    def decorate(
        function: Function[Owner, Arguments, Result],
    ) -> Function[Owner, Arguments, Result]:
        known: WeakKeyDictionary[Owner, list[tuple[object, Result]]] = WeakKeyDictionary()

        @wraps(function)
        def remembered(
            owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs
        ) -> Result:
            entries = known.get(owner, [])
            entry = next((entry for entry in entries if entry[0] == args), None)
            entry = entry or (args, function(owner, *args, **kwargs))
            known[owner] = [entry, *(other for other in entries if other is not entry)][:count]
            return entry[1]

        return remembered

    return decorate


def cache_last(
    function: Function[Owner, Arguments, Result],
) -> Function[Owner, Arguments, Result]:
    return cache_latest(1)(function)
