"""What a table's rows look like, and how well a record matches that."""

import re
from dataclasses import dataclass

from pcagui.files.reading.numbers import Kind, Notation
from pcagui.files.reading.records import Record

COMMENT = re.compile(r"#+|%+|//")
CENSORED = re.compile(r"[<>≤≥]|(bdl|lod|loq|trace)$", re.IGNORECASE)
RULE = re.compile(r"[-=_:+ ]+")
COLUMNS_JUDGED = 200


@dataclass(frozen=True)
class Shape:
    width: int
    numeric: list[int]
    notation: Notation

    def tally(self, record: Record) -> tuple[int, int]:
        """How many numbers, and how many words, the record has in the numeric columns."""
        cells = self.judged(record)
        kinds = [Kind.NUMBER if CENSORED.match(c) else self.notation.kind(c) for c in cells]
        numbers = kinds.count(Kind.NUMBER)
        words = [cell for cell, kind in zip(cells, kinds, strict=True) if kind is Kind.TEXT]
        # Beside numbers, one word again and again is a way to write a gap.
        return numbers, 1 if numbers and len(set(words)) == 1 else len(words)

    def labels(self, record: Record) -> list[str]:
        """The record's cells in the columns of text."""
        numeric = set(self.numeric)
        return [cell for index, cell in enumerate(record.cells) if index not in numeric]

    def fills_half(self, record: Record) -> bool:
        return 2 * sum(map(bool, self.judged(record))) >= min(len(self.numeric), COLUMNS_JUDGED)

    def fits(self, record: Record) -> bool:
        return record.filled <= self.width and len(record.cells) > max(self.numeric, default=0)

    def is_comment(self, record: Record) -> bool:
        """A row name may begin with # too, so a row that is otherwise sound is no comment."""
        first = record.cells[0]
        if RULE.fullmatch("".join(record.cells)):
            return "---" in record.text or any(self.labels(record))
        if not COMMENT.match(first) or self.notation.kind(first) is Kind.MISSING:
            return False
        return 0 in self.numeric[:1] or not self.fits(record) or not self.tally(record)[0]

    def judged(self, record: Record) -> list[str]:
        return [record.cells[i] for i in self.numeric[:COLUMNS_JUDGED] if i < len(record.cells)]
