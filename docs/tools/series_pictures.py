"""Takes the pictures of a forecast, a compression and the lesson: `python -m docs.tools.series_pictures`."""

from typing import Any

from bpdesk.gui.window import MainWindow
from bpdesk.lesson.lesson import Stage
from bpdesk.project.samples import open_sample
from docs.tools.screenshots import fresh_window, settle, shoot


def show(window: MainWindow, sample: str, key: str, trained: bool = True) -> Any:
    window.document.open(open_sample(sample))
    if trained:
        window.document.trainer.train()
    settle(window)
    assert window.workbench is not None
    window.workbench.show_page(key)
    settle(window)
    return window.workbench.page(key)


def main() -> None:
    window = fresh_window()
    show(window, "airline", "results")
    shoot(window, "forecast")
    show(window, "digits", "results")
    window.document.pick_row(3)
    shoot(window, "compression")
    page = show(window, "xor", "training", trained=False)
    page.step.click()
    settle(window)
    page.lesson.stages.setCurrentIndex(Stage.OUTPUT_WEIGHTS - 1)
    shoot(window, "step-by-step")
    window.document.close()
    window.close()


if __name__ == "__main__":
    main()
