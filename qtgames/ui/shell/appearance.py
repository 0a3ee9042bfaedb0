"""The widgets are given a theme here. It follows the system's choice until the user picks one."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from qtgames.board.paint import mixed
from qtgames.board.theme import CHOSEN, DARK, LIGHT, Theme
from qtgames.files.folders import resource
from qtgames.ui.common import settings

MODES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class Appearance(QObject):
    changed = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        mode = settings.recall("theme", "system")
        self.mode = mode if mode in MODES else "system"
        QApplication.setStyle("Fusion")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def theme(self) -> Theme:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return {"light": LIGHT, "dark": DARK}.get(self.mode, DARK if system_is_dark else LIGHT)

    def choose(self, mode: str) -> None:
        self.mode = mode
        settings.remember("theme", mode)
        self._apply()

    def _apply(self) -> None:
        QApplication.setPalette(_palette(self.theme))
        self._window.setStyleSheet(_style_sheet(self.theme))
        self.changed.emit(self.theme)


def _faint(theme: Theme) -> str:
    return mixed(theme.muted, theme.window, 0.45)


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.card), QColor(theme.window)), QPalette.ColorRole
    colours = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.card: (role.Base, role.ToolTipBase),
        theme.window: (role.AlternateBase,),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Link, role.Accent),
        theme.on_accent: (role.HighlightedText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in colours[theme.text]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(_faint(theme)))
    return palette


def _style_sheet(theme: Theme) -> str:
    points = max(QApplication.font().pointSizeF(), 10)
    sizes = {"small": 0.9, "body": 1, "prose": 1.12, "large": 1.3, "huge": 2.1}
    values = asdict(theme) | {name: f"{points * share:.1f}pt" for name, share in sizes.items()}
    values |= {
        "faint": _faint(theme),
        "soft": mixed(theme.card, theme.accent, 0.18),
        "accent_hover": mixed(theme.accent, theme.text, 0.18),
        "icons": resource("icons").as_posix(),
        "shade": theme.pick("light", "dark"),
        "chosen": CHOSEN,
    }
    return Template(resource("style.qss").read_text(encoding="utf-8")).substitute(values)
