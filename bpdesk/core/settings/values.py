"""A setting's values as people type and read them."""

import unicodedata
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from bpdesk.core.messages import Message, phrase


def choices_of(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def is_optional(field: FieldInfo) -> bool:
    return NoneType in get_args(field.annotation)


def parse_typed(field: FieldInfo, value: Any) -> Any:
    """Forgive letter case, spaces and full-width digits; "auto" or nothing leaves an optional setting to bpdesk."""
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, as a grid search passes them.
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(item.tolist() if hasattr(item, "tolist") else item for item in value)
    if not isinstance(value, str) or str in (field.annotation, *get_args(field.annotation)):
        return value
    text = unicodedata.normalize("NFKC", value).strip().lower()
    return None if is_optional(field) and text in ("", "auto") else text


def as_typed(value: Any) -> str:
    """The text that `Settings.changed` reads back as `value`."""
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "0"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "auto" if value is None else str(value).lower()


def describe_allowed(field: FieldInfo) -> Message:
    if choices := choices_of(field):
        return phrase("one of {choices}", choices=", ".join(choices))
    types = (field.annotation, *get_args(field.annotation))
    if bool in types:
        return phrase("true or false")
    if float not in types and int not in types:
        schema = _schema_limits(field)
        return phrase(
            "a list of up to {count} whole numbers, such as 8,4, none over {most}",
            count=schema["maxItems"],
            most=schema["items"]["maximum"],
        )
    kind = phrase("a whole number") if int in types else phrase("a number")
    limits = [
        f"{sign} {getattr(rule, name)}"
        for rule in field.metadata
        for name, sign in (("gt", ">"), ("ge", "≥"), ("lt", "<"), ("le", "≤"))
        if hasattr(rule, name)
    ]
    return phrase("{kind} {limits}", kind=kind, limits=limits) if limits else kind


def _schema_limits(field: FieldInfo) -> dict[str, Any]:
    """A list's limits lie deep in its type; its JSON schema has them in one place."""
    kind: Any = Annotated[field.annotation, field]
    schema = TypeAdapter(kind).json_schema()
    return schema.get("anyOf", [schema])[0]
