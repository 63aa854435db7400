"""Removes from a Windows Python what bpdesk never loads. `python run.py wine --tests` tests what is left."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from windows.layout import PACKAGES

_PYTHON = (
    *("conda-meta", "CACHEDIR.TAG", "etc", "include", "libs", "Library", "Scripts", "share", "Tools"),
    # Windows 10 has its own C runtime, and loads no other.
    *("api-ms-win-*.dll", "ucrtbase.dll"),
    *("DLLs/*test*", "DLLs/xxlimited*", "DLLs/_tkinter.pyd", "DLLs/*.ico"),
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv")),
)
_PACKAGES = (
    *("bin", ".lock", "**/tests"),
    # It holds the path of the checkout.
    "*.dist-info/direct_url.json",
    *(f"PySide6/{name}" for name in ("*.exe", "doc", "glue", "metatypes", "qml", "resources", "scripts")),
    *("PySide6/typesystems", "PySide6/lib", "shiboken6/lib", "*/include"),
    *(f"pyarrow/_{name}*.pyd" for name in ("azurefs", "flight", "gcsfs", "hdfs", "s3fs", "substrait")),
    *(f"pyarrow/_{name}*.pyd" for name in ("dataset", "orc", "parquet", "pyarrow_cpp_tests")),
    *("onnx/backend/test", "pyqtgraph/examples"),
)
# For compilers, debuggers and type checkers.
_SUFFIXES = ("a", "c", "cc", "cpp", "h", "hpp", "lib", "pdb", "pxd", "pxi", "pyi", "pyx", "tp")
# Of the files that match a pattern, only those that start with one of these names stay.
_CHOSEN = {
    # pyqtgraph imports the last three.
    "PySide6/Qt*.pyd": tuple(
        f"Qt{name}." for name in ("Core", "Gui", "Widgets", "Svg", "PrintSupport", "OpenGL", "OpenGLWidgets", "Test")
    ),
    "PySide6/plugins/*/*": ("qwindows.", "qoffscreen.", "qsvg.", "qsvgicon.", "qjpeg.", "qtiff."),
    "PySide6/translations/*": ("qtbase_zh_CN.",),
    "qtawesome/fonts/*": ("materialdesignicons6-",),
}
# These are loaded only by being linked to. Other libraries, such as Qt's plugins, may be loaded by name.
_LINKED = ("*.dll", "DLLs/*.dll", *(f"{PACKAGES}/{name}/*.dll" for name in ("PySide6", "shiboken6", "pyarrow")))


def prune(runtime: Path, links_of: Callable[[Path], Iterable[str]]) -> None:
    """`links_of` gives the names of the libraries that a binary file needs."""
    packages = runtime / PACKAGES
    unused = [
        *_matching(runtime, [*_PYTHON, "**/__pycache__", *(f"**/*.{suffix}" for suffix in _SUFFIXES)]),
        *_matching(packages, _PACKAGES),
        *(path for kind, names in _CHOSEN.items() for path in packages.glob(kind) if not path.name.startswith(names)),
    ]
    for path in unused:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for path in _unlinked(runtime, links_of):
        path.unlink()


def _unlinked(runtime: Path, links_of: Callable[[Path], Iterable[str]]) -> set[Path]:
    unreached = _matching(runtime, _LINKED)
    reached = _matching(runtime, ["**/*.exe", "**/*.pyd", "**/*.dll"]) - unreached
    while reached:
        names = {name.lower() for path in reached for name in links_of(path)}
        reached = {path for path in unreached if path.name.lower() in names}
        unreached -= reached
    return unreached


def _matching(folder: Path, patterns: Iterable[str]) -> set[Path]:
    return {path for pattern in patterns for path in folder.glob(pattern)}
