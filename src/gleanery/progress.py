"""How long jobs tell a face what they are doing."""

from __future__ import annotations

from collections.abc import Callable

from gleanery.messages import Message

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much is done, and the total where it is known."""


class Waiting(Message):
    """An activity with nothing to count. It is shown at once, as the user may need to act."""


def silent(activity: str, done: int, total: int | None) -> None:
    """Show nothing."""
