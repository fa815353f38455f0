"""Rows in the order of time, a row's parts in T² and Q, and verdicts that hang on the count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.results.diagnostics import (
    NO_Q,
    Diagnostics,
    diagnose,
    diagnose_study,
    distance_contributions,
)
from pcagui.results.result_table import ResultTable, Sorting, Variables, rows_table, small_table
from pcagui.results.table_kind import OnDemand, TableKind
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, quoted

TIME = re.compile(
    r"(\d{1,4})[-/.年](\d{1,2})[-/.月](\d{1,4})日?"
    r"(?:[T ]+(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)?Z?)?",
    re.IGNORECASE,
)
MONTHS, HOURS = 12, 12


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Whether each row is past a limit: 1 or 0, or NaN if there can be no such count."""

    with_fewer: Floats
    as_kept: Floats
    with_more: Floats
    diagnostics: Diagnostics
    """With the kept count."""

    @property
    def changing(self) -> Indices:
        differences = np.abs([self.with_fewer - self.as_kept, self.with_more - self.as_kept])
        return np.flatnonzero(np.any(differences == 1, axis=0))


def verdicts(study: Study, progress: Progress) -> Verdicts:
    fit, count = study.fit, study.analysis.count

    def past_a_limit(kept: int) -> Floats:
        if not 0 < kept <= len(fit.model):
            return np.full(len(fit.rows), np.nan)
        found = diagnose(fit, kept, study.view.confidence, study.source, progress=progress)
        return found.flagged.astype(np.float64)

    fewer, kept, more = map(past_a_limit, (count - 1, count, count + 1))
    return Verdicts(fewer, kept, more, diagnose_study(study, progress))


def verdict_sentence(study: Study, found: Verdicts, position: int) -> Message:
    row = study.dataset.row_title(int(study.fit.rows[position]))
    kept, limit = found.as_kept[position], _limit_passed(found.diagnostics, position)
    fewer, more = (each[position] == 1 - kept for each in (found.with_fewer, found.with_more))
    if not (fewer or more):
        if kept:
            return message(
                "{row} is past {limit}, and past a limit with one component more or fewer too.",
                row=row,
                limit=limit,
            )
        return message("{row} is within the limits, with one component more or fewer too.", row=row)
    if fewer and more:
        change = message("one component more or fewer")
    else:
        change = message("one component more") if more else message("one component fewer")
    if kept:
        return message(
            "{row} is past {limit}, but would be within the limits with {change}.",
            row=row,
            limit=limit,
            change=change,
        )
    return message(
        "{row} is within the limits, but would not be with {change}.", row=row, change=change
    )


def _limit_passed(found: Diagnostics, position: int) -> Message:
    is_past_t2 = found.t2[position] > found.t2_limit[position]
    if is_past_t2 and found.q[position] > found.q_limit[position]:
        return message("both limits")
    return message("the limit of {measure}", measure="T²" if is_past_t2 else "Q")


def changing_sentence(found: Verdicts) -> Message:
    if (count := len(found.changing)) == 0:
        return message("No verdict changes with one component more or fewer.")
    return plural(
        "The verdict on {count:,} row changes with one component more or fewer.",
        "The verdict on {count:,} rows changes with one component more or fewer.",
        count,
    )


def chosen_position(study: Study, progress: Progress) -> int:
    """The row that was clicked, or else the first that is named, or else the oddest."""
    named = study.fit.positions(study.view.named_rows)
    position = study.fit.position(study.view.row)
    if position is None and len(named):
        return int(named[0])
    return diagnose_study(study, progress).oddest if position is None else position


@cache_last
def row_order(fit: Fit, label: str | None) -> Indices:
    """The positions of the rows, by a label of numbers or times. Those that have none come last."""
    if label is None:
        return np.arange(len(fit.rows))
    index = fit.dataset.index(label)
    column = fit.dataset.columns[index]
    if column.is_all_numbers:
        return np.argsort(fit.dataset.column_numbers(index)[fit.rows], kind="stable")
    text = fit.dataset.categories(index)
    codes = text.codes[fit.rows]
    readings = [times[codes] for times in _readings(text.levels, label)]
    orders = [np.argsort(times, kind="stable") for times in readings]
    as_filed = [order for order in orders if np.all(np.diff(order) > 0)]
    if not (as_filed or np.array_equal(orders[0], orders[-1])):
        raise InputError(
            message(
                "The dates in {column} could have the day or the month first. Write them as "
                "year-month-day.",
                column=quoted(label),
            )
        )
    return (as_filed or orders)[0]


def _readings(texts: Sequence[str], label: str) -> list[Floats]:
    """A number for each time that sorts as it does; two, if day and month may be swapped."""
    parts = np.full((len(texts), 4), np.nan)
    for place, text in enumerate(texts):
        if match := TIME.fullmatch(text.strip()):
            hour, minute, second = (float(each or 0) for each in match.group(4, 5, 6))
            if half := match[7]:
                hour = hour % HOURS + HOURS * (half.upper() == "PM")
            parts[place] = *map(int, match.group(1, 2, 3)), 3600 * hour + 60 * minute + second
        elif text:
            raise InputError(
                message(
                    "{column} gives no order, since {text} is neither a number nor a date.",
                    column=quoted(label),
                    text=quoted(text),
                )
            )
    first, second, third, seconds = parts.T
    is_year_first = np.any(first > 31)
    dates = (
        [(first, second, third)]
        if is_year_first
        else [(third, second, first), (third, first, second)]
    )
    possible = [date for date in dates if not np.any(date[1] > MONTHS)] or dates[:1]
    return [((year * 13 + month) * 32 + day) * 86_400 + seconds for year, month, day in possible]


def contributions(study: Study, progress: Progress) -> ResultTable:
    fit, count, position = study.fit, study.analysis.count, chosen_position(study, progress)
    parts = np.column_stack(distance_contributions(fit, count, position))
    has_q = count < fit.model.most_components
    values = np.column_stack([parts, 100 * parts**2 / np.maximum(np.sum(parts**2, axis=0), 1e-300)])
    values[:, [1, 3]] *= 1 if has_q else np.nan
    table = small_table("variable", fit.names, ["T2", "Q", "T2 percent", "Q percent"], values)
    remark = message(
        "Each variable's signed part in the T² and Q of {row}. A large one shows where the row "
        "differs, but not why.",
        row=study.dataset.row_title(int(fit.rows[position])),
    )
    return replace(
        table,
        remark=paragraph(remark, None if has_q else NO_Q),
        variables=Variables.IN_ROWS,
        usual_order=Sorting("Q percent" if has_q else "T2 percent", True),
    )


def alarms(study: Study, progress: Progress) -> ResultTable:
    """The rows that are past a limit with the kept count, or with one more or fewer."""
    found, past = diagnose_study(study, progress), verdicts(study, progress)
    flags = np.column_stack([past.with_fewer, past.as_kept, past.with_more])
    order = row_order(study.fit, study.view.row_order)
    chosen = order[np.any(flags[order] == 1, axis=1)]
    values = np.column_stack([found.t2, found.q, found.t2_limit, found.q_limit, flags])[chosen]
    names = ["past with one fewer", "past a limit", "past with one more"]
    headings = ["T2", "Q", "T2 limit", "Q limit", *names]
    table = rows_table(study.fit, headings, values.__getitem__, positions=chosen)
    meaning = message(
        "These rows are past a limit, or would be with one component more or fewer. They are "
        "unusual, which need not mean that they are faulty."
    )
    return replace(table, remark=paragraph(meaning, changing_sentence(past)), counts=names)


def _about_alarms(study: Study) -> Message:
    return message(
        "Observations were monitored by Hotelling’s T² and the squared residual Q, against "
        "{percent:g}% limits.",
        percent=100 * study.view.confidence,
    )


ROWS = message("Rows")
TABLES = {
    "alarms": TableKind(
        alarms,
        message("Rows: past or near a limit"),
        (ROWS, message("Past or near a limit")),
        streams=False,
        on_demand=OnDemand(_about_alarms, ("control",)),
    ),
    "contributions": TableKind(
        contributions,
        message("Parts of one row's T² and Q"),
        (ROWS, message("Parts of one row's T² and Q")),
        streams=False,
        on_demand=OnDemand(charts=("t2-contributions", "q-contributions")),
    ),
}
