"""Tasks for workers, which must be able to import them."""

import threading
import time

from qtgames.files.problems import BadFile
from qtgames.tasks.child import is_cancelled, report
from qtgames.tasks.pool import side_by_side


def count_to(number):
    for each in range(number):
        report(each)
    return "counted"


def refuse():
    raise BadFile.because("is no good").in_file("a.qtgame")


def wait_for_cancel():
    while not is_cancelled():
        time.sleep(0.01)
    return "cancelled"


def crash(*arguments):
    raise KeyError("lost")


def crash_in_a_pool():
    return list(side_by_side(crash, range(1), 1))


def crash_in_a_thread():
    thread = threading.Thread(target=crash)
    thread.start()
    thread.join()
