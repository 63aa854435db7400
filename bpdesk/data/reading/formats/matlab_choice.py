"""Which of a workspace's variables make the table."""

from dataclasses import replace
from itertools import permutations

from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.matlab_matrices import Matrix, Stacks, agree, orientation_of, stacks_of
from bpdesk.data.reading.options import AmbiguousFile, Choice, ReadOptions

_MOST_CHOICES = 24
_FEW_SAMPLES = 20
# A matrix that does not fit the largest, and has less than this share of its samples, holds weights or settings.
_MINOR_SHARE = 0.25


def choose_variables(matrices: list[Matrix], options: ReadOptions) -> Stacks:
    """The matrices that make the table, inputs first. If that is not clear, ask."""

    def fit(stacks: Stacks) -> bool:
        way = options.orientation or orientation_of(stacks)
        extents = [stack[0].extent(way) for stack in stacks]
        # Two tables of the same columns agree too, if each is turned.
        is_turned = len(stacks) > 1 and all(samples < columns for samples, columns in extents)
        is_meant = bool(options.orientation) or stacks[0][0].pairs_with(stacks[-1][0])
        return agree(stacks, way) and (is_meant or not is_turned)

    def fitted(stacks: Stacks) -> Stacks | None:
        """With the subsets that all have, or else with none."""
        shared = set.intersection(*({each.subset for each in stack[1:]} for stack in stacks))
        whole = [[stack[0], *(each for each in stack[1:] if each.subset in shared)] for stack in stacks]
        return next(filter(fit, (whole, [stack[:1] for stack in stacks])), None)

    stacks = sorted(stacks_of([each for each in matrices if "{" not in each.name] or matrices), key=_inputs_first)
    main = max(stacks, key=_size)
    stacks = [each for each in stacks if not _is_minor(each[0], main[0]) or fitted([main, each])]
    stacks = [each for each in stacks if not _names_columns(each[0], main[0])]
    is_plain = len(stacks) <= 2 or all(min(stack[0].shape) == 1 for stack in stacks)
    tables = [stack for stack in stacks if stack[0].fields]
    if is_plain and len(tables) < 2 and (chosen := fitted(stacks)) and not _is_doubtful(chosen, options):
        return chosen
    stacks = sorted(sorted(stacks, key=_size, reverse=True)[:_MOST_CHOICES], key=stacks.index)
    ordered = (pair for pair in permutations(stacks, 2) if _inputs_first(pair[0]) < _inputs_first(pair[1]))
    pairs = list(filter(None, (fitted(list(pair)) for pair in ordered)))
    named = [pair for pair in pairs if pair[0][0].pairs_with(pair[1][0])]
    tested = [pair for pair in named if len(pair[0]) > 1]
    for clear in (named, tested):
        if len(clear) == 1 and 2 * sum(map(_size, clear[0])) > _size(main):
            return clear[0]
    pairs = sorted(named, key=lambda pair: -len(pair[0])) or pairs
    singles = [fitted([stack]) or [stack[:1]] for stack in stacks if min(stack[0].shape) > 1 or not pairs]
    question = Message("several_variables", "The file holds several variables that could make the table.")
    raise AmbiguousFile(question, [_choice(each, options) for each in (*pairs[:_MOST_CHOICES], *singles)], options)


def names_of(stacks: Stacks) -> tuple[str, ...]:
    """As the option `variables` lists them: those for training first."""
    return tuple(matrix.name for subset in zip(*stacks, strict=True) for matrix in subset)


def _choice(stacks: Stacks, options: ReadOptions) -> Choice:
    label = "; ".join(" → ".join(matrix.label for matrix in subset) for subset in zip(*stacks, strict=True))
    return Choice(Message("part.matrix_names", "{names}", names=label), replace(options, variables=names_of(stacks)))


def _inputs_first(stack: list[Matrix]) -> tuple[bool, int]:
    return stack[0].is_output, -min(stack[0].shape)


def _size(stack: list[Matrix]) -> int:
    return sum(matrix.size for matrix in stack)


def _is_minor(matrix: Matrix, main: Matrix) -> bool:
    is_texts = matrix.values is not None and matrix.values.dtype == object and min(matrix.shape) == 1
    return max(matrix.shape) < _MINOR_SHARE * max(main.shape) or (is_texts and matrix is not main)


def _names_columns(matrix: Matrix, main: Matrix) -> bool:
    """Whether these are the headings of the main matrix, and not the labels of a few long samples."""
    return matrix.is_headings and matrix is not main and matrix.size < max(main.shape)


def _is_doubtful(stacks: Stacks, options: ReadOptions) -> bool:
    """A short vector beside a long matrix may as well hold the mean of each column as the target of each sample."""
    samples, columns = stacks[0][0].extent(orientation_of(stacks))
    is_named = len(stacks) == 1 or bool(options.orientation) or stacks[-1][0].is_output
    return not is_named and samples < _FEW_SAMPLES and columns > 2 * samples
