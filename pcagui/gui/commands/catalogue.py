"""Every command, declared once, in the order of the menus."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from pcagui.files.examples import EXAMPLES
from pcagui.files.languages import LANGUAGES
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.commands.figures import Figures
from pcagui.gui.commands.menus import Command, Menu
from pcagui.gui.commands.opening import Importer
from pcagui.gui.commands.quitting import Quitter
from pcagui.gui.commands.saving import Saver
from pcagui.gui.commands.styles import Styles
from pcagui.gui.dialogs.about import show_about
from pcagui.gui.dialogs.manual import Manual
from pcagui.gui.forms.controls import Controls
from pcagui.gui.language import next_time_in
from pcagui.gui.lessons.tour_editor import TourEditor
from pcagui.gui.lessons.tour_player import TourPlayer
from pcagui.gui.panels.finder import Finder
from pcagui.gui.panels.selection import SelectionPanel
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import menu_text
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import lesson_title
from pcagui.results.tables import TABLES
from pcagui.text.message import Message, Text, message

FILE = Menu("file_menu", message("&File"))
RECENT = Menu("recent_menu", message("Open &recent"), FILE)
EXAMPLE = Menu("example_menu", message("Open e&xample"), FILE)
EXPORT = Menu("export_menu", message("&Export"), FILE, icon="export")
MORE_TABLES = Menu("more_tables_menu", message("&More tables"), EXPORT)
EDIT = Menu("edit_menu", message("&Edit"))
STYLE = Menu("style_menu", message("&Style"), EDIT)
ANALYSIS = Menu("analysis_menu", message("&Analysis"))
VIEW = Menu("view_menu", message("&View"))
# Translators: keep the English word too, for someone who cannot read your language.
LANGUAGE = Menu("language_menu", message("Lan&guage"), VIEW, is_one_choice=True)
LESSON = Menu("lesson_menu", message("&Lessons"))
HELP = Menu("help_menu", message("&Help"))

EVERYDAY_TABLES = "scores", "loadings", "variance-table", "data", "reconstruction"

anytime = partial(Command, needs_study=False)


def file_commands(
    importer: Importer, saver: Saver, exporter: Exporter, figures: Figures, quitter: Quitter
) -> Iterator[Command | Menu]:
    yield anytime("open", FILE, message("&Open…"), importer.choose_file, "Ctrl+O", icon="open")
    yield anytime("open_folder", FILE, message("Open fol&der…"), importer.choose_folder)
    yield RECENT
    for name, example in EXAMPLES.items():
        open_example = partial(importer.open_example, name)
        yield anytime(f"example_{name}", EXAMPLE, menu_text(example.title), open_example)
    yield anytime("paste", FILE, message("&Paste cells"), importer.paste, "Ctrl+V", icon="paste")

    text = message("Re&load")
    yield Command("reload", FILE, text, importer.reread, "F5", icon="reload", starts_group=True)
    yield Command("import_settings", FILE, message("&Import settings…"), importer.edit_settings)
    yield Command("join_labels", FILE, message("&Join labels…"), importer.join_labels)
    yield Command("new_rows", FILE, message("Project &new rows…"), importer.add_new_rows)

    text = message("&Save project")
    yield Command("save", FILE, text, saver.save, "Ctrl+S", icon="save", starts_group=True)
    yield Command("save_as", FILE, message("Save project &as…"), saver.save_as, "Ctrl+Shift+S")
    text = message("Save &figure…")
    yield Command(
        "save_figure", EXPORT, text, figures.save, "Ctrl+Shift+E", icon="figure", on_plots=True
    )
    yield Command("report", EXPORT, message("&Report…"), exporter.export_report, icon="report")
    yield Command("workbook", EXPORT, message("&Workbook…"), exporter.export_workbook, icon="table")
    yield from _table_exports(exporter)

    yield anytime("quit", FILE, message("&Quit"), quitter.quit, "Ctrl+Q", starts_group=True)


def _table_exports(exporter: Exporter) -> Iterator[Command]:
    submenus: dict[Message, Menu] = {}
    for name in dict.fromkeys([*EVERYDAY_TABLES, *TABLES]):
        kind = TABLES[name]
        menu, title = EXPORT if name in EVERYDAY_TABLES else MORE_TABLES, kind.title
        if kind.submenu:  # It takes its id and its place from its first table.
            heading, title = kind.submenu
            menu = submenus.setdefault(heading, Menu(f"export_{name}_menu", heading, menu))
        yield Command(
            f"export_{name}",
            menu,
            message("{table}…", table=title),
            partial(exporter.export, name),
            shortcut="Ctrl+E" if name == "scores" else "",
            starts_group=name == EVERYDAY_TABLES[0],
        )


def edit_commands(
    workspace: Workspace,
    exporter: Exporter,
    figures: Figures,
    finder: Finder,
    selection: SelectionPanel,
) -> Iterator[Command]:
    def undo_text() -> Text | None:
        change = workspace.undoable
        return None if change is None else message("&Undo: {change}", change=menu_text(change))

    def redo_text() -> Text | None:
        change = workspace.redoable
        return None if change is None else message("&Redo: {change}", change=menu_text(change))

    text, keys = message("&Undo"), "Ctrl+Z"
    yield Command("undo", EDIT, text, workspace.undo, keys, icon="undo", present_text=undo_text)
    text, keys = message("&Redo"), "Ctrl+Shift+Z Ctrl+Y"
    yield Command("redo", EDIT, text, workspace.redo, keys, icon="redo", present_text=redo_text)

    text, keys = message("Copy fi&gure"), "Ctrl+Shift+C"
    yield Command(
        "copy_figure", EDIT, text, figures.copy, keys, icon="copy", starts_group=True, on_plots=True
    )
    text = message("A&dd the plot to the page")
    yield Command("add_to_page", EDIT, text, figures.add_to_page, icon="page", on_plots=True)
    yield Command("copy_script", EDIT, message("Copy as &Python"), exporter.copy_script)
    yield Command("copy_command", EDIT, message("Copy as co&mmand"), exporter.copy_command)

    find = finder.search.setFocus
    yield Command("find", EDIT, message("&Find"), find, "Ctrl+F", icon="find", starts_group=True)
    yield Command("select_nothing", EDIT, message("Select n&othing"), finder.clear, "Ctrl+Shift+A")
    text = message("&Name the selection…")
    yield Command("name_group", EDIT, text, selection.name_group, "Ctrl+G")
    text = message("E&xclude or restore the selection")
    yield Command("exclude", EDIT, text, selection.toggle_excluded, "Del Backspace")
    yield Command("restore_all", EDIT, message("Restore &all rows"), selection.restore_all)


def style_commands(
    styles: Styles, exporter: Exporter, workspace: Workspace, selection: SelectionPanel
) -> Iterator[Command]:
    def naming_text() -> Text | None:
        view = workspace.plan.view if workspace.plan else None
        if view is None or not view.selection:
            return None
        return text_to_name if view.selection - view.named_rows else text_to_unname

    text_to_name = message("&Keep the selected rows’ names on show")
    text_to_unname = message("&Hide the selected rows’ names")
    yield Command(
        "name_rows",
        EDIT,
        text_to_name,
        selection.toggle_names,
        starts_group=True,
        on_plots=True,
        present_text=naming_text,
    )
    yield Command("save_style", STYLE, message("&Save this style…"), exporter.export_style)
    yield Command("apply_style", STYLE, message("&Apply a saved style…"), styles.choose_file)
    yield Command("reset_style", STYLE, message("&Go back to the usual style"), styles.reset)


def analysis_commands(
    controls: Controls, edit_roles: Callable[[], None], cancel: Callable[[], None]
) -> Iterator[Command]:
    yield Command("edit_roles", ANALYSIS, message("C&olumns…"), edit_roles, "Ctrl+L")

    more, fewer = controls.count.stepUp, controls.count.stepDown
    text = message("Keep one &more")
    yield Command("keep_more", ANALYSIS, text, more, "Ctrl+]", starts_group=True)
    yield Command("keep_fewer", ANALYSIS, message("Keep one &fewer"), fewer, "Ctrl+[")
    text = message("Fl&ip the sign")
    yield Command("flip", ANALYSIS, text, controls.flip.toggle, "Ctrl+I", icon="flip")

    yield anytime("cancel", ANALYSIS, message("&Cancel"), cancel, "Esc", starts_group=True)


def view_commands(tabs: QTabWidget, figures: Figures, theme: Theme) -> Iterator[Command]:
    for index in range(tabs.count()):
        page = tabs.widget(index)
        assert page is not None
        show = partial(tabs.setCurrentIndex, index)
        yield Command(page.objectName(), VIEW, tabs.tabText(index), show, f"Ctrl+{index + 1}")

    text = message("Reset &zoom")
    yield Command(
        "reset_zoom", VIEW, text, figures.reset_zoom, "Ctrl+0", starts_group=True, on_plots=True
    )
    text = message("&Fill the window with the plot, or return")
    yield Command("fill_window", VIEW, text, figures.fill_window, "Ctrl+M", icon="expand")
    text, keys = message("&Larger text"), "Ctrl++ Ctrl+="
    yield anytime("larger_text", VIEW, text, theme.enlarge_text, keys, starts_group=True)
    yield anytime("smaller_text", VIEW, message("&Smaller text"), theme.reduce_text, "Ctrl+-")
    yield anytime("normal_text", VIEW, message("&Normal text"), theme.reset_text, "Ctrl+Shift+T")

    text = message("&Dark theme")
    yield anytime(
        "dark_theme", VIEW, text, theme.toggle, "Ctrl+D", checked=theme.dark, starts_group=True
    )
    yield anytime("motion", VIEW, message("&Motion"), theme.toggle_motion, checked=theme.motion)


def language_commands(
    preferences: Preferences, announce: Callable[[Text], None]
) -> Iterator[Command]:
    def choose(language: str | None) -> None:
        preferences.language = language
        announce(next_time_in(language))

    names: list[tuple[str | None, Text]] = [(None, message("As the system")), *LANGUAGES.items()]
    for code, name in names:
        id, is_chosen = f"language_{code or 'system'}", code == preferences.language
        yield anytime(id, LANGUAGE, name, partial(choose, code), checked=is_chosen)


def lesson_commands(
    start_lesson: Callable[[str], None],
    show_course: Callable[[], None],
    lecture: Callable[[], None],
) -> Iterator[Command]:
    yield anytime("course", LESSON, message("The &course"), show_course)
    yield anytime("lecture", LESSON, message("&Lecture mode"), lecture, "F11", icon="expand")
    for number, name in enumerate(LESSONS, 1):
        text = message("{number}. {lesson}", number=number, lesson=menu_text(lesson_title(name)))
        start = partial(start_lesson, name)
        yield anytime(f"lesson_{name}", LESSON, text, start, starts_group=number == 1)


def tour_commands(
    workspace: Workspace, edit: Callable[[], TourEditor], player: TourPlayer
) -> Iterator[Command]:
    def play_text() -> Text | None:
        return play if workspace.plan and workspace.plan.tour else None

    text, play = message("&Keep this view as a step of a tour…"), message("&Play the tour")
    yield Command("keep_view", LESSON, text, lambda: edit().add_stop(), "Ctrl+T", starts_group=True)
    yield Command("edit_tour", LESSON, message("&Edit the tour…"), edit)
    yield Command("play_tour", LESSON, play, player.play, icon="play", present_text=play_text)


def help_commands(window: QWidget) -> Iterator[Command]:
    yield anytime("guide", HELP, message("&Guide"), lambda: Manual(window).show(), "F1")
    yield anytime("about", HELP, message("&About pcagui"), partial(show_about, window))
