"""`bpdesk extract`"""

import argparse
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.layer_options import add_layer_arguments, given_layers, progress_bar
from bpdesk.cli.opening import open_table
from bpdesk.cli.output import check_output, deliver, print_notes
from bpdesk.cli.reading_options import add_reading_arguments
from bpdesk.core.messages import tr
from bpdesk.locations import PROJECT_SUFFIX
from bpdesk.maps.area import area_of_rasters
from bpdesk.maps.extraction import extract
from bpdesk.project.file import save_project
from bpdesk.project.from_rasters import project_from_rasters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("points", type=Path, metavar="POINTS", help="a table with coordinates, such as an inventory of landslides")
    add_layer_arguments(parser)
    add("--category", action="append", default=[], metavar="INPUT", help="its raster holds class codes; repeatable")
    add("--number", action="append", default=[], metavar="INPUT", help="its raster holds quantities; repeatable")
    add("--target", action="append", default=[], metavar="COL", help="the column that a project is to predict")
    add("--non-events", type=float, default=0, metavar="N", help="all points are events: draw N other places for each")
    add("--clearance", type=float, default=0, metavar="METRES", help="their least distance from an event")
    add("--seed", type=int, default=0, help="of that draw")
    add("-o", "--output", type=Path, metavar="FILE", help="a .bpdesk project, .csv or .xlsx (default: print CSV)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    output, layers = arguments.output, given_layers(arguments)
    check_output(output, arguments.points, *(Path(layer.path) for layer in layers))
    points = open_table(arguments.points, arguments, {})
    categories = dict.fromkeys(arguments.category, True) | dict.fromkeys(arguments.number, False)
    drawing = arguments.non_events, arguments.clearance, abs(arguments.seed)
    with progress_bar() as progress:
        area = area_of_rasters(layers, progress)
        if output and output.suffix.lower() == PROJECT_SUFFIX:
            project = project_from_rasters(points, area, arguments.target, categories, *drawing, progress)
            table = project.table
            save_project(replace(project, name=output.stem), output)
        else:
            table = extract(points, area, categories, *drawing, progress)
            deliver(table, output)
    print_notes((*points.notes, *table.notes))
    if classed := [name for name in area.cells.names if table[name].kind == "category"]:
        print_notes([tr("Treated as class codes: {names}. Use --number to treat one as numeric.", names=classed)])
