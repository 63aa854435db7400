"""A new Chinese Windows 10 under Wine, with what Wine 8 lacks filled in."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from fontTools.ttLib import TTFont

from windows.downloads import install_conda
from windows.layout import BUILD
from windows.wine.screen import Screen, virtual_screen

CHINESE = "zh_CN.UTF-8"
_FONTS = {
    "SimSun": "Noto Sans CJK SC",
    "宋体": "Noto Sans CJK SC",
    "Microsoft YaHei UI": "Noto Sans CJK SC",
}
_OVERRIDES = (
    # Wine would offer to download the first two, make Linux menu entries, and wait in its debugger after a crash.
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
    # Python asks WMI for Windows' version, and Wine aborts in propsys. Python does without this module.
    "_wmi.pyd=d",
    # NumPy needs `crealf` from Microsoft's C runtime, and Qt needs the stand-in below.
    "ucrtbase,mscms=n,b",
)
_MONITORS = r"HKLM\System\CurrentControlSet\Control\Class\{4d36e96e-e325-11ce-bfc1-08002be10318}"
_CONVERTERS = (
    "open close reset getMaxCharSize getName getToUCallBack getFromUCallBack setToUCallBack setFromUCallBack "
    "cbToUWriteUChars cbFromUWriteUChars toUnicode fromUnicode toUCountPending fromUCountPending getStandardName "
    "getAvailableName countAvailable"
)
# Libraries of Windows 10, as what each function is passed on to. `nothing` returns 0.
_STAND_INS = {
    # Random numbers, for the packages that are written in Rust.
    "bcryptprimitives": {"ProcessPrng": "advapi32.SystemFunction036"},
    # Qt's rarer text encodings. bpdesk decodes in Python.
    "icuuc": dict.fromkeys(
        [
            *(f"ucnv_{name}" for name in _CONVERTERS.split()),
            *(f"UCNV_{direction}_U_CALLBACK_SUBSTITUTE" for direction in ("FROM", "TO")),
        ],
        "nothing",
    ),
    # The screen's colour profile.
    "mscms": dict.fromkeys(
        ("OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"), "nothing"
    ),
}


@dataclass(frozen=True)
class Wine:
    folder: Path
    screen: Screen
    environment: dict[str, str]

    @property
    def drive(self) -> Path:
        return self.folder / "prefix" / "drive_c"

    @property
    def home(self) -> Path:
        return self.drive / "users" / self.environment["USER"]

    def name(self, path: Path) -> str:
        """As Windows programs call it."""
        inside = path.is_relative_to(self.drive)
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)) if inside else PureWindowsPath("Z:", path))

    def start(self, *command: str | Path, cwd: Path | None = None, **environment: str) -> subprocess.Popen[str]:
        """Through pipes, because Python under Wine cannot use a file of Linux's as a stream."""
        return subprocess.Popen(
            ["wine", *(self.name(word) if isinstance(word, Path) else word for word in command)],
            cwd=cwd or self.drive,
            env=self.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, *command: str | Path, cwd: Path | None = None, status: int = 0) -> str:
        """What it printed. It must end with this status."""
        program = self.start(*command, cwd=cwd)
        output = program.communicate()[0]
        if program.returncode != status:
            raise SystemExit(f"FAILED: {' '.join(map(str, command))} ended with {program.returncode}:\n{output}")
        return output

    @contextmanager
    def user_classes(self, *keys: str) -> Iterator[None]:
        """Windows looks for file types in the user's registry too. Wine looks only in the machine's."""
        for key in keys:
            self.run("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKLM\Software\Classes\{key}", "/s", "/f")
        yield
        for key in keys:
            self.run("reg", "delete", rf"HKLM\Software\Classes\{key}", "/f")

    def boot(self) -> None:
        """Start Wine's services with no pipe, which they would hold open, and keep them until `shut_down`."""
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(
                command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
            )
        # Qt watches this key from the thread pool. Wine 8 may still call back after WaitForThreadpoolWaitCallbacks
        # has returned, which now and then crashes a Qt program as it exits. The first window makes the key.
        self.run("rundll32")
        self.run("reg", "delete", _MONITORS, "/f")

    def shut_down(self) -> None:
        """End every program of this prefix. The registry is then in its files."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment, check=False)


@contextmanager
def fresh_prefix(name: str, user: str) -> Iterator[Wine]:
    folder = BUILD / name
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "prefix").mkdir(parents=True)
    # Wine takes the language and the code page, GBK for Chinese, from the locale.
    subprocess.run(["localedef", "-i", "zh_CN", "-f", "UTF-8", folder / CHINESE], check=True)
    with virtual_screen(folder) as screen:
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": screen.display,
            "HOME": str(folder),
            "USER": user,
            "LOCPATH": str(folder),
            "LC_ALL": CHINESE,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        }
        wine = Wine(folder, screen, environment)
        try:
            wine.boot()
            _fill_in(wine)
            yield wine
        finally:
            wine.shut_down()


def _fill_in(wine: Wine) -> None:
    wine.run("winecfg", "-v", "win10")
    for font, replacement in _FONTS.items():
        wine.run("reg", "add", r"HKCU\Software\Wine\Fonts\Replacements", "/v", font, "/d", replacement)
    _add_symbol_font(wine)
    # On Windows, other programs have entries here already.
    for key in ("Classes", r"Microsoft\Windows\CurrentVersion\Uninstall"):
        wine.run("reg", "add", rf"HKCU\Software\{key}\other", "/f")
    wine.shut_down()
    # Wine links the desktop and the documents to Linux's, where nothing that is left on them would be seen.
    for link in filter(Path.is_symlink, list(wine.home.iterdir())):
        link.unlink()
        link.mkdir()
    system = wine.drive / "windows" / "system32"
    install_conda("ucrt", BUILD / "ucrt")
    (system / "ucrtbase.dll").unlink()
    shutil.copy(BUILD / "ucrt" / "ucrtbase.dll", system)
    source, exports = wine.folder / "nothing.c", wine.folder / "exports.def"
    source.write_text("void *nothing(void) { return 0; }\n", encoding="ascii")
    for library, functions in _STAND_INS.items():
        exports.write_text("EXPORTS\n" + "".join(f"{name}={to}\n" for name, to in functions.items()), encoding="ascii")
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-nostdlib", "-e", "0"]
        subprocess.run([*compiler, "-o", system / f"{library}.dll", source, exports], check=True)
    wine.boot()


def _add_symbol_font(wine: Wine) -> None:
    """Qt takes signs among Chinese text, such as ▾, from the font of this name, and sees no replacement for it."""
    name, file = "Segoe UI Symbol", "seguisym.ttf"
    font = TTFont(subprocess.check_output(["fc-match", "--format=%{file}", "DejaVu Sans"], text=True))
    for record in font["name"].names:
        record.string = record.toUnicode().replace("DejaVu Sans", name)
    font.save(wine.drive / "windows" / "Fonts" / file)
    wine.run("reg", "add", r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts", "/v", name, "/d", file)
