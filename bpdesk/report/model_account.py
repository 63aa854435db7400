"""What the report says of the model: its shape, its training, the methods paragraph and the settings."""

from collections.abc import Iterator

from bpdesk import __version__
from bpdesk.charts.model_topology import model_topology
from bpdesk.charts.training import error_figure
from bpdesk.core.messages import phrase, tr
from bpdesk.core.settings import about
from bpdesk.core.settings.values import as_typed
from bpdesk.data.splits import Split
from bpdesk.data.table import table_of_lines
from bpdesk.model.priors import in_force
from bpdesk.model.run import Run
from bpdesk.model.validation.row_sets import SPLIT_NAMES
from bpdesk.report.blocks import Block, Heading, Paragraph, bullets, grids, pairs_grid, picture
from bpdesk.report.inline import REF
from bpdesk.report.wording import joined
from bpdesk.results.members import curve_of, leading_member, member_names, members, summary
from bpdesk.results.methods import methods_sentences
from bpdesk.results.runs import settings_in_words


def network(run: Run) -> Iterator[Block]:
    place = leading_member(run)
    yield Heading(tr("Network structure"))
    yield Paragraph(str(summary(run)))
    yield from bullets(run.outcome.choices)
    caption = member_names(run)[place] if len(members(run.model)) > 1 else tr("Structure of the network")
    lead = tr("{ref} shows the layers and their connections.", ref=REF)
    yield picture(model_topology(run.model, *place), lead, str(caption))


def training(run: Run) -> Iterator[Block]:
    yield Heading(tr("Training"))
    yield Paragraph(str(run.outcome.explanation))
    place = leading_member(run)
    history, meaning = curve_of(run, place)
    if history and len(members(run.model)) > 1:
        meaning = phrase("{member}. {text}", member=member_names(run)[place], text=meaning)
    lead = tr("{ref} shows the error during training.", ref=REF)
    yield picture(error_figure(history), lead, str(meaning), 0.42) if history else Paragraph(str(meaning))


def methods(run: Run) -> Iterator[Block]:
    roles = run.roles
    yield Heading(tr("Methods"))
    yield Paragraph(joined([run.verdict.headline] if run.outcome.given else methods_sentences(run, __version__)))
    notes = []
    for split, pinned in ((Split.TRAINING, roles.pinned_training), (Split.TEST, roles.pinned_test)):
        if rows := [row + 1 for row in sorted(pinned)]:
            notes.append(
                phrase("[Row|Rows] {rows} [is|are] pinned to this set: {split}.", split=SPLIT_NAMES[split], rows=rows)
            )
    for name, ends in roles.bounds.items():
        limits = [phrase("no limit") if end is None else end for end in ends]
        notes.append(phrase("Limits of “{name}”: {limits}.", name=name, limits=limits))
    notes += [
        phrase("Declared: {direction}.", direction=each.describe())
        for each in in_force(run.model_table, run.model_roles)
    ]
    yield from bullets(notes)


def settings(run: Run, formal: bool) -> Iterator[Block]:
    """A paper has no use for the command line's spelling, and sets two settings to a row."""
    if run.outcome.given:
        return
    chosen = settings_in_words(run.settings)
    caption, lead = tr("Training settings"), tr("{ref} lists every setting that had an effect.", ref=REF)
    if not any(target.reading for target in run.verdict.targets):
        chosen.pop("predict_for", None)  # The rows come in no groups.
    header = tr("Setting"), tr("Value")
    yield Heading(tr("Settings"))
    if formal:
        chosen.pop("workers", None)  # It changes no result.
        yield pairs_grid(caption, header, [(str(about(key).label), value) for key, value in chosen.items()], 2, lead)
        return
    lines = [
        [str(about(key).label), value, f"{key}={as_typed(getattr(run.settings, key))}"] for key, value in chosen.items()
    ]
    yield from grids(caption, table_of_lines([*header, tr("For --set")], lines), lead, None)
