"""Lines for the end of the copied script."""

from collections.abc import Iterator

from pcagui.study.study import Study


def script_of_groups(study: Study) -> Iterator[str]:
    return iter(())
