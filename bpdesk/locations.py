"""Where the files that ship with bpdesk are, and how its own files are named."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
SAMPLES = _ROOT / "samples"
PROJECT_SUFFIX = ".bpdesk"
