"""What is declared of each table."""

from collections.abc import Callable
from dataclasses import dataclass

from pcagui.core.basics import Progress
from pcagui.results.result_table import ResultTable
from pcagui.study.study import Study
from pcagui.text.message import Message


@dataclass(frozen=True)
class OnDemand:
    """Of a result that most analyses do without. Once used, it is in the report and the workbook.

    It is used when it has been asked for, by `Workspace.ask_for` or `--table`.
    """

    methods: Callable[[Study], Message | None] = lambda study: None
    """For the methods paragraph. It must be quick, and so cannot quote the result."""
    charts: tuple[str, ...] = ()
    """The ids of those that go before it in the report."""
    is_implied: Callable[[Study], bool] = lambda study: False
    """Whether a setting, such as a rotation, makes it used as well."""


@dataclass(frozen=True)
class TableKind:
    make: Callable[[Study, Progress], ResultTable]
    title: Message
    submenu: tuple[Message, Message] | None = None
    """In the Export menu: the submenu that it is in, and its entry there."""
    by_row: bool = False
    """Whether new rows can have it too, one batch at a time."""
    streams: bool = True
    """Whether `fit` can make it without holding all the rows."""
    window_only: bool = False
    slow: bool = False
    """Whether it fits the model many times, and so has no place in the workbook."""
    on_demand: OnDemand | None = None
