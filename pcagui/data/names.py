"""Tell apart columns that have the same name."""

from collections.abc import Iterable


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number after each repeat: "mass", "mass (2)"."""
    names, used = list(names), set(taken)
    reserved = used | set(names)
    next_number: dict[str, int] = {}
    for place, name in enumerate(names):
        if name in used:
            number = next_number.get(name, 2)
            while f"{name} ({number})" in reserved:
                number += 1
            names[place], next_number[name] = f"{name} ({number})", number + 1
        used.add(names[place])
    return names
