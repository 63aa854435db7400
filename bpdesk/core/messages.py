"""Text for the user, kept as a template and its arguments so that it is translated when shown.

The translation catalogue is gathered from the literal templates given to `Message`, `BpdeskError`, `phrase` and `tr`.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

_MOST_ITEMS_NAMED = 8
_SHORTEST_SERIES = 6
_NUMBERED = re.compile(r"(.*?)(\d{1,9})")
_NUMBER = re.compile(r"[-+−]?[\d.,]+(e[-+−]?\d+)?%?")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_FIELD = re.compile(r"\{(?P<name>\w+)\}|\[(?P<one>[^][|]+)\|(?P<many>[^][|]+)\]")
_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    """Route every template through `translate` from now on."""
    global _translate
    _translate = translate


@dataclass(frozen=True, init=False)
class Message:
    """A stable key, and a template with `{name}` arguments for people. `str()` renders it.

    An argument is text, a number, another message, or a list of those. Project files store the key and not the
    template, so a key names one wording. Wordings of one code are told apart after a dot: `better.forecast`.
    In `{count} [row|rows]`, the words agree with the argument before them, or with the first if none comes before.
    """

    key: str
    template: str
    arguments: dict[str, Any]

    def __init__(self, key: str, template: str, /, **arguments: Any) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", {name: _plain(value) for name, value in arguments.items()})

    @property
    def code(self) -> str:
        """What programs go by, whatever the wording."""
        return self.key.partition(".")[0]

    def __str__(self) -> str:
        text = Rendered(_fill(_translate(self.template), self.arguments, _show))
        text.message = self
        return text

    def __hash__(self) -> int:
        return hash((self.key, self.template))


class Rendered(str):
    """A message as text. It knows the message, so that `in_english` can name it whatever the language."""

    __slots__ = ("message",)
    message: Message

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)


def in_english(text: Any, numbers: bool = True) -> str:
    """What a text from `tr` or a message is in English. Without `numbers`, arguments that are numbers become #."""
    message = text.message if isinstance(text, Rendered) else text
    if isinstance(message, list):
        return ", ".join(in_english(item, numbers) for item in message)
    if not isinstance(message, Message):
        return _show(message)

    def argument(value: Any) -> str:
        shown = in_english(value, numbers)
        return "#" if not numbers and _NUMBER.fullmatch(shown) else shown

    return _fill(message.template, message.arguments, argument)


def phrase(template: str, /, **arguments: Any) -> Message:
    """A label or a part of a sentence, to be translated later. It has no key, so it is not for saved results."""
    return Message("", template, **arguments)


def tr(template: str, /, **arguments: Any) -> str:
    """Translate now. For the packages that show text; those below return a `Message`."""
    return str(Message("", template, **arguments))


def format_number(value: float, digits: int = 4) -> str:
    """`digits` significant digits, but whole numbers of everyday size in full. Empty for a missing value."""
    if math.isnan(value):
        return ""
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def list_in_full(names: Sequence[str]) -> str:
    """Every name, where a plain list would stop at the first few. A numbered series is given by its ends: x1 … x40."""

    def series(item: tuple[int, str]) -> object:
        place, name = item
        found = _NUMBERED.fullmatch(name)
        return (found[1], int(found[2]) - place) if found else place

    parts: list[str] = []
    for _, items in groupby(enumerate(names), series):
        run = [name for _, name in items]
        parts += [f"{run[0]} … {run[-1]}"] if len(run) >= _SHORTEST_SERIES else run
    return tr(", ").join(parts)


def width_in_digits(text: object) -> int:
    """For sizing a column. A Chinese character is two digits wide, and two bytes long in GB18030."""
    return len(str(text).encode("gb18030", "replace"))


def _plain(value: Any) -> Any:
    """Reduce an argument to what a project file can hold."""
    if isinstance(value, Message | Rendered):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int | float) else str(value)


def _fill(template: str, arguments: dict[str, Any], show: Callable[[Any], str]) -> str:
    """Not str.format: templates also come from project files, and must never reach into their arguments."""

    def field(found: re.Match[str]) -> str:
        if found["one"]:
            names = _PLACEHOLDER.findall(template, 0, found.start())[-1:] or _PLACEHOLDER.findall(template)[:1]
            return found["one" if names and _is_one(arguments.get(names[0])) else "many"]
        value = arguments.get(found["name"], found[0])
        shown, before = show(value), template[: found.start()][-1:]
        # Chinese sets a number apart, and a translation cannot know whether a phrase will begin with one.
        return f" {shown}" if isinstance(value, Message) and "一" <= before <= "鿿" and shown[:1].isdigit() else shown

    return _FIELD.sub(field, template)


def _is_one(value: Any) -> bool:
    return len(value) == 1 if isinstance(value, list) else _show(value) == "1"


def _show(value: Any) -> str:
    if isinstance(value, float):
        return format_number(value)
    if not isinstance(value, list):
        return str(value)
    more = len(value) - _MOST_ITEMS_NAMED
    if more <= 1:  # “And 1 more” would be as long as the item that it hides.
        return tr(", ").join(map(_show, value))
    return tr("{named} and {more} more", named=_show(value[:_MOST_ITEMS_NAMED]), more=more)
