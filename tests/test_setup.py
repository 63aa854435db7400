import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import run
from docs.tools.settings_page import PAGE, settings_page


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_missing_library_is_named_as_debian_packs_it(library, package):
    assert run.debian_package(library) == package


def test_the_wheel_trains_a_sample_from_any_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=run.ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    program = "from bpdesk import locations, __main__; print(locations.RESOURCES); __main__.main()"
    output = subprocess.check_output(
        [sys.executable, "-c", program, "train", "--sample", "xor"], cwd=tmp_path, encoding="utf-8"
    )
    resources = Path(output.splitlines()[0]).resolve()
    assert resources.is_relative_to(tmp_path.resolve())
    assert (resources / "style.qss").exists()
    assert "the error goal was reached" in output


def test_the_settings_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == settings_page(), "run: python -m docs.tools.settings_page"
