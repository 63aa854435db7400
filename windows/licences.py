"""Gathers the licences of everything that is bundled into one folder."""

import re
import shutil
from collections.abc import Mapping
from importlib.metadata import Distribution, distributions
from pathlib import Path

from windows.layout import HERE, files_in

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_SHARED_DOCUMENTS = Path("/usr/share")
# Qt's and rasterio's wheels come under these, but do not hold them. Every Debian system does.
_STANDARD_TEXTS = ("Apache-2.0", "GPL-3", "LGPL-2.1", "LGPL-3", "MPL-1.1")


def gather_licences(folder: Path, packages: Path, others: Mapping[str, Path]) -> None:
    """Of each package in `packages`, and of `others`, which gives a folder of licences by name."""
    lines = []
    for package in sorted(distributions(path=[str(packages)]), key=lambda package: package.name.lower()):
        lines.append(f"{package.name} {package.version}: {licence_name(package)}")
        for file in package.files or ():
            # Some packages state their terms only in their description.
            if file.name == "METADATA" or (_LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")):
                _copy(packages / file, folder.joinpath(package.name, *file.parts[1:]))
    for name, source in others.items():
        for path in files_in(source):
            _copy(source / path, folder / name / path)
    notice = (HERE / "notice.txt").read_text(encoding="utf-8")
    (folder / "README.txt").write_text(notice + "\n".join(lines) + "\n", encoding="utf-8", newline="\r\n")


def add_system_texts(folder: Path) -> None:
    for name in _STANDARD_TEXTS:
        _copy(_SHARED_DOCUMENTS / "common-licenses" / name, folder / f"{name}.txt")
    _copy(_SHARED_DOCUMENTS / "doc" / "nsis" / "copyright", folder / "NSIS.txt")


def licence_name(package: Distribution) -> str:
    """Packages state it in one of three ways. The old `License` field may hold the whole text."""
    field = package.metadata.get_all
    classified = [entry.rpartition(" :: ")[2] for entry in field("Classifier", []) if entry.startswith("License ::")]
    stated = [text for text in field("License", []) if "\n" not in text]
    return ", ".join(field("License-Expression") or classified or stated) or "see its folder"


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
