"""An unexpected exception keeps the user's work, and shows a report that can be copied."""

import platform
import sys
import threading
import traceback
from functools import partial
from types import TracebackType

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QMessageBox

from qtgames import __version__
from qtgames.ui.common import dialogs
from qtgames.ui.common.main_thread import on_main_thread
from qtgames.ui.common.stack import ScreenStack


def report_faults_in(stack: ScreenStack) -> None:
    """Catches what any thread or worker fails to catch from now on."""
    sys.excepthook = partial(report_fault, stack)
    threading.excepthook = lambda info: report_fault(stack, info.exc_type, info.exc_value, info.exc_traceback)


def report_fault(
    stack: ScreenStack, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    if threading.current_thread() is not threading.main_thread():
        on_main_thread(partial(report_fault, stack, kind, error, trace))
        return
    report = "".join(traceback.format_exception(kind, error, trace))
    print(report, file=sys.stderr)
    stack.keep_safe()
    if not stack.findChildren(QMessageBox, dialogs.FAULT):  # A fault in painting would open one box after another.
        cause = f"{kind.__name__}: {error}"[:300]
        system = f"qtgames {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        dialogs.show_crash(stack, cause, f"{system}\n{report}")
