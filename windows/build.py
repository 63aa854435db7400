"""`python run.py package`: makes the installer and the portable zip in dist/."""

import argparse
import io
import shutil
import subprocess
import zipfile
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import pefile

from windows import nsis
from windows.downloads import install_conda, install_packages
from windows.icon import write_icon, write_panel
from windows.layout import (
    BUILD,
    DIST,
    HERE,
    INSTALLER,
    PACKAGES,
    PORTABLE,
    PROGRAM,
    PYTHON_LIBRARY,
    PYTHON_VERSION,
    ROOT,
    RUNTIME,
    files_in,
)
from windows.licences import add_system_texts, gather_licences
from windows.pruning import prune

_MOST_BYTES = 130_000_000
# Of Python's own dependencies, these are pruned whole.
_NOT_SHIPPED = ("ca-certificates", "tk", "tzdata", "ucrt")


def assemble() -> None:
    """Make the program's folder."""
    shutil.rmtree(PROGRAM, ignore_errors=True)
    runtime = PROGRAM / RUNTIME
    parts = install_conda(f"python={PYTHON_VERSION}", runtime)
    # conda's Python finds these through PATH. Beside the modules that link to them, they are found without it.
    for library in (runtime / "Library" / "bin").glob("*.dll"):
        if not (runtime / library.name).exists():
            library.rename(runtime / "DLLs" / library.name)
    # With this file Python ignores the registry, PYTHONPATH, the current folder and the user's own packages.
    isolation = (runtime / PYTHON_LIBRARY).with_suffix("._pth")
    isolation.write_text(f"DLLs\nLib\n{PACKAGES}\n", encoding="utf-8")
    install_packages(runtime, f"{ROOT}[maps,onnx]")
    _add_licences({name: path for name, path in parts.items() if name not in _NOT_SHIPPED and path.is_dir()})
    prune(runtime, _links_of)
    _compile(runtime / "Lib")
    shutil.copy(HERE / "user_path.py", runtime)
    write_icon(runtime / "bpdesk.ico")
    nsis.make("launcher.nsi", PROGRAM / "bpdesk.exe")
    _write_command(PROGRAM / "bin" / "bpdesk.exe")


def _add_licences(parts: dict[str, Path]) -> None:
    folder = PROGRAM / "licences"
    gather_licences(folder, PROGRAM / RUNTIME / PACKAGES, parts)
    add_system_texts(folder)
    launcher = next(file for file in distribution("distlib").files or () if file.name == "LICENSE.txt")
    (folder / "distlib.txt").write_bytes(launcher.read_binary())


def _links_of(binary: Path) -> list[str]:
    with pefile.PE(binary, fast_load=True) as file:
        kinds = ("DIRECTORY_ENTRY_IMPORT", "DIRECTORY_ENTRY_DELAY_IMPORT")
        file.parse_data_directories(
            [pefile.DIRECTORY_ENTRY[f"IMAGE_{kind}"] for kind in kinds], import_dllnames_only=True
        )
        return [entry.dll.decode() for kind in kinds for entry in getattr(file, kind, ())]


def _compile(folder: Path) -> None:
    """So that the first start is as quick as any, and Python writes nothing that the uninstaller does not know of."""
    compiler = BUILD / "compiler"
    install_conda(f"python={PYTHON_VERSION}", compiler, for_windows=False)
    # Not by timestamp, which a zip does not keep exactly.
    options = ["-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(PROGRAM)]
    subprocess.run([compiler / "bin" / "python", "-I", "-m", "compileall", *options, folder], check=True)


def _write_command(path: Path) -> None:
    """As pip makes a command: distlib's launcher, the interpreter to start, and a zip to run. But it can be moved."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "from bpdesk.__main__ import main\nraise SystemExit(main())\n")
    interpreter = rf"#!<launcher_dir>\..\{RUNTIME}\python.exe"
    path.parent.mkdir()
    path.write_bytes((files("distlib") / "t64.exe").read_bytes() + f"{interpreter}\r\n".encode() + script.getvalue())


def _write_zip(compression: int) -> None:
    with zipfile.ZipFile(PORTABLE, "w", compression, strict_timestamps=False) as archive:
        for file in files_in(PROGRAM):
            archive.write(PROGRAM / file, PROGRAM.name / file)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py package", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="do not compress, for a trial")
    quick = parser.parse_args().quick
    print("Gathering Python and the packages.", flush=True)
    assemble()
    print("Packing. Compression takes some minutes.", flush=True)
    DIST.mkdir(exist_ok=True)
    write_panel(BUILD / "panel.bmp")
    nsis.make_installer(PROGRAM, INSTALLER, compress=not quick)
    _write_zip(zipfile.ZIP_STORED if quick else zipfile.ZIP_DEFLATED)
    for path in (INSTALLER, PORTABLE):
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1e6:.0f} MB")
    if not quick and INSTALLER.stat().st_size > _MOST_BYTES:
        raise SystemExit(f"The installer is over {_MOST_BYTES / 1e6:.0f} MB. See windows/pruning.py.")


if __name__ == "__main__":
    main()
