"""How a table writes its cells, so that more rows can be read in the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Conventions:
    """What the reading settled. Columns go by name."""

    decimal: str = "."
    marks_seen: str = ""
    """Which of "." and "," its numbers hold. The one that is not `decimal` parts the thousands."""
    column_decimals: Mapping[str, str] = field(default_factory=dict)
    """For the columns that settled their own."""
    units: Mapping[str, str] = field(default_factory=dict)
    scorings: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """The score of each worded answer; none if the answers carry their own numbers."""
    totals: tuple[str, ...] = ()
    """The names of the rows that were skipped as summaries."""
