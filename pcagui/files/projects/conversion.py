"""Between the program's own classes and a format's, field by field."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pcagui.data.origin import Origin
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
    options.join = [str(Path(each).absolute()) for each in options.join]
    return schema.Source(
        file=str(origin.path.absolute()) if origin.path else None,
        pasted=None if origin.path else str(origin.source),
        options=options,
        new_rows=str(origin.new_rows.absolute()) if origin.new_rows else None,
    )


def origin_of(source: schema.Source | None) -> Origin | None:
    if source is None:
        return None
    return Origin(
        Path(source.file) if source.file else source.pasted or "",
        converted(source.options, ReadOptions),
        Path(source.new_rows) if source.new_rows else None,
    )
