"""The formats that a model can be written in, and the one call that writes it."""

from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.data.atomic import replacing
from bpdesk.export.context import ExportContext
from bpdesk.export.notation import identifier
from bpdesk.model.single.simplify import Progress

_PROGRAMS = (".py", ".c", ".m")


@dataclass(frozen=True)
class Format:
    """A text format's `module` has `source(context, name)`; any other has `serialised(context, name, progress)`.

    With a `companion` ending, the module's `companion(context, name)` gives a second file, written beside the first.
    """

    suffix: str
    title: Message
    purpose: Message
    module: str
    is_text: bool = True
    companion: str = ""

    def check(self) -> None:
        if self.suffix == ".onnx" and find_spec("onnx") is None:
            raise BpdeskError(
                "onnx_missing",
                "Writing ONNX needs the onnx package. Install it with “pip install onnx”, in the Python that runs "
                "bpdesk, and try again.",
            )

    def file_name(self, context: ExportContext) -> str:
        """A name to propose, without the suffix. A program's is one that it can be called by."""
        name = identifier(context.name) if self.suffix in _PROGRAMS else context.name
        return f"{name}_model" if name != "model" else name

    def preview(self, context: ExportContext) -> str:
        """The whole text, or what a file that is not text says of the model."""
        if self.is_text:
            return self.source(context, self.file_name(context))
        places = ["-"] * len(context.inputs), ["-"] * len(context.model.output_names)
        return "\n".join(context.heading(*places, usage=[], dates=None))

    def source(self, context: ExportContext, name: str) -> str:
        """The text of a file whose name, without its suffix, is `name`."""
        return str(import_module(f"bpdesk.export.{self.module}").source(context, name))


FORMATS = {
    kind.suffix: kind
    for kind in (
        Format(
            ".xlsx",
            phrase("Excel workbook"),
            phrase("A calculator with live formulas and no macros: type the inputs and read the results."),
            "workbook",
            is_text=False,
        ),
        Format(".txt", phrase("Equations"), phrase("Every step as plain text, to read or quote."), "writers.equation"),
        Format(".py", phrase("Python"), phrase("One file that needs no other package."), "writers.python"),
        Format(".c", phrase("C"), phrase("One C99 file for a controller. It allocates no memory."), "writers.c99"),
        Format(".m", phrase("MATLAB or Octave"), phrase("One function that needs no toolbox."), "writers.matlab"),
        Format(
            ".onnx",
            phrase("ONNX"),
            phrase("For ONNX Runtime, from C#, Java or C++. A second file adds the checks and intervals."),
            "writers.onnx_graph",
            is_text=False,
            companion=".checked.onnx",
        ),
    )
}


def format_of(path: Path) -> Format:
    """Raises a `BpdeskError` if no such file can be written."""
    if (kind := FORMATS.get(path.suffix.lower())) is None:
        raise BpdeskError(
            "unknown_format",
            "A model can be exported as {suffixes}, but not as “{path}”.",
            suffixes=list(FORMATS),
            path=path,
        )
    kind.check()
    return kind


def export_model(context: ExportContext, path: str | Path, progress: Progress = lambda _: None) -> list[Path]:
    """The suffix of `path` chooses the format. An earlier file stays whole unless all goes well. Gives the files."""
    path = Path(path)
    kind, name = format_of(path), path.stem
    if kind.is_text:
        # The mark tells Notepad and Word that this is UTF-8. Compilers and interpreters are better off without it.
        contents = {path: kind.source(context, name).encode("utf-8-sig" if kind.suffix == ".txt" else "utf-8")}
    else:
        module = import_module(f"bpdesk.export.{kind.module}")
        contents = {path: module.serialised(context, name, progress)}
        if kind.companion:
            contents[path.with_name(name + kind.companion)] = module.companion(context, name)
    progress(1.0)
    with ExitStack() as files:
        for each, content in contents.items():
            files.enter_context(replacing(each)).write_bytes(content)
    return list(contents)
