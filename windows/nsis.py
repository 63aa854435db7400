"""Runs NSIS, and writes the lists of files for installer.nsi."""

import subprocess
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePath, PureWindowsPath

from bpdesk import __version__
from windows.layout import BUILD, HERE, PYTHON_LIBRARY, files_in


def make(script: str, output: Path, **values: object) -> None:
    values = {"OUTPUT": output, "VERSION": __version__, "BUILD": BUILD, "PYTHON_LIBRARY": PYTHON_LIBRARY} | values
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / script], check=True)


def make_installer(source: Path, output: Path, compress: bool, version: str = __version__) -> None:
    files = files_in(source)
    listing = source.with_name(f"{source.name}.nsh")
    listing.write_text(file_macros(source, files), encoding="utf-8")
    kibibytes = sum((source / file).stat().st_size for file in files) // 1024
    make("installer.nsi", output, FILES=listing, SIZE=kibibytes, COMPRESS=int(compress), VERSION=version)


def file_macros(source: Path, files: Sequence[PurePath]) -> str:
    """Files are removed by name and folders only when empty, so whatever a user saved among them stays."""
    adding = []
    for folder, inside in groupby(sorted(files, key=lambda file: file.parent), lambda file: file.parent):
        adding += [f"SetOutPath {_installed(folder)}", *(f'File "{source / file}"' for file in inside)]
    folders = sorted({folder for file in files for folder in file.parents if folder.parts}, reverse=True)
    removing = [*(f"Delete {_installed(file)}" for file in files), *(f"RMDir {_installed(path)}" for path in folders)]
    return "\n".join(["!macro AddFiles", *adding, "!macroend", "!macro RemoveFiles", *removing, "!macroend", ""])


def _installed(path: PurePath) -> str:
    return '"{}"'.format(PureWindowsPath("$INSTDIR", *(part.replace("$", "$$") for part in path.parts)))
