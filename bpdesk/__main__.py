"""`bpdesk COMMAND ...` runs a command; anything else opens the window."""

import sys

from bpdesk.cli.main import COMMANDS, parse_window_arguments, reporting_errors, run_command


def main() -> int:
    words = sys.argv[1:]
    with reporting_errors():
        if words and words[0] in COMMANDS:
            run_command(words[0], words[1:])
            return 0
        arguments = parse_window_arguments(words)
        from bpdesk.gui.application import run_window

        return run_window(arguments.file, arguments.sample)


if __name__ == "__main__":
    sys.exit(main())
