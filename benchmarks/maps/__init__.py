"""Maps: `python -m benchmarks maps speed` and `python -m benchmarks maps spatial`."""

import argparse


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks maps")
    parser.add_argument("part", choices=("speed", "spatial"))
    parser.add_argument("--cells", type=float, default=25e6, help="for speed")
    parser.add_argument("--draws", type=int, default=20, help="for spatial")
    parser.add_argument("--effort", default="standard")
    arguments = parser.parse_args(argv)
    if arguments.part == "speed":
        from benchmarks.maps import speed

        speed.measure(int(arguments.cells), arguments.effort)
    else:
        from benchmarks.maps import spatial

        spatial.measure(arguments.draws, arguments.effort)
