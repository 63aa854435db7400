"""`bpdesk map`"""

import argparse
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.layer_options import add_layer_arguments, assignments, given_layers, progress_bar
from bpdesk.cli.opening import open_project, open_table
from bpdesk.cli.output import check_output, print_json, print_notes, print_table
from bpdesk.cli.reading_options import add_reading_arguments, refuse_reading_options
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import list_in_full, phrase
from bpdesk.maps.map import LayerKind, Map, area_for, make_map
from bpdesk.maps.writing import OUTPUT_SUFFIXES
from bpdesk.model.validation.metrics import for_json
from bpdesk.project.file import save_project

_PICTURES = (".png", ".svg", ".pdf")
_PICTURE_WIDTH_MM = 180
_OPTIONS: dict[LayerKind, str] = {
    "value": "output",
    "grade": "grades",
    "class": "classes",
    "extrapolation": "extrapolation",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add_layer_arguments(parser)
    add("--cells", type=Path, metavar="TABLE", help="a table of cells with coordinates, in place of rasters")
    add("--crs", default="", metavar="CODE", help="the coordinate system of that table, such as EPSG:4547")
    add("--fix", action="append", default=[], metavar="INPUT=VALUE", help="one value everywhere; repeatable")
    add("--class", "--target", dest="drawn", metavar="NAME", help="the class or the target to map")
    add("--breaks", metavar="HOW", help="the grades' limits: natural (default), quantiles, or four such as .1,.3,.5,.7")
    add("-o", "--output", type=Path, metavar="FILE", help="the probability or the number, as .tif, .asc or .png")
    add("--grades", type=Path, metavar="FILE", help="the grades, 1 to 5")
    add("--classes", type=Path, metavar="FILE", help="the class that the model decides on")
    add("--extrapolation", type=Path, metavar="FILE", help="1 where the model is outside its training data")
    add("--save", action="store_true", help="keep the map in the project, for the window and the report")
    add("--json", action="store_true", help="print the grades as JSON")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    files = {kind: path for kind, option in _OPTIONS.items() if (path := getattr(arguments, option))}
    layers = given_layers(arguments)
    for path in files.values():
        check_output(path, arguments.cells, *(Path(layer.path) for layer in layers))
        if path.suffix.lower() not in (*OUTPUT_SUFFIXES, *_PICTURES):
            raise BpdeskError(
                "unknown_format",
                "A map can be saved as .tif, .asc, .png, .svg or .pdf, but not as “{path}”.",
                path=path,
            )
    project = open_project(arguments.project, *files.values())
    trained = project.run_for("map")
    if arguments.cells is None:
        refuse_reading_options(arguments)
    cells = arguments.cells and open_table(arguments.cells, arguments, trained.model.input_kinds)
    fixed = assignments(arguments.fix, "fix")
    with progress_bar() as progress:
        choices = fixed, arguments.drawn, arguments.breaks, arguments.crs
        shown = make_map(trained, area_for(trained, project.area, layers, cells, *choices, progress), progress)
    shown.require(list(files))
    if rasters := {kind: path for kind, path in files.items() if path.suffix.lower() not in _PICTURES}:
        with progress_bar() as progress:
            shown.write(rasters, progress)
    for kind in files.keys() - rasters.keys():
        _draw(shown, kind, files[kind])
    if arguments.save:
        save_project(replace(project, area=shown.area), arguments.project)
    doubts = [trained.verdict.headline] if trained.verdict.tone == "danger" else []
    print_notes((*doubts, *shown.notes()))
    if "class" in rasters:
        codes = [f"{code} = {level}" for code, level in enumerate(shown.levels("class"))]
        print_notes([phrase("The codes in “{path}”: {codes}.", path=rasters["class"], codes=list_in_full(codes))])
    if arguments.json:
        print_json(_summary(shown))
    else:
        print(f"{shown.kinds['value']}. {shown.headline()}")
        print_table(shown.grade_table())


def _draw(shown: Map, kind: LayerKind, path: Path) -> None:
    from bpdesk.charts.files import PrintSettings, write_drawing
    from bpdesk.charts.headless import start_qt
    from bpdesk.charts.maps import map_figure

    start_qt()
    figure = map_figure(shown, kind)
    write_drawing(figure, PrintSettings(_PICTURE_WIDTH_MM, _PICTURE_WIDTH_MM * figure.aspect()), path)


def _summary(shown: Map) -> object:
    return for_json(
        {
            "output": shown.run.model.output_names[shown.output],
            "limits": shown.limits,
            "area_shares": shown.area_shares,
            "event_shares": shown.event_shares,
            "frequency_ratios": shown.frequency_ratios,
            "held_out_events": len(shown.held_out_events),
            "success_rate_auc": shown.success_rate and shown.success_rate.area_under,
            "extrapolation_share": shown.outside_share,
        }
    )
