import shutil
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import run
from docs.tools.settings_page import settings_pages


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


def test_only_the_missing_test_programs_are_installed(monkeypatch):
    monkeypatch.setattr(run.shutil, "which", lambda program: program != "soffice")
    assert run.missing_packages(run.TEST_PROGRAMS) == ["libreoffice-calc"]


@pytest.mark.parametrize(("options", "summary"), [([], "5 skipped"), (["--no-skips"], "2 failed, 1 skipped, 2 errors")])
def test_no_skips_fails_every_skip_but_that_for_the_shared_data(options, summary, tmp_path):
    folder = tmp_path / "project" / "tests"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), folder)
    (folder / "test_module.py").write_text("import pytest\npytest.importorskip('absent')", encoding="utf-8")
    (folder / "test_each.py").write_text(
        """import pytest
def test_inside(): pytest.skip("no program")
def test_import(): pytest.importorskip("absent")
@pytest.mark.skipif(True, reason="no program")
def test_marked(): pass
def test_real_table(shared_data): pass
""",
        encoding="utf-8",
    )
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors", folder, *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.stdout.splitlines()[-1].startswith(summary)
    assert bool(done.returncode) == bool(options)


def test_the_wheel_trains_a_sample_from_any_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=run.ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    program = "from bpdesk import locations, __main__; print(locations.RESOURCES); __main__.main()"
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", program, "train", "--sample", "xor"], cwd=tmp_path, encoding="utf-8"
    )
    resources = Path(output.splitlines()[0]).resolve()
    assert resources.is_relative_to(tmp_path.resolve())
    assert (resources / "style.qss").exists()
    assert "the error goal was reached" in output


def test_the_checkout_is_found_from_a_pth_file_that_any_code_page_can_read(tmp_path, monkeypatch):
    checkout = tmp_path.resolve() / "神经网"
    link = checkout / ".venv" / "Lib" / "site-packages" / "_editable_impl_bpdesk.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(checkout), encoding="utf-8")
    run.link_relatively(checkout / ".venv", checkout)
    monkeypatch.setattr(sys, "path", list(sys.path))
    site.addsitedir(link.parent)
    assert link.read_bytes().isascii() and Path(sys.path[-1]) == checkout


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C there would reach the whole console, and pytest with it")
def test_ctrl_c_leaves_the_command_time_to_save():
    command = """import os, signal, time
signal.signal(signal.SIGINT, lambda *_: None)
time.sleep(0.1)
os.killpg(0, signal.SIGINT)
time.sleep(0.4)
print("saved")"""
    program = """import run, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(run.start(sys.argv[1:]))"""
    words = [sys.executable, "-c", program, sys.executable, "-c", command]
    done = subprocess.run(words, cwd=run.ROOT, capture_output=True, text=True, start_new_session=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "saved\n", "")


def test_the_settings_reference_is_current():
    for page, text in settings_pages().items():
        assert page.read_text(encoding="utf-8") == text, "run: python -m docs.tools.settings_page"
