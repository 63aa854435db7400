"""`bpdesk COMMAND ...` runs a command; anything else opens the window."""

import os
import sys


def main() -> int:
    # A program that Windows starts with no console has None for its streams.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115 - it stays open
    # Apple's Accelerate takes its number of threads only from here, as NumPy loads. See engine/threads.py.
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    try:
        from bpdesk.cli.interrupts import Interrupts
    except KeyboardInterrupt:
        print("bpdesk: interrupted.", file=sys.stderr)
        return 130
    with Interrupts():
        return _run(sys.argv[1:])


def _run(words: list[str]) -> int:
    from bpdesk.cli.main import COMMANDS, parse_window_arguments, reporting_errors, run_command

    with reporting_errors():
        if words and words[0] in COMMANDS:
            run_command(words[0], words[1:])
            return 0
        arguments = parse_window_arguments(words)
        from bpdesk.gui.application import run_window

        return run_window(arguments.file, arguments.sample)


if __name__ == "__main__":
    sys.exit(main())
