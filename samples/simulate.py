"""Makes the simulated samples: `python samples/simulate.py`.

The models below are ours. They have the form of the physics, and are fitted to no measurement. Their known truth
lets tests check importance and recipe search.
"""

from __future__ import annotations

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

DOPANT_RANGES = {
    "Nb2O5_mol_pct": (0.5, 2.5),
    "Co3O4_mol_pct": (0.1, 0.9),
    "Sm2O3_mol_pct": (0.0, 1.0),
    "MgO_mol_pct": (0.0, 2.0),
    "MnO2_mol_pct": (0.0, 0.4),
}
CERAMIC_TARGETS = ("loss_pct", "permittivity", "max_capacitance_change_pct")


def ceramic_truth(dopants: np.ndarray) -> np.ndarray:
    """Doped BaTiO3 with core-shell grains: rows x 5 dopants -> rows x 3 properties, without noise.

    Dopants grow a paraelectric shell, which lowers the permittivity and flattens its change with temperature. Donors
    (Nb, Sm) and acceptors (Co, Mg) that do not balance leave charge carriers, which add loss; Mn traps electrons.
    """
    niobium, cobalt, samarium, magnesium, manganese = dopants.T
    core = np.exp(-(0.42 * niobium + 0.50 * samarium + 0.13 * magnesium + 0.12 * cobalt))
    imbalance = 0.8 * niobium + 0.6 * samarium - 1.3 * cobalt - 0.15 * magnesium - 0.7
    loss = 0.55 + 1.25 * np.exp(-5 * manganese) + 0.6 * imbalance**2
    permittivity = (1300 + 5200 * core) * (1 - 0.03 * manganese)
    change = 7 + 62 * core**2 + 2.0 * imbalance**2
    return np.column_stack([loss, permittivity, change])


def ceramic(random: np.random.Generator, rows: int = 90) -> Iterable[Sequence[object]]:
    """A Latin hypercube over the dopants, measured with 1% noise."""
    low, high = np.array(list(DOPANT_RANGES.values())).T
    cells = np.column_stack([random.permutation(rows) for _ in low])
    dopants = np.round(low + (high - low) * (cells + 0.5) / rows, 3)
    measured = ceramic_truth(dopants) * random.normal(1, 0.01, (rows, 3))
    yield (*DOPANT_RANGES, *CERAMIC_TARGETS)
    for amounts, (loss, permittivity, change) in zip(dopants, measured, strict=True):
        yield (*amounts, f"{loss:.3f}", f"{permittivity:.0f}", f"{change:.2f}")


def landslide(random: np.random.Generator, rows: int = 180) -> Iterable[Sequence[object]]:
    """Slopes in an earthquake. One slides when its pseudo-static factor of safety, with 12% scatter, is under 1."""
    grade = random.integers(1, 6, rows)  # 1 is hard rock, 5 is loose soil
    slope, height = random.integers(15, 61, rows), random.integers(20, 301, rows)
    cutting, distance = random.integers(50, 801, rows), random.integers(5, 121, rows)
    intensity = np.clip(np.round(12.5 - 1.25 * np.log(distance) + random.normal(0, 0.6, rows)), 6, 11).astype(int)
    shaking = 0.04 * 1.7 ** (intensity - 6) * (1 + cutting / 1600) * (30 / (distance + 10)) ** 0.2
    angle, friction = np.radians(slope), np.radians(52 - 4.0 * grade)
    holding = (60 - 9 * grade) / (12 * np.sqrt(height)) + (np.cos(angle) - shaking * np.sin(angle)) * np.tan(friction)
    safety = holding / (np.sin(angle) + shaking * np.cos(angle)) * random.lognormal(0, 0.12, rows)
    yield (
        "lithology_grade",
        "slope_deg",
        "height_m",
        "cutting_depth_m",
        "epicentral_distance_km",
        "intensity",
        "outcome",
    )
    yield from zip(
        grade, slope, height, cutting, distance, intensity, np.where(safety < 1, "slide", "stable"), strict=True
    )


def sine(random: np.random.Generator, rows: int = 80) -> Iterable[Sequence[object]]:
    x = np.round(np.linspace(0, 2 * np.pi, rows), 3)
    yield "x", "y"
    yield from zip(x, np.round(np.sin(x) + random.normal(0, 0.1, rows), 3), strict=True)


if __name__ == "__main__":
    for simulate in (ceramic, landslide, sine):
        with Path(__file__).with_name(f"{simulate.__name__}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(simulate(np.random.default_rng(1)))
