"""Takes the manual's pictures of the real window: `python -m docs.tools.screenshots` (under `xvfb-run` on a server)."""

from pathlib import Path

from benchmarks.driving import fresh_window, settle
from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.gui.window import MainWindow
from bpdesk.locations import SAMPLES
from bpdesk.project.starting import with_roles
from samples.simulate import CERAMIC_TARGETS

IMAGES = Path(__file__).parents[1] / "images"


def shoot(window: MainWindow, name: str) -> None:
    settle(window)
    window.grab().save(str(IMAGES / f"{name}.png"))


def tutorial(window: MainWindow) -> None:
    document = window.document
    window.files.open_path(SAMPLES / "ceramic.csv")
    settle(window)
    purpose = window.importing.purpose
    purpose.set_project(with_roles(purpose.project, purpose.project.roles.assign("target", *CERAMIC_TARGETS)))
    shoot(window, "tutorial-open")
    window.importing.train_button.click()
    shoot(window, "tutorial-train")
    for page in ("results", "explore"):
        window.workbench.show_page(page)
        shoot(window, f"tutorial-{page}")
    loss, permittivity, change = CERAMIC_TARGETS
    document.edit(
        "Goals", constraints=Constraints((Goal(loss, high=1.0), Goal(permittivity, "maximize"), Goal(change, high=15)))
    )
    window.workbench.show_page("optimize")
    settle(window)
    window.workbench.page("optimize").find_button.click()
    shoot(window, "tutorial-recipes")
    document.close()


def susceptibility_map(window: MainWindow) -> None:
    window.files.open_sample("terrain")
    settle(window)
    window.commands.train.trigger()
    settle(window)
    window.workbench.show_page("predict")
    settle(window)
    layer = window.workbench.page("predict").map.kind
    layer.set_value("grade")
    layer.activated.emit(layer.currentIndex())
    shoot(window, "map")
    window.document.close()


def main() -> None:
    window = fresh_window()
    tutorial(window)
    susceptibility_map(window)
    window.files.open_sample("highway")
    settle(window)
    window.commands.train.trigger()
    shoot(window, "training")
    window.document.close()
    window.close()


if __name__ == "__main__":
    main()
