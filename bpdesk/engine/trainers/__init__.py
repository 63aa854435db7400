"""The update rules, by the algorithm's name."""

from bpdesk.engine.trainers.adam import Adam
from bpdesk.engine.trainers.base import Trainer
from bpdesk.engine.trainers.conjugate import ScaledConjugateGradient
from bpdesk.engine.trainers.descent import AdaptiveRate, Descent, Momentum
from bpdesk.engine.trainers.lbfgs import LimitedMemoryBfgs
from bpdesk.engine.trainers.levenberg import BayesianRegularisation, LevenbergMarquardt
from bpdesk.engine.trainers.online import Online
from bpdesk.engine.trainers.rprop import Rprop

TRAINERS: dict[str, type[Trainer]] = {
    "online": Online,
    "gd": Descent,
    "gdm": Momentum,
    "gda": AdaptiveRate,
    "gdx": AdaptiveRate,
    "rprop": Rprop,
    "scg": ScaledConjugateGradient,
    "lbfgs": LimitedMemoryBfgs,
    "lm": LevenbergMarquardt,
    "br": BayesianRegularisation,
    "adam": Adam,
}
