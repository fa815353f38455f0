"""A table for the clipboard as a journal prints it: three rules, even decimals and a note."""

from html import escape
from math import isnan

from pcagui.core.basics import Indices, Progress
from pcagui.files.export.csv_export import TextGuard, key_series
from pcagui.results.factors.loadings import PRINTED_DECIMALS
from pcagui.results.result_table import ResultTable
from pcagui.text.message import message
from pcagui.text.notes import InputError

MOST_CELLS = 200_000
RULE = "1px solid black"


def printed_table(
    table: ResultTable, order: Indices, decimal: str, progress: Progress
) -> tuple[str, str]:
    """As tab-separated text, and as HTML for a word processor. The table has one key."""
    if table.rows * len(table.header) > MOST_CELLS:
        raise InputError(message("This table is too large to paste. Export it instead."))
    progress(message("Copying"), 0)

    def number(value: float) -> str:
        is_even = round(value, PRINTED_DECIMALS) == value
        text = "" if isnan(value) else f"{value:.{PRINTED_DECIMALS}f}" if is_even else f"{value:g}"
        return text.replace(".", decimal)

    names = key_series(table.keys[0][1], TextGuard()).gather(order).fill_null("").to_list()
    rows = [
        [" ".join(name.split()), *map(number, values)]
        for name, values in zip(names, table.values(order).tolist(), strict=True)
    ]
    lines = [_line("th", table.header, f"border-top:{RULE};border-bottom:{RULE};")]
    lines += [_line("td", cells) for cells in rows[:-1]]
    lines.append(_line("td", rows[-1], f"border-bottom:{RULE};"))
    html = (
        f'<meta charset="utf-8"><table style="border-collapse:collapse">{"".join(lines)}</table>'
        f"<p>{escape(str(table.remark or ''))}</p>"
    )
    return "".join("\t".join(cells) + "\n" for cells in [table.header, *rows]), html


def _line(tag: str, cells: list[str], style: str = "") -> str:
    parts = (
        f'<{tag} style="{style}padding:1px 8px;text-align:{"right" if place else "left"}">'
        f"{escape(cell)}</{tag}>"
        for place, cell in enumerate(cells)
    )
    return f"<tr>{''.join(parts)}</tr>"
