"""What the report says of the model: its shape, its training, the methods paragraph and the settings."""

from collections.abc import Iterator

from bpdesk import __version__
from bpdesk.charts.model_topology import members, model_topology
from bpdesk.charts.training import error_figure
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.core.settings import about
from bpdesk.core.settings.values import as_typed
from bpdesk.data.splits import Split
from bpdesk.data.table import table_of_lines
from bpdesk.model.priors import in_force
from bpdesk.model.run import Run
from bpdesk.model.validation.row_sets import SPLIT_NAMES
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, pairs_grid, picture
from bpdesk.report.inline import REF
from bpdesk.report.results import sections_of
from bpdesk.report.wording import joined
from bpdesk.results.runs import settings_in_words, shape_of


def network(run: Run) -> Iterator[Block]:
    count = len(members(run.model))
    yield Heading(tr("The network"))
    if count > 1 and sections_of(run).averages:
        yield Paragraph(tr("The model is a weighted average of {count} networks.", count=count))
    elif count == 1:
        shape, weights = shape_of(run), run.model.parts[0].stack.architecture.weight_count
        text = tr(
            "The model is one {shape} network, with {weights} weights and thresholds.", shape=shape, weights=weights
        )
        yield Paragraph(text)
    yield from bullets(run.outcome.choices)
    caption = tr("The first of the networks") if count > 1 else tr("Structure of the network")
    yield picture(model_topology(run.model), tr("{ref} shows the layers and their connections.", ref=REF), caption)


def training(run: Run) -> Iterator[Block]:
    yield Heading(tr("Training"))
    yield Paragraph(str(run.outcome.explanation))
    if len(run.history.epochs):
        lead = tr("{ref} follows the error during training.", ref=REF)
        yield picture(error_figure(run.history), lead, tr("Error by epoch, on scaled values"), 0.42)


def methods(run: Run) -> Iterator[Block]:
    roles = run.roles
    yield Heading(tr("Methods"))
    yield Paragraph(joined(methods_sentences(run)))
    notes = []
    for split, pinned in ((Split.TRAINING, roles.pinned_training), (Split.TEST, roles.pinned_test)):
        if rows := [row + 1 for row in sorted(pinned)]:
            notes.append(phrase("Rows pinned to {split}: {rows}.", split=SPLIT_NAMES[split], rows=rows))
    for name, ends in roles.bounds.items():
        limits = [phrase("no limit") if end is None else end for end in ends]
        notes.append(phrase("Limits of “{name}”: {limits}.", name=name, limits=limits))
    notes += [
        phrase("Declared: {direction}.", direction=each.describe())
        for each in in_force(run.model_table, run.model_roles)
    ]
    yield from bullets(notes)


def methods_sentences(run: Run) -> list[Message]:
    if run.outcome.given:
        return [run.verdict.headline]
    chosen = settings_in_words(run.settings)
    made = phrase(
        "The model ({shape}) was trained by back-propagation with bpdesk {version} on a table of {rows} rows "
        "(task: {task}; algorithm: {algorithm}; seed: {seed}). Filling and scaling were learnt from the training "
        "rows alone, and held-out rows were never fitted. The same table, with the column roles above and the "
        "settings below, gives the same model again; so does running “bpdesk train” on the saved project.",
        shape=shape_of(run),
        version=__version__,
        rows=run.table.rows - len(run.roles.excluded),
        task=chosen["task"],
        algorithm=chosen["algorithm"],
        seed=run.settings.seed,
    )
    return [made, *filter(None, [run.verdict.method])]


def settings(run: Run, formal: bool) -> Iterator[Block]:
    """A paper has no use for the command line's spelling, and sets two settings to a row."""
    if run.outcome.given:
        return
    chosen = settings_in_words(run.settings)
    caption, lead = tr("Settings of the training"), tr("{ref} lists every setting that had an effect.", ref=REF)
    header = tr("Setting"), tr("Value")
    yield Heading(tr("The settings"))
    if formal:
        chosen.pop("workers", None)  # It changes no result.
        yield pairs_grid(caption, header, [(str(about(key).label), value) for key, value in chosen.items()], 2, lead)
        return
    lines = [
        [str(about(key).label), value, f"{key}={as_typed(getattr(run.settings, key))}"] for key, value in chosen.items()
    ]
    yield from grids(caption, table_of_lines([*header, tr("For --set")], lines), lead, None)
