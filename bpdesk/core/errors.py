"""The one error that users are meant to see."""

from functools import partial
from typing import Any

from bpdesk.core.messages import Message


class BpdeskError(ValueError):
    """Something the user can put right. Its message names the cause, and is shown without a traceback."""

    def __init__(self, key: str, template: str, /, **arguments: Any) -> None:
        self.message = Message(key, template, **arguments)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes send errors back pickled, and the default would drop the keyword arguments.
        return partial(BpdeskError, **self.message.arguments), (self.message.key, self.message.template)
