"""Where the files that ship with bpdesk are, and how its own files are named."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
SHIPPED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

RESOURCES = SHIPPED / "resources"
SAMPLES = SHIPPED / "samples"
PROJECT_SUFFIX = ".bpdesk"
