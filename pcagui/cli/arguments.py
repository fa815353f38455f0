"""The options of each command."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Collection
from functools import partial
from pathlib import Path

from pcagui.cli.figure_options import add_figure_options
from pcagui.cli.language import add_language
from pcagui.cli.setting_options import AddOption, add_settings, file_path, help_text
from pcagui.data.read_options import ROLE_OPTIONS, ReadOptions
from pcagui.data.settings import settings_of
from pcagui.files.examples import EXAMPLES
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.text.message import tr
from pcagui.version import __version__

TABLES_WITH_AN_OPTION = (
    *("data", "scores", "loadings", "scaled-loadings", "correlations", "varimax"),
    *("variable-contributions", "variable-cos2", "row-contributions", "row-cos2", "diagnostics"),
    *("reconstruction", "variance-table", "rules", "evaluation-table"),
)
"""As in `--scores F`. Any other table is written by `--table` alone."""
ABOUT_COLUMNS = {*ROLE_OPTIONS.values(), "join"}


def window_parser() -> ArgumentParser:
    from pcagui.lessons.catalogue import LESSONS  # The other commands are spared it.

    parser = ArgumentParser(
        "pcagui",
        description=tr("See and understand principal component analysis."),
        epilog=tr("With no window: see pcagui fit --help, and pcagui transform --help."),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pcagui {__version__}")
    source = parser.add_mutually_exclusive_group().add_argument
    meaning = tr("A project, or a table as one file, several or a folder")
    source("files", nargs="*", default=[], type=Path, metavar="FILE", help=meaning)
    source("--example", choices=EXAMPLES, help=tr("A bundled table to open"))
    parser.add_argument("--lesson", choices=LESSONS, metavar="NAME", help=", ".join(LESSONS))
    add_language(parser)
    return parser


def fit_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui fit",
        usage="%(prog)s FILE... [options]",
        description=tr("Analyse a table with no window. Notes go to standard error."),
        allow_abbrev=False,
    )
    meaning = tr("The table: one file, several or a folder")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=meaning)
    _add_reading(parser)
    columns = parser.add_argument_group(tr("columns (each may be repeated)"))
    add_settings(columns.add_argument, ReadOptions, ABOUT_COLUMNS)
    _add_model(parser)
    _add_output(parser)
    add_language(parser)
    return parser


def transform_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui transform",
        usage="%(prog)s PROJECT FILE... --scores F [options]",
        description=tr(
            "Project the rows of a file with a saved model. Notes go to standard error."
        ),
        allow_abbrev=False,
    )
    meaning = tr("From fit --save, or the window")
    parser.add_argument("saved", type=Path, metavar="PROJECT", help=meaning)
    meaning = tr("The new rows: one file, several or a folder")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=meaning)
    _add_reading(parser)
    add_settings(parser.add_argument, ReadOptions, {"join"})
    add = parser.add_argument_group(tr("output")).add_argument
    _add_tables(add, [name for name, kind in TABLES.items() if kind.by_row])
    add("--confidence", type=float, metavar="F", help=tr("Of the limits (default: the project's)"))
    add_language(parser)
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading (worked out unaided unless given)")).add_argument
    add_settings(add, ReadOptions, settings_of(ReadOptions).keys() - ABOUT_COLUMNS - {"sample"})
    add("--stream", action=BooleanOptionalAction, help=tr("Whether to read the rows in batches"))
    meaning = tr("Read the files on the Dask cluster whose scheduler is at this address")
    add("--scheduler", metavar="ADDRESS", help=meaning)


def _add_model(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(tr("model"))
    add, keep = group.add_argument, group.add_mutually_exclusive_group().add_argument
    keep("--components", type=int, metavar="K", help=tr("Keep this many components"))
    meaning = tr("Or this share (default: {default})", default=Cut.keep)
    keep("--variance", type=float, default=Cut.keep, metavar="F", help=meaning)
    meaning = tr("Keep only the rows that have this value, or another given for that column")
    add("--where", action="append", default=[], metavar="COLUMN=VALUE", help=meaning)
    add_settings(add, Recipe)
    add_settings(add, Cut)
    meaning = tr("Turn component K round")
    add("--flip", type=int, action="append", default=[], metavar="K", help=meaning)
    meaning = tr("The same for a rotated component")
    add("--flip-rotated", type=int, action="append", default=[], metavar="K", help=meaning)
    add_settings(add, ReadOptions, {"sample"})
    meaning = tr("Project this row, unfitted")
    add("--exclude", action="append", default=[], metavar="NAME", help=meaning)
    meaning = tr("The same by number, such as 3,10-12")
    add("--exclude-rows", default="", metavar="LIST", help=meaning)
    add("--project", type=Path, metavar="FILE", help=tr("Project the rows of this file too"))


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("output")).add_argument
    add("--json", action="store_true", help=tr("Print the result as one JSON object"))
    _add_tables(add, [name for name, kind in TABLES.items() if not kind.window_only])
    meaning = tr("Write the data, the choices and the model")
    add("--save", type=Path, metavar="PROJECT", help=meaning)
    add("--report", type=Path, metavar="F", help=tr("Write a report as one HTML file"))
    meaning = tr("Write every table that is quick to compute, as one Excel file")
    add("--workbook", type=Path, metavar="F", help=meaning)
    add_figure_options(parser.add_argument_group(tr("figures")).add_argument)


def _add_tables(add: AddOption, names: list[str]) -> None:
    meaning = tr("Write a table as CSV: {names}", names=", ".join(names))
    _add_named_files(add, "--table", names, meaning)
    for name in names:
        if name in TABLES_WITH_AN_OPTION:
            meaning = help_text(tr("Write as CSV: {table}", table=TABLES[name].title))
            add(f"--{name}", type=Path, metavar="F", dest=f"table {name}", help=meaning)
    add("--european", action="store_true", help=tr("Write semicolons and decimal commas"))


def _add_named_files(add: AddOption, flag: str, names: Collection[str], meaning: str) -> None:
    kind = partial(_named_file, names)
    add(flag, type=kind, action="append", default=[], metavar="NAME=F", help=meaning)


def _named_file(names: Collection[str], text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if name not in names or not file:
        known = ", ".join(names)
        raise ArgumentTypeError(
            tr("{text} is not NAME=FILE, with one of: {names}", text=repr(text), names=known)
        )
    return name, file_path(file)


def tables_wanted(options: Namespace) -> list[tuple[str, Path]]:
    """Each table's id, and its file."""
    own = ((name, getattr(options, f"table {name}", None)) for name in TABLES_WITH_AN_OPTION)
    return [(name, path) for name, path in own if path] + list(options.table)
