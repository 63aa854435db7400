"""Gets Python from conda-forge, and packages with uv, which can choose them for another system."""

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler

from windows.layout import BUILD, PACKAGES, PYTHON_VERSION

_CACHE = BUILD / "conda"


def install_conda(spec: str, folder: Path, for_windows: bool = True) -> dict[str, Path]:
    """Gives each package's name and its folder of licences."""
    system = rattler.Subdir("win-64") if for_windows else rattler.Subdir.current()
    windows = rattler.GenericVirtualPackage(
        rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    )

    async def install() -> list[rattler.RepoDataRecord]:
        records = await rattler.solve(
            ["conda-forge"],
            [spec],
            platforms=[system, rattler.Subdir("noarch")],
            virtual_packages=[windows] if for_windows else rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, folder, cache_dir=_CACHE, platform=system, show_progress=False)
        return records

    return {
        found.name.normalized: _CACHE / f"{found.name.normalized}-{found.version}-{found.build}" / "info" / "licenses"
        for found in asyncio.run(install())
    }


def install_packages(runtime: Path, *requirements: str) -> None:
    """Into a Windows Python. Those that it has already keep their versions."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    target += ["--python", sys.executable, "--target", str(runtime / PACKAGES), "--link-mode", "copy"]
    # uv would otherwise reuse an earlier wheel of the checkout for as long as pyproject.toml is unchanged.
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--refresh-package", "bpdesk"]
    subprocess.run([*command, *target, *requirements], check=True)
