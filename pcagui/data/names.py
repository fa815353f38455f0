"""Tell names apart, and put them in order."""

import re
from collections.abc import Iterable


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number after each repeat: "mass", "mass (2)"."""
    names = list(names)
    used = set(taken)
    reserved = used.union(names)
    if len(reserved) == len(used) + len(names):
        return names
    next_number: dict[str, int] = {}
    for place, name in enumerate(names):
        if name in used:
            number = next_number.get(name, 2)
            while f"{name} ({number})" in reserved:
                number += 1
            names[place] = f"{name} ({number})"
            next_number[name] = number + 1
        used.add(names[place])
    return names


def as_label(file_name: str) -> str:
    """A file's name may hold bytes that are no characters, and that no export could write."""
    return file_name.encode(errors="backslashreplace").decode()


def natural_order(text: str) -> tuple[bool, str]:
    """A key to sort by: 2 before 10, and the empty text last."""
    return not text, re.sub("[0-9]+", lambda digits: digits[0].zfill(20), text.casefold())
