"""Writing a file so that a crash or a full disk leaves the earlier one whole."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

_Result = TypeVar("_Result")
_PAUSES = (0.01, 0.04, 0.1, 0.15, 0.3, 0.4)
_CAUSES = {
    errno.ENOSPC: Message("part.disk_full", "the disk is full"),
    errno.EDQUOT: Message("part.disk_full", "the disk is full"),
    errno.EACCES: Message("part.no_write_access", "it or its folder is read-only, or it is open in another program"),
    errno.EROFS: Message("part.disk_read_only", "the disk is read-only"),
    errno.ENOENT: Message("part.no_such_folder", "its folder does not exist"),
    errno.EISDIR: Message("part.name_of_folder", "a folder has that name"),
}


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, with the same suffix. It takes the place of `path` if all goes well."""
    with _beside(path) as (target, temporary):
        yield temporary
        with patiently(lambda: temporary.open("rb+")) as written:
            os.fsync(written.fileno())
        if target.is_file():
            with suppress(OSError):  # Some drives keep no permissions.
                shutil.copymode(target, temporary)
        patiently(lambda: temporary.replace(target))


def patiently(act: Callable[[], _Result]) -> _Result:
    """Try again for a second if access is refused: on Windows a virus scanner holds a new file for a moment."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(seconds)
    return act()


def check_writable(path: str | Path, size: int = 0) -> None:
    """Raise now what `replacing` would raise after the work, for a file of at least `size` bytes."""
    with _beside(path) as (target, temporary):
        if target.is_file():
            target.open("rb+").close()  # Windows refuses this while Excel or Word has the file open.
        temporary.write_bytes(b"\0")
        space = shutil.disk_usage(target.parent)
        if space.total and space.free < size:  # Some network drives give no figures.
            raise OSError(errno.ENOSPC, "")


@contextmanager
def _beside(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """The file to write and an empty one beside it, which is gone afterwards. Failures are put into words."""
    target = Path(os.path.realpath(path))  # Through a link, not over it.
    temporary = target.parent / f".bpdesk-{secrets.token_hex(6)}{target.suffix}"
    try:
        if target.is_dir():
            raise OSError(errno.EISDIR, "")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "")
        temporary.touch(exist_ok=False)
        yield target, temporary
    except OSError as error:
        cause: Message | str = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise BpdeskError("cannot_write", "“{path}” could not be written: {cause}.", path=path, cause=cause) from error
    finally:
        with suppress(OSError):
            patiently(temporary.unlink)
