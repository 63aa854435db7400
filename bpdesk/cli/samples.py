"""`bpdesk samples`"""

import argparse

from bpdesk.project.samples import list_samples


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Open one with `bpdesk --sample NAME`, or train it with `bpdesk train --sample NAME`."


def run(_arguments: argparse.Namespace) -> None:
    for sample in list_samples():
        print(f"{sample.name:11}{sample.title}. {sample.description} Source: {sample.source}")
