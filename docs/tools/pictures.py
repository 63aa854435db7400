"""Takes every picture of the manual, in both languages, by following its steps in the real window.

Run `python -m docs.tools.pictures`, under `xvfb-run` on a server. It needs pngquant.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.driving import fresh_window
from docs.tools import formulation, guides, reference
from docs.tools.reader import Reader

LANGUAGES = "en", "zh"
JOBS = {
    "table": formulation.from_a_table,
    "campaign": formulation.from_no_data,
    "map": guides.susceptibility_map,
    "forecast": guides.forecast,
    "thesis": guides.thesis,
    "concrete": reference.concrete,
    "samples": reference.samples,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--language", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    arguments = parser.parse_args()
    window = fresh_window()
    for language in arguments.language:
        window.choose("language", language)
        for job in arguments.only:
            print(f"{job}, {language}", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                reader = Reader(window, language, Path(folder))
                reader.wait()
                JOBS[job](reader)
                window.document.close()
    window.close()


if __name__ == "__main__":
    main()
