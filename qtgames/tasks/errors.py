"""A task can go wrong in these ways, besides the BadFile or CannotStart that it may raise itself."""


class TaskFailed(Exception):
    """A worker's process has died."""

    def __str__(self) -> str:
        return "the process that was doing the work stopped unexpectedly"


class TaskCrashed(TaskFailed):
    """A task raised an unexpected exception, which has already gone to `sys.excepthook` as a WorkerError."""


class WorkerError(Exception):
    """This stands for an exception in a worker. Its note holds the traceback from that process."""
