"""Failures that a person is told about."""


class Refusal(Exception):
    """A request that cannot be met. `key` names the wording that explains why."""

    def __init__(self, key: str, /, **details: str | int) -> None:
        super().__init__(key)
        self.key = key
        self.details = details


class SetupError(Exception):
    """A fault in the installation, as one line that tells the operator how to fix it."""


class NotYet(Exception):
    """The event depends on something that is about to be recorded; handle it again in a moment."""

    def __init__(self, seconds: float = 0) -> None:
        super().__init__()
        self.seconds = seconds
