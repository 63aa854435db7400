"""Where things are: in the checkout, and in the folder that users get."""

from pathlib import Path

from bpdesk import __version__

HERE = Path(__file__).parent
ROOT = HERE.parent
BUILD = ROOT / "build" / "windows"
DIST = ROOT / "dist"
# What is installed, and what the zip holds.
PROGRAM = BUILD / "bpdesk"
INSTALLER = DIST / f"bpdesk-{__version__}-setup.exe"
PORTABLE = DIST / f"bpdesk-{__version__}-portable.zip"

PYTHON_VERSION = "3.12"
PYTHON_LIBRARY = f"python{PYTHON_VERSION.replace('.', '')}.dll"
# Within the program's folder.
RUNTIME = "runtime"
PACKAGES = "Lib/site-packages"


def files_in(folder: Path) -> list[Path]:
    """Relative to the folder, in order."""
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
