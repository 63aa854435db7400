"""`python run.py wine`: installs what `python run.py package` built under Wine, uses it, and removes it."""

import argparse
import sys

from windows.layout import INSTALLER, PORTABLE
from windows.wine.prefix import fresh_prefix
from windows.wine.suite import run_suite
from windows.wine.trial import Trial


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py wine", description=__doc__)
    parser.add_argument(
        "--tests", nargs=argparse.REMAINDER, help="run the tests on the bundled Python instead; the rest goes to pytest"
    )
    tests = parser.parse_args().tests
    if not (INSTALLER.exists() and PORTABLE.exists()):
        parser.error("there is nothing to try yet: run `python run.py package`")
    if tests is not None:
        return run_suite(tests)
    with fresh_prefix("trial", user="张伟") as wine:
        Trial(wine).run()
    return 0


sys.exit(main())
