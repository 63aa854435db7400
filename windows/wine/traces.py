"""What a Wine prefix holds, to compare before and after."""

import re
from collections.abc import Iterator
from pathlib import Path

# Wine's own settings, its console's, and the devices that it finds anew at each start.
_WINES_OWN = re.compile(
    r"Console$|Software\\\\Wine|System\\\\CurrentControlSet\\\\(Enum|Control\\\\(Class|Video|DeviceClasses))"
)


def traces(prefix: Path) -> set[str]:
    """Every file, folder, registry key and registry value. Wine must have shut down."""
    drive = prefix / "drive_c"
    found = {path.relative_to(drive).as_posix() for path in drive.rglob("*")}
    for hive in ("user", "system"):
        found.update(f"{hive}: {entry}" for entry in registry_entries((prefix / f"{hive}.reg").read_text("utf-8")))
    return found


def registry_entries(text: str) -> Iterator[str]:
    """Of one of Wine's registry files, without the times of writing."""
    for block in text.replace("\\\n", "").split("\n[")[1:]:
        header, *lines = block.splitlines()
        key = header.rpartition("]")[0]
        if not _WINES_OWN.match(key):
            yield key
            yield from (f"{key} {line}" for line in lines if line and not line.startswith("#"))
