"""What is declared of each chart."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from pcagui.charts.marks.chart import Chart
from pcagui.core.basics import Progress
from pcagui.study.study import Study
from pcagui.text.message import Message


class ReportSection(Enum):
    VARIANCE = auto()
    SCORES = auto()
    VARIABLES = auto()
    OUTLIERS = auto()


@dataclass(frozen=True)
class ChartKind:
    make: Callable[[Study, Progress], Chart]
    title: Message
    """What it is called before it is made. The chart's own title may say more."""
    slow: bool = False
    """Whether the window must make it in a worker."""
    report: ReportSection | None = None
    """Where the report has it, if it does."""
    needs_plane: bool = False
    """Whether it needs two components. With only one, the report leaves it out."""
    components: int = 0
    """How many of the components that it shows are for the user to choose."""
    has_rows: bool = False
    """Whether it draws the rows, and so takes their colours."""
