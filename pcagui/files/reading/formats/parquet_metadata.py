"""Which columns of a Parquet file are categories. polars tells only of those that hold text."""

import base64
import json
import struct
from collections.abc import Mapping
from contextlib import suppress

# The places of the members that are needed, in Arrow's Message.fbs and Schema.fbs.
MESSAGE_HEADER, SCHEMA_FIELDS, FIELD_NAME, FIELD_DICTIONARY = 2, 1, 0, 4
CONTINUATION = b"\xff\xff\xff\xff"


def categorical_names(metadata: Mapping[str, str]) -> set[str]:
    """Either record may be absent or damaged, and the table can be read without them."""
    names: set[str] = set()
    with suppress(KeyError, ValueError, TypeError):
        names |= _pandas_categories(metadata["pandas"])
    with suppress(KeyError, ValueError, struct.error):
        names |= _arrow_dictionaries(base64.b64decode(metadata["ARROW:schema"]))
    return names


def _pandas_categories(record: str) -> set[str]:
    columns = json.loads(record)["columns"]
    return {str(each["field_name"]) for each in columns if each["pandas_type"] == "categorical"}


def _arrow_dictionaries(message: bytes) -> set[str]:
    """Parquet's own dictionaries only save space. Arrow's schema has those that were meant."""
    buffer = _FlatBuffer(message.removeprefix(CONTINUATION)[4:])  # Its length comes first.
    schema = buffer.member(buffer.follow(0), MESSAGE_HEADER)
    fields = buffer.tables(buffer.member(schema, SCHEMA_FIELDS))
    return {
        buffer.text(buffer.member(field, FIELD_NAME))
        for field in fields
        if buffer.offset(field, FIELD_DICTIONARY)
    }


class _FlatBuffer:
    """Just enough of the format to walk a schema. Tables, vectors and texts go by position."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def offset(self, table: int, place: int) -> int:
        """How far into a table its member lies, or 0 if it is absent."""
        offsets = table - self._number("<i", table)
        entry = 4 + 2 * place
        return self._number("<H", offsets + entry) if entry < self._number("<H", offsets) else 0

    def member(self, table: int, place: int) -> int:
        if not (offset := self.offset(table, place)):
            raise KeyError(place)
        return self.follow(table + offset)

    def follow(self, pointer: int) -> int:
        return pointer + self._number("<I", pointer)

    def tables(self, vector: int) -> list[int]:
        return [self.follow(vector + 4 + 4 * i) for i in range(self._number("<I", vector))]

    def text(self, start: int) -> str:
        return self._data[start + 4 : start + 4 + self._number("<I", start)].decode()

    def _number(self, form: str, position: int) -> int:
        return int(struct.unpack_from(form, self._data, position)[0])
