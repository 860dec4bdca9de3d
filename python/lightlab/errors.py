"""The exceptions and the warning of lightlab. Their messages are those of the command line."""


class Error(Exception):
    """Any reason why lightlab has no answer. `place` says where it arose, such as a file and a line."""

    def __init__(self, message: str, place: str | None = None) -> None:
        super().__init__(message)
        self.place = place


class InputError(Error, ValueError):
    """The input or the usage is wrong. The command line would exit with 2."""


class LimitError(InputError):
    """The input is past a stated limit."""


class ArgumentError(InputError, TypeError):
    """An argument is unknown, is missing, or has a type that its option does not take."""


class BusyError(InputError):
    """Another process or thread is working on the run."""


class FailedError(Error, RuntimeError):
    """The work could not be done. The command line would exit with 1."""


class FileError(FailedError):
    """A file of a run or of an answer cannot be written or read."""


class UnfinishedError(FailedError):
    """More time, or the shards that are missing, would finish the work."""


class CheckError(FailedError):
    """A certificate or a published table does not hold."""


class LightlabWarning(UserWarning):
    """A remark that qualifies an answer."""
