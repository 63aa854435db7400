"""A Chinese user's whole time with bpdesk, from installing it to removing it. The first thing wrong ends the trial."""

import json
import shutil
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import rasterio
from onnx.reference import ReferenceEvaluator

import bpdesk
from windows import nsis
from windows.layout import INSTALLER, PORTABLE, PROGRAM, RUNTIME, files_in
from windows.wine.prefix import CHINESE, Wine
from windows.wine.traces import traces

_PATIENCE_SECONDS = 1200
_REFUSED = 2
# Of a simulated table. Auto starts no workers for much fewer.
_ROWS = 2000
_INPUTS = ("水泥", "水", "矿渣", "龄期")
# Longer than NSIS can hold.
_LONG_PATH = ";".join(rf"%USERPROFILE%\工具\{number}" for number in range(100))


def check(holds: object, claim: str, found: object = "") -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}\n{found}")
    print(f"ok  {claim}", flush=True)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: gave up waiting for {what}")
        time.sleep(1)


class Trial:
    def __init__(self, wine: Wine) -> None:
        self.wine, self.screen = wine, wine.screen
        self.program = wine.home / "我的 程序" / "bpdesk"
        self.work = wine.home / "Documents" / "试验 数据"
        self.project = self.work / "混凝土.bpdesk"
        self.pictures = wine.folder / "pictures"
        self.pictures.mkdir()

    def run(self) -> None:
        self.work.mkdir(parents=True)
        self.program.parent.mkdir()
        self._set_path(_LONG_PATH)
        before = self._traces()
        # Wine passes no long PATH on to programs, so that comes back only for the upgrade.
        self._set_path(r"C:\tools")
        self.install()
        self.use_the_window()
        self.use_the_command()
        self.open_from_windows()
        self.upgrade()
        self.uninstall(before)
        self.use_the_zip()
        print(f"All passed. Pictures are in {self.pictures}.")

    def install(self) -> None:
        """Over an earlier version that has one file, which this version lacks."""
        earlier = self.wine.folder / "earlier"
        (earlier / RUNTIME).mkdir(parents=True)
        (earlier / RUNTIME / "obsolete.txt").touch()
        nsis.make_installer(earlier, earlier.with_suffix(".exe"), compress=False, version="0.0.1")
        # NSIS wants the folder last and without quotes, which Wine would put round a word with a space.
        folder = f"/D={self.wine.name(self.program)}".split(" ")
        self._click_through("install-en", earlier.with_suffix(".exe"), *folder, locale="C.UTF-8")
        check((self.program / RUNTIME / "obsolete.txt").exists(), "the installer writes to a Chinese folder")
        self._click_through("install-zh", INSTALLER)
        self._see_window("^bpdesk$", "first-start")
        self._close_window()
        self._check_files("a newer version replaces the earlier one in its folder, and opens the window")

    def use_the_window(self) -> None:
        random = np.random.default_rng(0)
        x = random.uniform([200, 140, 0, 3], [500, 220, 150, 90], (_ROWS, 4))
        strength = 6 * (x[:, 0] + 0.6 * x[:, 2]) / x[:, 1] * np.log(x[:, 3]) + random.normal(0, 1, len(x))
        header = ",".join([*_INPUTS, "强度"])
        np.savetxt(
            self.work / "混凝土.csv", np.c_[x, strength], "%.2f", ",", header=header, comments="", encoding="gbk"
        )
        # `start` hands on no streams, as Explorer does not.
        script = Path(__file__).with_name("in_window.py")
        self.wine.run("start", "/wait", self.program / RUNTIME / "pythonw.exe", script, self.work)
        seen = json.loads((self.work / "seen.json").read_text(encoding="utf-8"))
        for picture in self.work.glob("*.png"):
            shutil.move(picture, self.pictures)
        logs = [log.read_text(encoding="utf-8") for log in self.wine.home.rglob("bpdesk.log")]
        check(not (seen["console"] or seen["errors"] or logs), "with no console, every page opens", (seen, logs))
        check(
            seen.get("workers", 0) + 1 == min(seen["cores"], 8) and seen["done_by_workers"] == seen["shared"],
            f"Auto uses all {seen['cores']} cores: workers did {seen['done_by_workers']} of {seen['shared']} jobs",
            seen,
        )
        check(seen["reopened"] == "auto", "the project is saved, and opens again with its model", seen)
        with zipfile.ZipFile(self.work / "报告.docx") as report:
            text = report.read("word/document.xml").decode()
        check("强度" in text and "训练" in text, "the window writes a Word report in Chinese")

    def use_the_command(self) -> None:
        self._bpdesk("predict", self.project.name, "混凝土.csv", "-o", "预测.csv")
        table = np.genfromtxt(self.work / "预测.csv", delimiter=",", names=True, encoding="utf-8-sig")
        predicted, x = table["强度_predicted"], np.column_stack([table[name] for name in _INPUTS])
        here = np.asarray(bpdesk.load(self.project).predict(x)).ravel()
        check(np.allclose(predicted, here, rtol=1e-4), "`bpdesk` is on the PATH, and predicts as Linux does")
        self._bpdesk("export", self.project.name, "-o", "模型.onnx")
        model = onnx.load(self.work / "模型.onnx")
        given = model.graph.input[0]
        kind = onnx.helper.tensor_dtype_to_np_dtype(given.type.tensor_type.elem_type)
        outputs = list(ReferenceEvaluator(model).run(None, {given.name: x.astype(kind)}))
        check(np.allclose(np.ravel(outputs[0]), here, rtol=1e-3), "the ONNX export gives the same predictions")
        self._bpdesk("train", "--sample", "terrain", "--algorithm", "lm", "-o", "滑坡.bpdesk")
        self._bpdesk("map", "滑坡.bpdesk", "-o", "易发性.tif")
        with rasterio.open(self.work / "易发性.tif") as raster:
            chances = raster.read(1, masked=True)
            check(raster.crs and 0 <= chances.min() < 0.5 < chances.max() <= 1, "a map is written as a GeoTIFF")
        self._bpdesk("report", "滑坡.bpdesk", "-o", "滑坡.pdf", "--language", "zh")
        check((self.work / "滑坡.pdf").read_bytes().startswith(b"%PDF"), "its report is written as a PDF")

    def open_from_windows(self) -> None:
        self.wine.start("start", next(self.wine.home.glob("**/Start Menu/Programs/bpdesk.lnk")))
        self._see_window("^bpdesk$", "start-menu")
        self._close_window()
        check(True, "the Start menu's entry opens the window")
        with self.wine.user_classes(".bpdesk", "bpdesk.project"):
            self.wine.start("start", self.project)
            self._see_window(self.project.name, "association")
        check(True, "a .bpdesk file opens in bpdesk")
        self.wine.run(INSTALLER, "/S", status=_REFUSED)
        self._close_window()
        self._check_files("the installer changes nothing while bpdesk is open")

    def upgrade(self) -> None:
        preferences = self.wine.run("reg", "query", r"HKCU\Software\bpdesk", "/s")
        self._set_path(_LONG_PATH)
        self.wine.run(INSTALLER, "/S")
        self._check_files("a silent upgrade replaces the program in place")
        check(self.wine.run("reg", "query", r"HKCU\Software\bpdesk", "/s") == preferences, "preferences stay")

    def uninstall(self, before: set[str]) -> None:
        kept = Path(shutil.copy(self.project, self.program / RUNTIME))
        self._click_through("uninstall-zh", self.program / "uninstall.exe")
        after = self._traces()
        users = {
            path.relative_to(self.wine.drive).as_posix() for path in (kept, *kept.parents[:2], *self.work.iterdir())
        }
        check(kept.exists() and self.project.exists(), "uninstalling leaves projects, even one in the program's folder")
        # NSIS uninstalls from a copy of itself in the temporary folder, which cannot remove itself.
        changes = sorted(trace for trace in (after ^ before) - users if "~nsu" not in trace)
        check(not changes, "all other files, the registry and the PATH are as before", "\n".join(changes))

    def use_the_zip(self) -> None:
        folder = self.wine.home / "便携 版"
        with zipfile.ZipFile(PORTABLE) as archive:
            archive.extractall(folder)
        output = self.wine.run(folder / PROGRAM.name / "bin" / "bpdesk.exe", "train", "--sample", "xor")
        self.wine.start(folder / PROGRAM.name / "bpdesk.exe", self.project)
        self._see_window(self.project.name, "portable")
        self._close_window()
        check(output, "the portable zip trains, and opens a project")

    def _set_path(self, path: str) -> None:
        self.wine.run("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f")

    def _bpdesk(self, *words: str) -> None:
        self.wine.run("cmd", "/c", "bpdesk", *words, cwd=self.work)

    def _check_files(self, claim: str) -> None:
        changes = set(files_in(self.program)) ^ {*files_in(PROGRAM), Path("uninstall.exe")}
        check(not changes, claim, sorted(changes)[:20])

    def _click_through(self, name: str, *command: str | Path, locale: str = CHINESE) -> None:
        """Press Enter until the last page has gone. Keeps pictures of the first page, the last and one between."""
        title = r"^bpdesk .+"
        self.wine.start(*command, LC_ALL=locale)
        wait_for(lambda: self.screen.windows(title), name)
        pictures = []

        def press_enter() -> bool:
            time.sleep(2)
            if shown := self.screen.windows(title):
                pictures.append(self.screen.picture())
                self.screen.press(title, "Return")
            return not shown

        wait_for(press_enter, f"the end of {name}")
        for number, place in enumerate((0, len(pictures) // 2, -1), 1):
            pictures[place].save(str(self.pictures / f"{name}-{number}.png"))

    def _see_window(self, title: str, picture: str) -> None:
        wait_for(lambda: self.screen.windows(title), f"the window “{title}”")
        time.sleep(5)
        self.screen.picture().save(str(self.pictures / f"{picture}.png"))

    def _close_window(self) -> None:
        self.screen.press("bpdesk$", "ctrl+q")
        wait_for(lambda: "pythonw.exe" not in self.wine.run("tasklist"), "the window to close")

    def _traces(self) -> set[str]:
        self.wine.shut_down()
        found = traces(self.wine.folder / "prefix")
        self.wine.boot()
        return found
