"""What a model is made of, in plain words, and the training curve of each of its networks."""

from collections.abc import Callable
from dataclasses import dataclass

from bpdesk.core.messages import Message, phrase
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.run import Run
from bpdesk.model.single.description import is_taught
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.registry import task_of

# A part of a model, and a network of that part.
Place = tuple[int, int]


def members(model: Model) -> list[Place]:
    return [(index, network) for index, part in enumerate(model.parts) for network in range(part.stack.networks)]


def is_direct(run: Run, part: Part) -> bool:
    """Whether Auto solved it as a linear or quadratic fit, with no back-propagation."""
    return run.settings.algorithm == "auto" and set(part.stack.architecture.activations[:-1]) <= {"linear", "square"}


def is_quadratic(part: Part) -> bool:
    return part.stack.architecture.activations[:-1] == ("square",)


def is_radial(part: Part) -> bool:
    return "radial" in part.stack.architecture.activations


def leading_member(run: Run) -> Place:
    """The weightiest member that was trained by back-propagation, or else the first."""
    return next(((index, 0) for index, part in enumerate(run.model.parts) if not is_direct(run, part)), (0, 0))


def shape(part: Part) -> str:
    return "-".join(map(str, part.stack.architecture.sizes))


def member_names(run: Run) -> dict[Place, Message]:
    """For a list to choose from."""
    names = {}
    for number, place in enumerate(members(run.model), 1):
        part = run.model.parts[place[0]]
        fit = phrase("quadratic fit") if is_quadratic(part) else phrase("linear fit")
        kind = fit if is_direct(run, part) else shape(part)
        names[place] = phrase("Member {number}: {kind}", number=number, kind=kind)
    return names


def about_member(run: Run, place: Place) -> Message:
    part = run.model.parts[place[0]]
    outputs = zip(part.transform.outputs, part.weights, strict=True)
    used = {_target_name(run.model, output): weight for output, weight in outputs if weight}
    shares = [
        phrase("{percent}% of “{name}”", percent=float(f"{100 * weight / part.stack.networks:.2g}"), name=name)
        for name, weight in used.items()
    ]
    kind = part.description or shape(part)
    if _adds_up(run):
        return phrase("This member: {kind}. It serves {names}.", kind=kind, names=list(used))
    return phrase("This member: {kind}. It contributes {shares}.", kind=kind, shares=shares)


@dataclass(frozen=True)
class Share:
    """Members of one kind, and how much of a target's prediction they give together."""

    weight: float
    count: int
    part: Part

    @property
    def percent(self) -> int:
        return round(100 * self.weight)


def shares_by_target(
    model: Model, kind_of: Callable[[Part], object] = lambda part: part.description
) -> dict[str, list[Share]]:
    """The heaviest first. Classes share their weights, so the first class stands for all."""
    found: dict[str, list[Share]] = {}
    for output, target in enumerate(model.targets):
        kinds: dict[str, Share] = {}
        for part in model.parts:
            if weight := dict(zip(part.transform.outputs, part.weights, strict=True)).get(output):
                key = repr(kind_of(part))
                before = kinds.get(key, Share(0.0, 0, part))
                kinds[key] = Share(before.weight + weight, before.count + part.stack.networks, part)
        found[target.name] = sorted(kinds.values(), key=lambda share: -share.weight)
    return found


def summary(run: Run) -> Message:
    """What the model is, in a sentence or two."""
    shares = run.details.shares if isinstance(run.details, Forecast) else None
    if shares is None or (shares[0] == 1).all():
        return _own_summary(run)
    return phrase(
        "The forecast is a weighted mean of smoothing methods and a model of earlier values. {model}",
        model=_own_summary(run),
    )


def _own_summary(run: Run) -> Message:
    parts = run.model.parts
    weights = sum(part.stack.weights.size for part in parts)
    networks = sum(part.stack.networks for part in parts if not is_direct(run, part))
    fits = sum(part.stack.networks for part in parts if is_direct(run, part))
    if not networks and any(map(is_quadratic, parts)):
        return phrase(
            "The model is a simple fit, with squares and products of the inputs. No network did clearly better."
        )
    if not networks:
        return phrase("The model is linear: it holds no network with a nonlinear hidden layer.")
    if networks == 1 and not fits:
        return phrase(
            "The model is one {shape} network, with {weights} weights and thresholds.",
            shape=shape(parts[0]),
            weights=weights,
        )
    if _adds_up(run):
        return phrase(
            "The model is a linear fit to the earlier values, plus a correction by {count} [network|networks].",
            count=networks,
        )
    if not fits:
        return phrase("The model is a weighted average of {count} networks.", count=networks)
    return phrase(
        "The model is a weighted average of {networks} [network|networks] and {fits} simple [fit|fits].",
        networks=networks,
        fits=fits,
    )


def overview(run: Run) -> dict[str, list[Message]]:
    """For each target, a line for each kind of member, for a reader who knows no machine learning."""
    # Kinds that differ only in what these words leave out share a line.
    by_target = shares_by_target(run.model, lambda part: str(_in_plain_words(run, Share(1.0, 1, part))))
    return {name: [_in_plain_words(run, share) for share in shares] for name, shares in by_target.items()}


def _in_plain_words(run: Run, share: Share) -> Message:
    part = share.part
    features = part.encoding.features
    if is_quadratic(part):
        kind = phrase("a quadratic fit, with squares and products of the inputs")
    elif is_radial(part):
        neurons = part.stack.architecture.sizes[-2]
        kind = phrase("radial basis networks of {neurons} neurons, which predict from similar cases", neurons=neurons)
    elif is_direct(run, part):
        varies = any(feature.scale for feature in features)
        kind = phrase("a linear fit, with no hidden layer") if varies else phrase("the mean, regardless of the inputs")
        if _adds_up(run):
            return kind
    else:
        facts = {"count": share.count, "sizes": " + ".join(map(str, part.stack.architecture.sizes[1:-1])) or "0"}
        if share.count == 1:
            kind = phrase("one network of {sizes} hidden [neuron|neurons]", **facts)
        else:
            kind = phrase("{count} networks of {sizes} hidden [neuron|neurons]", **facts)
        if any(feature.is_ramp for feature in features):
            kind = phrase("{networks}, with each input split into segments to follow sharp changes", networks=kind)
    return phrase("{percent}%: {kind}", percent=share.percent, kind=kind)


def curve_of(run: Run, place: Place) -> tuple[History | None, Message]:
    """A member's training curve and what it shows; or None, and why there is none."""
    part = run.model.parts[place[0]]
    if is_direct(run, part):
        return None, phrase("This fit was solved directly, so it has no training curve.")
    every = members(run.model)
    history = dict(zip(every, run.member_histories, strict=False)).get(place) if len(every) > 1 else run.history
    if history is None or not len(history.epochs):
        return None, phrase("The training curve of this network was not kept.")
    if is_taught(part.description):
        text = phrase(
            "Error by epoch against the ensemble's predictions, which this network imitates, on scaled values."
        )
    elif is_radial(part):
        return history, phrase(
            "The error by epoch, on scaled values, in the group of nearby rows that each epoch learnt from."
        )
    elif _adds_up(run):
        text = phrase("This network's error by epoch, on the scaled residuals of the linear fit.")
    else:
        text = phrase("This network's error by epoch, on scaled values.")
    if len(history.validation):
        return history, phrase("{text} Validation is on rows that its weights were not fitted to.", text=text)
    return history, phrase("{text} It is the training error, and says nothing about new cases.", text=text)


def _adds_up(run: Run) -> bool:
    """Auto's forecast adds its networks to a linear fit, where other models average their members."""
    return run.settings.algorithm == "auto" and task_of(run.settings).allows("forecast")


def _target_name(model: Model, output: int) -> str:
    return model.targets[0 if model.coding else output].name
