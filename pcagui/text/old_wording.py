"""Pieces of the sentences that notes, errors and charts are made of."""

from collections.abc import Iterable, Sequence

from pcagui.text.wording import shortened


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def listed(items: Iterable[str], total: int | None = None) -> str:
    """ "a, b and c", or "a, b and 7 more" when `total` counts more than are given."""
    shown = list(items)
    if total is not None and total > len(shown):
        shown.append(f"{total - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Sequence[str], most: int = 6) -> str:
    return listed(map(quoted, names[:most]), len(names))


def numbered(noun: str, numbers: Sequence[int], most: int = 5) -> str:
    """ "line 3", "lines 3 to 9" or "lines 3, 8 and 12"."""
    if len(numbers) == 1:
        return f"{noun} {numbers[0]}"
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{noun}s {numbers[0]} to {numbers[-1]}"
    return f"{noun}s {listed(map(str, numbers[:most]), len(numbers))}"


def percent(share: float) -> str:
    """One decimal, or more where that would show a part as nothing or as everything."""
    if 0 < share < 0.0005:
        return f"{100 * share:.1g}%"
    if 0.9995 <= share < 1 - 1e-12:
        return f"{100 * share:.2f}%" if share < 0.99995 else "over 99.99%"
    return f"{100 * share:.1f}%"
