"""The update rules, by the algorithm's name."""

from bpdesk.engine.trainers.base import Trainer
from bpdesk.engine.trainers.descent import AdaptiveRate, Descent, Momentum
from bpdesk.engine.trainers.levenberg import LevenbergMarquardt
from bpdesk.engine.trainers.online import Online

TRAINERS: dict[str, type[Trainer]] = {
    "online": Online,
    "gd": Descent,
    "gdm": Momentum,
    "gda": AdaptiveRate,
    "gdx": AdaptiveRate,
    "lm": LevenbergMarquardt,
}
