"""Actions are made here, and menus are filled with them."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Keys = str | QKeySequence.StandardKey


class Submenu(NamedTuple):
    title: str
    entries: "Iterable[Entry]"


SEPARATOR = None
Entry = QAction | Submenu | None
Menus = Mapping[str, list[Entry]]


def action(parent: QObject, text: str, effect: Callable[[], object], *keys: Keys) -> QAction:
    made = QAction(text, parent)
    sequences = [[QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys]
    made.setShortcuts(list({each.toString(): each for group in sequences for each in group}.values()))
    made.triggered.connect(lambda: effect())
    return made


def switch(parent: QObject, text: str, effect: Callable[[bool], object], on: bool, *keys: Keys) -> QAction:
    made: QAction = action(parent, text, lambda: effect(made.isChecked()), *keys)
    made.setCheckable(True)
    made.setChecked(on)
    return made


def on_enter(target: QAction, within: QWidget) -> None:
    """Enter triggers the action only while the keyboard is in that widget, so a focused button keeps its own Enter."""
    target.setShortcuts([QKeySequence("Return"), QKeySequence("Enter")])
    target.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    within.addAction(target)


def one_of(parent: QObject, choices: Mapping[str, Callable[[], object]], chosen: int) -> list[QAction]:
    group = QActionGroup(parent)
    for place, (text, effect) in enumerate(choices.items()):
        choice = group.addAction(action(group, text, effect))
        choice.setCheckable(True)
        choice.setChecked(place == chosen)
    return group.actions()


def fill_menu(menu: QMenu, entries: Iterable[Entry]) -> None:
    for old in menu.actions():  # PySide's `clear` would also cut loose actions that others own.
        menu.removeAction(old)
        if old.parent() is menu:
            old.deleteLater()
    for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        fill_menu(submenu, ())
        submenu.deleteLater()
    for entry in entries:
        if entry is SEPARATOR:
            menu.addSeparator()
        elif isinstance(entry, Submenu):
            submenu = QMenu(entry.title, menu)  # PySide would never free what `addMenu` made.
            menu.addAction(submenu.menuAction())
            fill_menu(submenu, entry.entries)
        else:
            menu.addAction(entry)


def literal(text: str) -> str:
    """Makes users' text safe for a menu or a button, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")
