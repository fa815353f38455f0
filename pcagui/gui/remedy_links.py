"""Which remedies the window can offer as links, and their ids."""

from pcagui.data.read_options import ReadOptions
from pcagui.data.settings import settings_of
from pcagui.study.remedies import changes_the_plan, is_about_reading
from pcagui.text.notes import Remedy


def can_apply(remedy: Remedy) -> bool:
    """Some are options that only the command line has."""
    return changes_the_plan(remedy) or changes_the_reading(remedy)


def changes_the_reading(remedy: Remedy) -> bool:
    are_all_reading_options = remedy.options.keys() <= settings_of(ReadOptions).keys()
    return are_all_reading_options and is_about_reading(remedy, None)


def needs_a_choice(remedy: Remedy) -> bool:
    return None in remedy.options.values()


def link_id(remedy: Remedy) -> str:
    return "_".join(["remedy", *remedy.options])
