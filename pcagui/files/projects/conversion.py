"""Between the program's own classes and a format's, field by field."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

import msgspec

from pcagui.data.origin import Origin, one_or_several
from pcagui.data.read_options import ReadOptions
from pcagui.files.projects import schema_2 as schema

Target = TypeVar("Target")


def converted(value: object, target: type[Target]) -> Target:
    return msgspec.convert(value, target, from_attributes=True, dec_hook=_array)


def _array(wanted: Any, value: object) -> object:
    return value


def source_of(origin: Origin | None) -> schema.Source | None:
    """With absolute paths, so that Reload works from any folder."""
    if origin is None:
        return None
    options = converted(origin.options, schema.ReadOptions)
    options.join = [_rooted(Path(each)) for each in options.join]
    files = [_rooted(path) for path in origin.paths]
    return schema.Source(
        file=files[0] if len(files) == 1 else files or None,
        pasted=None if files else str(origin.source),
        options=options,
        new_rows=_rooted(origin.new_rows) if origin.new_rows else None,
    )


def origin_of(source: schema.Source | None) -> Origin | None:
    if source is None:
        return None
    files = [source.file] if isinstance(source.file, str) else source.file or []
    options = converted(source.options, ReadOptions)
    return Origin(
        one_or_several(list(map(Path, files))) if source.file else source.pasted or "",
        replace(options, join=tuple(str(Path(each)) for each in options.join)),
        Path(source.new_rows) if source.new_rows else None,
    )


def _rooted(path: Path) -> str:
    """A path that another system saved stays as it was, so the project can go back there."""
    return (path if PureWindowsPath(str(path)).root else path.absolute()).as_posix()
