"""A virtual screen: its windows, its keyboard and pictures of it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtGui import QImage

_WIDTH, _HEIGHT = 1366, 768


@dataclass(frozen=True)
class Screen:
    display: str
    _memory: Path

    def windows(self, title: str) -> list[str]:
        """Those that are shown, and whose title matches this regular expression."""
        return self._xdotool("search", "--onlyvisible", "--name", title).split()

    def press(self, title: str, keys: str) -> None:
        for window in self.windows(title)[-1:]:
            self._xdotool("windowfocus", window, "key", keys)

    def picture(self) -> QImage:
        """Xvfb keeps the screen in a file, whose last bytes are the pixels."""
        pixels = self._memory.read_bytes()[-4 * _WIDTH * _HEIGHT :]
        return QImage(pixels, _WIDTH, _HEIGHT, QImage.Format.Format_RGB32).copy()

    def _xdotool(self, *words: str) -> str:
        environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True, check=False).stdout


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{_WIDTH}x{_HEIGHT}x24", "-fbdir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield Screen(f":{server.stdout.readline().strip()}", folder / "Xvfb_screen0")
        finally:
            server.terminate()
