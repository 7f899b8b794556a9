"""The engine's refusals."""


class Error(Exception):
    """A call was refused, and changed nothing."""

    argument: str
    """The argument or field at fault, such as `friction` or `colliders[2].shape`. May be empty."""
    cause: str

    def __init__(self, argument: str, cause: str) -> None:
        super().__init__(argument, cause)
        self.argument, self.cause = argument, cause

    def __str__(self) -> str:
        return f"{self.argument}: {self.cause}" if self.argument else self.cause
