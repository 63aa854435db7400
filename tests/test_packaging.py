"""The installer's logic that needs neither NSIS nor Wine. `python run.py wine` tries the rest."""

from pathlib import Path, PurePosixPath

import pytest
from PySide6.QtGui import QImage

from windows import icon, nsis, user_path
from windows.layout import PACKAGES, files_in
from windows.licences import gather_licences
from windows.pruning import prune
from windows.wine.traces import registry_entries

BIN = r"C:\Users\张伟\bpdesk\bin"


def make_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin", "a;;b;", f"{BIN}2;" + "long;" * 500])
def test_the_path_gains_the_folder_once_and_is_then_as_it_was(path):
    added = user_path.including(path, BIN)
    assert added.split(";")[-1] == BIN
    assert user_path.including(added, BIN) == added
    assert user_path.without(added, BIN) == path


def test_the_folder_is_known_in_any_letter_case():
    assert user_path.without(f"a;{BIN.upper()}\\;b", BIN) == "a;b"


def test_files_are_removed_by_name_and_folders_from_the_deepest():
    files = [PurePosixPath(name) for name in ("a/b/$1.py", "top.exe")]
    adding, removing = nsis.file_macros(PurePosixPath("/from"), files).split("!macro RemoveFiles\n")
    assert adding.splitlines()[1:-1] == [
        'SetOutPath "$INSTDIR"',
        'File "/from/top.exe"',
        r'SetOutPath "$INSTDIR\a\b"',
        'File "/from/a/b/$1.py"',
    ]
    assert removing.splitlines()[:-1] == [
        r'Delete "$INSTDIR\a\b\$$1.py"',
        r'Delete "$INSTDIR\top.exe"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]


def test_pruning_keeps_what_is_linked_to_or_loaded_by_name(tmp_path):
    """Each file's text is the libraries that it links to."""
    qt = f"{PACKAGES}/PySide6"
    kept = {
        "msvcp140.dll": "",
        f"{qt}/QtGui.pyd": "QT6GUI.dll",
        f"{qt}/Qt6Gui.dll": "Qt6Core.dll",
        f"{qt}/Qt6Core.dll": "MSVCP140.dll ucrtbase.dll",
        f"{qt}/plugins/imageformats/qsvg.dll": "Qt6Svg.dll",
        f"{qt}/Qt6Svg.dll": "Qt6Gui.dll",
        f"{PACKAGES}/sklearn/.libs/vcomp140.dll": "",
        f"{PACKAGES}/numpy/testing/__init__.py": "",
    }
    unused = {
        "ucrtbase.dll": "",
        f"{qt}/QtQml.pyd": "Qt6Qml.dll",
        f"{qt}/Qt6Qml.dll": "Qt6Network.dll",
        f"{qt}/Qt6Network.dll": "Qt6Qml.dll Qt6Core.dll",
        f"{qt}/plugins/tls/qschannelbackend.dll": "Qt6Network.dll",
        f"{PACKAGES}/scipy/linalg/tests/data/sample.c": "",
    }
    make_files(tmp_path, kept | unused)
    prune(tmp_path, lambda binary: binary.read_text(encoding="utf-8").split())
    assert set(files_in(tmp_path)) == set(map(Path, kept))


def test_licences_are_gathered_from_wherever_a_package_keeps_them(tmp_path):
    files = {
        "maps-1.0.dist-info/METADATA": "Name: maps\nVersion: 1.0\nClassifier: License :: OSI Approved :: MIT License\n",
        "maps-1.0.dist-info/licenses/zlib.txt": "zlib's terms",
        "maps/data/COPYING": "the data's terms",
        "maps/license.py": "",
    }
    make_files(tmp_path / "packages", files | {"maps-1.0.dist-info/RECORD": "".join(f"{name},,\n" for name in files)})
    make_files(tmp_path, {"python/LICENSE": "Python's terms"})
    gather_licences(tmp_path / "out", tmp_path / "packages", {"python": tmp_path / "python"})
    expected = ("README.txt", "maps/METADATA", "maps/data/COPYING", "maps/licenses/zlib.txt", "python/LICENSE")
    assert set(files_in(tmp_path / "out")) == set(map(Path, expected))
    assert (tmp_path / "out" / "README.txt").read_text(encoding="utf-8").endswith("maps 1.0: MIT License\n")


def test_the_icon_file_holds_each_size(tmp_path):
    icon.write_icon(tmp_path / "bpdesk.ico")
    content = (tmp_path / "bpdesk.ico").read_bytes()
    assert content[:6] == bytes([0, 0, 1, 0, len(icon.SIZES), 0])
    for place, size in enumerate(icon.SIZES):
        entry = content[6 + 16 * place :]
        length, start = (int.from_bytes(entry[at : at + 4], "little") for at in (8, 12))
        image = QImage.fromData(content[start : start + length])
        assert (entry[0] or 256) == image.width() == size
        assert image.pixelColor(size // 2, size // 2).lightness() > 200  # the middle neuron


def test_a_registry_is_compared_without_its_times_or_wines_own_keys():
    text = 'WINE\n\n[Environment] 17\n#time=1d\n"A"=hex:01,\\\n  02\n\n[Software\\\\Wine\\\\Fonts] 18\n"B"="1"\n'
    assert list(registry_entries(text)) == ["Environment", 'Environment "A"=hex:01,  02']
