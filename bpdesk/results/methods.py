"""The methods paragraph, made from what the model really holds and not from what was asked for."""

from collections.abc import Iterator

from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import about
from bpdesk.core.settings.network import SEARCH_INITS
from bpdesk.data.splits import Split
from bpdesk.engine.defaults import scaling_of
from bpdesk.model.predictor.part import Part
from bpdesk.model.run import Run
from bpdesk.model.single.description import is_taught
from bpdesk.model.studies.study import START_NAMES
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import SPLIT_NAMES
from bpdesk.results.members import Share, is_direct, is_quadratic, is_radial, members, shape, shares_by_target, summary

_MOST_TARGETS_DESCRIBED = 12


def methods_sentences(run: Run, version: str) -> list[Message]:
    """The data, the model, its training, how it was scored, and how to get it again. `version` is bpdesk's."""
    made_with = phrase(
        "The model was made with bpdesk {version} from a table of {rows} rows (task: {task}; seed: {seed}).",
        version=version,
        rows=run.table.rows - len(run.roles.excluded),
        task=about("task").choices[run.settings.task],
        seed=run.settings.seed,
    )
    training = _by_auto(run) if run.settings.algorithm == "auto" else _by_hand(run)
    return [made_with, summary(run), *_purpose(run), *training, *_preparation(run), *_scoring(run), _repeating(run)]


def _purpose(run: Run) -> Iterator[Message]:
    model = run.model
    if task_of(run.settings).allows("forecast"):
        yield phrase("It predicts one step ahead from earlier values, and is applied again for each later step.")
        yield from run.outcome.choices
    elif model.inputs == model.targets:
        codes = min(model.parts[0].stack.architecture.sizes[1:-1])
        yield phrase("It is an autoencoder, which reconstructs each row from its {codes} [code|codes].", codes=codes)


def _by_hand(run: Run) -> Iterator[Message]:
    settings = run.settings
    yield _layers(run.model.parts[0])
    yield phrase(
        "Training was by back-propagation, with this algorithm: {algorithm}.",
        algorithm=about("algorithm").choices[settings.algorithm],
    )
    if settings.uses("init") and settings.init in SEARCH_INITS and len(run.history.fitness_best):
        yield phrase(
            "The initial weights came from a search ({name}) with a population of {population} over {generations} "
            "generations.",
            name=START_NAMES[settings.init],
            population=settings.population,
            generations=settings.generations,
        )
    if settings.uses("weight_decay") and settings.weight_decay:
        yield phrase("The weight decay was {decay}.", decay=settings.weight_decay)
    if settings.restarts > 1 and len(members(run.model)) == 1:
        error = phrase("validation error") if len(run.history.validation) else phrase("training error")
        yield phrase(
            "Of {count} restarts, the one with the lowest {error} was kept.", count=settings.restarts, error=error
        )
    yield run.outcome.explanation


def _layers(part: Part) -> Message:
    *hidden, output = (phrase("linear") if name == "linear" else name for name in part.stack.architecture.activations)
    if not hidden:
        return phrase("It has no hidden layer, and its output activation is {output}.", output=output)
    return phrase("Its activations are {hidden} (hidden layers) and {output} (output).", hidden=hidden, output=output)


def _by_auto(run: Run) -> Iterator[Message]:
    model = run.model
    if model.inputs == model.targets:
        yield from _autoencoder(run)
        return
    by_target = shares_by_target(model)
    if len(members(model)) == 1 and not (is_direct(run, model.parts[0]) or is_radial(model.parts[0])):
        yield from _one_network(run)
    else:
        for name, shares in list(by_target.items())[:_MOST_TARGETS_DESCRIBED]:
            yield from _target(run, name, shares)
        if len(by_target) > _MOST_TARGETS_DESCRIBED:
            yield phrase("The project lists the members of the other targets.")
        if run.verdict.targets and any(len(shares) > 1 for shares in by_target.values()):
            yield phrase("The members' weights were fitted to their errors on held-out rows.")
    if model.temperature != 1:
        yield phrase("The class probabilities were calibrated by temperature scaling.")


def _autoencoder(run: Run) -> Iterator[Message]:
    part = run.model.parts[0]
    if is_direct(run, part):
        yield phrase("Its weights are the principal components of the training rows, found without back-propagation.")
    else:
        yield _layers(part)
        yield phrase("It was trained by back-propagation, in mini-batches by Muon, with noise on the inputs.")
    yield run.outcome.explanation


def _one_network(run: Run) -> Iterator[Message]:
    part = run.model.parts[0]
    yield phrase("It was trained by back-propagation, and has {design}.", design=part.description or shape(part))
    if run.settings.model == "single" and run.outcome.stop_reason != "cancelled":
        yield run.outcome.explanation
    if is_taught(part.description):
        yield phrase(
            "It learnt the predictions of a larger ensemble, for the training rows and for cases made from them "
            "(knowledge distillation). Each fold of the cross-validation had an ensemble of its own."
        )


def _target(run: Run, name: str, shares: list[Share]) -> Iterator[Message]:
    if all(is_direct(run, share.part) for share in shares):
        yield phrase("No back-propagation is used for “{name}”.", name=name)
    for share in shares:
        facts = {"name": name, "percent": share.percent, "kind": share.part.description or shape(share.part)}
        if is_radial(share.part):
            yield phrase(
                "For “{name}”, a weight of {percent}% goes to networks of {kind}. Their distance metric was trained by "
                "back-propagation, and their output weights were solved directly.",
                **facts,
            )
        elif is_quadratic(share.part):
            yield phrase("For “{name}”, a weight of {percent}% goes to {kind}.", **facts)
        elif not is_direct(run, share.part):
            yield phrase(
                "For “{name}”, a weight of {percent}% goes to networks trained by back-propagation ({count} averaged): "
                "{kind}.",
                count=share.count,
                **facts,
            )
        elif task_of(run.settings).allows("forecast"):
            yield phrase("For “{name}”, the linear fit is {kind}.", **facts)
        else:
            yield phrase("For “{name}”, a weight of {percent}% goes to a linear fit: {kind}.", **facts)


def _preparation(run: Run) -> Iterator[Message]:
    model, settings = run.model, run.settings
    if settings.uses("scaling"):
        yield phrase("Scaling: {scaling}.", scaling=about("scaling").choices[scaling_of(settings)])
    yield phrase("The scaling, and the filling of any missing inputs, were learnt from the training rows alone.")
    if computed := [variable.name for variable in model.inputs if variable.derivation]:
        yield phrase("These inputs are computed by formulas: {names}.", names=computed)
    if logarithmic := [target.name for target in model.targets if target.logarithmic]:
        yield phrase("These targets were fitted as their logarithms: {names}.", names=logarithmic)


def _scoring(run: Run) -> Iterator[Message]:
    sizes = {name: len(run.rows(split)) for split, name in SPLIT_NAMES.items() if split != Split.UNUSED}
    counts = [phrase("{label} {count}", label=name, count=count) for name, count in sizes.items() if count]
    yield phrase("Rows in each set: {counts}.", counts=counts)
    if len(run.rows(Split.TEST)):
        yield phrase("The test rows played no part in fitting or choosing the model.")
    if run.verdict.method:
        yield run.verdict.method
    elif not run.verdict.targets:
        yield phrase("The model was not cross-validated.")


def _repeating(run: Run) -> Message:
    settings, outcome = run.settings, run.outcome
    if outcome.stop_reason == "cancelled":
        return phrase("Training was stopped manually, so training again will not give the same model.")
    if settings.uses("max_epochs") and outcome.epochs > settings.max_epochs:
        return phrase("Training was continued manually, so training again will not give the same model.")
    return phrase(
        "The same table, column roles and settings give the same model again; so does running “bpdesk train” on the "
        "saved project."
    )
