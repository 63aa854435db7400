"""Runs the checkout's tests on the Python and the pruned packages that users get."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence

from windows.downloads import install_packages
from windows.layout import PACKAGES, PROGRAM, ROOT, RUNTIME
from windows.wine.prefix import fresh_prefix

# Linters, and the limit on NumPy that is there for one of them.
_NOT_NEEDED = ("import-linter", "mypy", "numpy", "ruff")
# For one test. Wine is slower than Linux, and on Windows a test that runs out of time ends the whole run.
_MOST_SECONDS = 900


def run_suite(arguments: Sequence[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with fresh_prefix("tests", user="张伟") as wine:
        runtime = wine.drive / RUNTIME
        # Without its isolation, so that the tests and the programs that they start import the checkout.
        shutil.copytree(PROGRAM / RUNTIME, runtime, ignore=shutil.ignore_patterns("*._pth"))
        shutil.rmtree(runtime / PACKAGES / "bpdesk")
        install_packages(
            runtime, *(name for name in project["optional-dependencies"]["test"] if not name.startswith(_NOT_NEEDED))
        )
        # Wine aborts in CopyFile2, and shutil does without it.
        (runtime / PACKAGES / "sitecustomize.py").write_text("import _winapi; del _winapi.CopyFile2", "ascii")
        # Qt finds no fonts by itself when it draws off the screen.
        fonts = wine.drive / "fonts"
        fonts.mkdir()
        for family in ("sans-serif", "sans-serif:bold"):
            shutil.copy(subprocess.check_output(["fc-match", "--format=%{file}", family], text=True), fonts)
        # Wine drops Qt's variables, unless their names start with its own.
        environment = {"PYTHONPATH": wine.name(ROOT), "WINEQT_QPA_FONTDIR": wine.name(fonts)}
        command = ["-m", "pytest", f"--timeout={_MOST_SECONDS}", *arguments]
        with wine.start(runtime / "python.exe", *command, cwd=ROOT, **environment) as tests:
            assert tests.stdout
            sys.stdout.writelines(tests.stdout)
        return tests.returncode
