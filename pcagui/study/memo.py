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
    """Keep the latest result for each first argument, to which the result must not refer.

    Keyword arguments, such as `progress`, are taken not to affect the result.
    """
    latest: WeakKeyDictionary[Owner, tuple[Hashable, Result]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        entry = latest.get(owner)
        if entry is None or entry[0] != args:
            entry = latest[owner] = args, function(owner, *args, **kwargs)
        return entry[1]

    return remembered
