"""How a class is declared in the schema of the project file."""

from typing import Annotated, Any, get_args, get_origin


class Record:
    """The keys under which a class is stored, each with its type.

    A key fills the attribute of the same name, or the one that `Annotated[type, "attribute"]` names. So an attribute
    can be renamed while the file stays as it is.
    """

    def __init__(self, cls: type, /, **keys: Any) -> None:
        self.cls = cls
        self.keys: dict[str, tuple[Any, str]] = {
            key: get_args(kind) if get_origin(kind) is Annotated else (kind, key) for key, kind in keys.items()
        }
