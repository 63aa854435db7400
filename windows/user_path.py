"""Ships with the program. `user_path.py add` puts the `bpdesk` command on the user's PATH, and `remove` takes it off.

NSIS cannot do this safely: it cuts text at 1,024 characters, and many a PATH is longer.
"""

import ntpath
import sys
from contextlib import suppress
from pathlib import Path


def without(path: str, folder: str) -> str:
    """Every other entry stays exactly as it was written."""
    return ";".join(entry for entry in path.split(";") if _plain(entry) != _plain(folder))


def including(path: str, folder: str) -> str:
    if without(path, folder) != path:
        return path
    return f"{path};{folder}" if path else folder


def _plain(entry: str) -> str:
    return ntpath.normcase(entry).rstrip("\\")


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    change = {"add": including, "remove": without}[sys.argv[1]]
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        old, kind = "", winreg.REG_EXPAND_SZ
        with suppress(FileNotFoundError):
            old, kind = winreg.QueryValueEx(key, "Path")
        if new := change(old, str(Path(__file__).parents[1] / "bin")):
            winreg.SetValueEx(key, "Path", 0, kind, new)
        elif old:
            winreg.DeleteValue(key, "Path")
