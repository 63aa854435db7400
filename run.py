"""Set bpdesk up in .venv and start it.

python run.py             open the window
python run.py ARGUMENTS   run `bpdesk ARGUMENTS`
python run.py test        run the linters and the tests; further arguments go to pytest
python run.py package     build the Windows installer and portable zip, on Debian or Ubuntu
python run.py wine        install those under Wine and drive them; with --tests, run the tests on their Python

`python run.py test --no-skips` also installs the programs that exports are tested with, and fails a test that skips.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
QT_FILES = ("plugins/platforms/libqxcb.so", "plugins/platforms/libqoffscreen.so", "lib/libQt6Widgets.so.6")
# Libraries whose Debian package does not follow from the file's name.
PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0", "libz.so.1": "zlib1g"}
# The programs that tests run, and their Debian packages. gcc only recommends the C library's headers.
TEST_PROGRAMS = {
    "gcc": ("gcc", "libc6-dev"),
    "gdalinfo": ("gdal-bin",),
    "octave-cli": ("octave",),
    "pdftotext": ("poppler-utils",),
    "soffice": ("libreoffice-calc",),
}
# Each command's module, and the programs that it runs.
WINDOWS_COMMANDS: dict[str, tuple[str, dict[str, tuple[str, ...]]]] = {
    "package": ("windows.build", {"makensis": ("nsis",)}),
    "wine": (
        "windows.wine",
        {
            "makensis": ("nsis",),
            "wine": ("wine", "wine64"),
            "x86_64-w64-mingw32-gcc": ("gcc-mingw-w64-x86-64-win32",),
            "locale-gen": ("locales",),
            "Xvfb": ("xvfb",),
            "xdotool": ("xdotool",),
        },
    ),
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def install(extras: str) -> None:
    """Install into .venv, unless this pyproject.toml has been installed there already, with these extras or more."""
    wanted = f"{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes() + bytes(ROOT)).hexdigest()} {extras}"
    stamp = VENV / "installed.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8").startswith(wanted):
        return
    say("Installing bpdesk into .venv. This happens once, and takes a minute or two.")
    # pip's output goes to stderr, so that it never mixes with a command's results.
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True, stdout=sys.stderr)
    pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"]
    subprocess.run(pip, check=True, cwd=ROOT, stdout=sys.stderr)
    link_relatively(VENV, ROOT)
    stamp.write_text(wanted, encoding="utf-8")


def link_relatively(venv: Path, checkout: Path) -> None:
    """The install names the checkout in UTF-8. Python 3.11 reads that in the system's code page, and may not start."""
    for link in venv.glob("**/site-packages/_*bpdesk.pth"):
        link.write_text(os.path.relpath(checkout.resolve(), link.parent.resolve()), encoding="utf-8")


def debian_package(library: str) -> str:
    """libEGL.so.1 -> libegl1; libdbus-1.so.3 -> libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    return PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def output_of(*command: str | Path) -> str:
    return (
        subprocess.run(command, capture_output=True, text=True, check=False).stdout if shutil.which(command[0]) else ""
    )


def missing_window_packages() -> list[str]:
    files = [path for name in QT_FILES for path in VENV.glob(f"lib/python*/site-packages/PySide6/Qt/{name}")]
    missing = {debian_package(name) for name in re.findall(r"(\S+) => not found", output_of("ldd", *files))}
    if not output_of("fc-list", ":lang=zh"):
        missing |= {"fontconfig", "fonts-noto-cjk"}
    return sorted(missing)


def missing_packages(programs: Mapping[str, tuple[str, ...]]) -> list[str]:
    return [package for program, packages in programs.items() if not shutil.which(program) for package in packages]


def install_system_packages(needed_by: str, packages: list[str]) -> None:
    if not packages:
        return
    say(f"{needed_by} needs these system packages (as Debian names them): {' '.join(packages)}")
    is_root = os.geteuid() == 0
    if not shutil.which("apt-get") or not (is_root or (sys.stdin.isatty() and shutil.which("sudo"))):
        say("Install them with your system's package manager.")
        return
    if not is_root:
        say("Install them now with sudo apt-get? [y/N]")
        if input().strip().lower() not in ("y", "yes"):
            return
    apt = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False, stdout=sys.stderr)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True, stdout=sys.stderr)


def test(arguments: list[str]) -> int:
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["lint-imports"],
        ["mypy"],
        ["pytest", "-n2", *arguments],
    ]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    failed = [
        " ".join([tool, *options])
        for tool, *options in checks
        if subprocess.run([SCRIPTS / tool, *options], cwd=ROOT, env=environment, check=False).returncode
    ]
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def start(command: list[str | Path]) -> int:
    """Ctrl+C reaches the command too, which is left to stop and save in its own time."""
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python can start this file
        sys.exit("bpdesk needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    module, programs = WINDOWS_COMMANDS.get("".join(arguments[:1]), ("", {}))
    if module and sys.platform != "linux":
        sys.exit("The Windows installer is built and tried on Debian or Ubuntu, which may be under WSL.")
    try:
        install("maps,onnx,test" if testing else "maps,onnx,package" if module else "maps,onnx")
        if sys.platform == "linux":
            install_system_packages("The window", missing_window_packages())
            install_system_packages("This command", missing_packages(programs))
            if testing and "--no-skips" in arguments:
                install_system_packages("The test suite", missing_packages(TEST_PROGRAMS))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    if module:
        return start([SCRIPTS / "python", "-m", module, *arguments[1:]])
    return test(arguments[1:]) if testing else start([SCRIPTS / "bpdesk", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
