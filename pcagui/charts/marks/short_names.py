"""Shorten names for the screen, so that different names still look different."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from os.path import commonprefix

KEPT_AT_THE_START = (4, 1, 0)
"""Characters, at each attempt."""


def distinctly_cut(names: Sequence[str], cut: Callable[[str], str]) -> list[str]:
    """Names that `cut` would make alike lose their common middle. Failing that, they stay whole."""
    shown = {name: cut(name) for name in names}
    for kept in KEPT_AT_THE_START:
        for twins in _alike(shown):
            start = len(commonprefix(twins))  # noqa: RUF071  (these are no paths)
            for name in twins:
                is_cut = start > kept + 1
                shown[name] = cut(f"{name[:kept]}…{name[start:]}") if is_cut else cut(name)
    while still_alike := _alike(shown):
        shown |= {name: name for twins in still_alike for name in twins}
    return [shown[name] for name in names]


def _alike(shown: dict[str, str]) -> list[list[str]]:
    by_text = defaultdict(list)
    for name, text in shown.items():
        by_text[text].append(name)
    return [names for names in by_text.values() if len(names) > 1]
