"""Remember what was derived from a value, for as long as that value lives."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def remember_last(
    function: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Keep the latest result for each first argument. The result must not refer back to it."""
    latest: WeakKeyDictionary[Owner, tuple[Hashable, Result]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (args, tuple(kwargs.items()))
        entry = latest.get(owner)
        if entry is None or entry[0] != key:
            entry = latest[owner] = key, function(owner, *args, **kwargs)
        return entry[1]

    return remembered
