"""The options that name rasters, and the progress bar of the commands that read them."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bpdesk.core.errors import BpdeskError
from bpdesk.data.table import fold_name
from bpdesk.maps.area import Progress
from bpdesk.maps.cells import parse_codes
from bpdesk.maps.rasters import Layer


def add_layer_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--layer",
        action="append",
        default=[],
        metavar="INPUT=FILE",
        help="an input's raster, .tif or .asc; a FILE alone is for the input of its name; repeatable",
    )
    parser.add_argument(
        "--codes",
        action="append",
        default=[],
        metavar="INPUT=1:NAME,2:NAME",
        help="the class that each number of a raster stands for; repeatable",
    )


def given_layers(arguments: argparse.Namespace) -> list[Layer]:
    codes = {fold_name(name): parse_codes(text) for name, text in assignments(arguments.codes, "codes").items()}
    layers = []
    for text in arguments.layer:
        name, equals, path = text.partition("=")
        if not equals or Path(text).is_file():
            name, path = Path(text).stem, text
        layers.append(Layer(name.strip(), path, codes.pop(fold_name(name), {})))
    if codes:
        raise BpdeskError("codes_without_layer", "--codes names “{name}”, which no --layer does.", name=min(codes))
    return layers


def assignments(texts: Iterable[str], option: str) -> dict[str, str]:
    found = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise BpdeskError(
                "bad_input_value", "--{option} takes INPUT=VALUE, not “{text}”.", option=option, text=text
            )
        found[name.strip()] = value
    return found


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On a terminal only."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, bar_format=layout, file=sys.stderr, disable=None, leave=False, delay=0.3) as bar:
        yield lambda fraction: bar.update(fraction - bar.n)
