"""`bpdesk explain`"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.contributions import contributions_of_row
from bpdesk.analysis.importance import MEASURE_NAMES, METHOD_NAMES, collinearity_notes, importance
from bpdesk.analysis.interactions import interactions
from bpdesk.cli.opening import open_project
from bpdesk.cli.output import deliver, print_json, print_table
from bpdesk.core.messages import tr

_PAIRS_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--method", choices=list(METHOD_NAMES), default="permutation", help="of importance")
    parser.add_argument("--row", type=int, metavar="N", help="also what each input adds to this row's prediction")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the importance as .csv or .xlsx")


def run(arguments: argparse.Namespace) -> None:
    project = open_project(arguments.project, arguments.output)
    context = AnalysisContext(project.trained_run, project.constraints)
    added = None if arguments.row is None else contributions_of_row(context, arguments.row - 1)
    ranked = importance(context, arguments.method)
    pairs = interactions(context, ranked)
    notes = [ranked.basis, *filter(None, [context.model_note]), *collinearity_notes(context)]
    if arguments.output:
        deliver(ranked.table(), arguments.output)
    if not arguments.json:
        print(context.run.verdict.headline, "", MEASURE_NAMES[ranked.method], sep="\n")
        print_table(ranked.table())
        print(*notes, sep="\n")
        if pairs.pairs:
            print("", tr("Strongest interactions, as shares of the prediction's variance"), sep="\n")
            print_table(pairs.table(_PAIRS_SHOWN))
        if added:
            print("", tr("What each input adds to the prediction for row {row}", row=arguments.row), sep="\n")
            print_table(added.table())
        return
    summary = {
        "method": ranked.method,
        "importance": _by_name(ranked.targets, context.names, ranked.shares),
        "values": _by_name(ranked.targets, context.names, ranked.values),
        "ranges": _by_name(ranked.targets, context.names, np.stack([ranked.low, ranked.high], axis=-1)),
        "inseparable": [note.arguments["names"] for note in notes if note.code == "inseparable"],
        "interactions": {
            name: [
                {"inputs": [context.names[index] for index in pair], "share": share}
                for pair, share in pairs.strongest(response)
            ]
            for response, name in enumerate(context.responses)
        },
        "notes": list(map(str, notes)),
        "verdict": context.run.verdict.summary(),
    }
    if added:
        parts = np.zeros((len(context.responses), len(context.names)))
        parts[:, context.free] = added.values
        summary["contributions"] = _by_name(context.responses, context.names, parts)
        summary["average"] = dict(zip(context.responses, added.average.tolist(), strict=True))
    print_json(summary)


def _by_name(targets: tuple[str, ...], inputs: tuple[str, ...], values: np.ndarray) -> dict[str, dict[str, Any]]:
    cells = np.where(np.isnan(values), np.array(None), values).tolist()
    return {target: dict(zip(inputs, row, strict=True)) for target, row in zip(targets, cells, strict=True)}
