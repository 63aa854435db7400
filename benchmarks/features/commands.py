"""The commands that are timed, by group and title."""

from benchmarks.features.files import Files

_BRIEF_TRAINING = ["--algorithm", "scg", "--set", "max_epochs=1", "--set", "workers=1"]


def commands(files: Files) -> dict[str, dict[str, list[object]]]:
    numbers, classes = files / "numbers.bpdesk", files / "classes.bpdesk"
    layers = [f"--layer={name}={path}" for name, path in files.layers.items()]
    fixed = [f"--fix={name}={value}" for name, value in files.fixed.items()]
    rasters = ["-o", files / "map.tif", "--grades", files / "grades.tif", "--extrapolation", files / "outside.tif"]
    train = ["train", numbers, *_BRIEF_TRAINING]
    factors = [f"--factor={name}=0:10" for name in files.layers]
    return {
        "data": {
            "train, one epoch": train,
            "train --append": [*train, "--append", files / "new.csv"],
            "train --join": [*train, "--join", files / "columns.csv"],
            "train --formula": [*train, "--formula", "ratio = x0 / (1 + x1 ^ 2)"],
            "train --rising --bounds": [*train, "--rising", "x0", "--bounds", "y=-9:"],
            "inspect, date and time": ["inspect", files / "log.csv"],
        },
        "runs": {
            "weights": ["weights", files / "copy.bpdesk", files / "weights.txt"],
            "check": ["check", numbers, files / "new.csv"],
            "report --style summary": ["report", numbers, "-o", files / "summary.pdf", "--style", "summary"],
            "report --style paper": ["report", numbers, "-o", files / "paper.docx", "--style", "paper"],
        },
        "recipes": {
            "design": ["design", *factors, "--require", "x0 + x1 <= 15"],
            "optimize --tolerance": ["optimize", numbers, "--tolerance", "x2=0.1"],
            "optimize --next 5": ["optimize", numbers, "--next", 5],
        },
        "classes": {
            "decide": ["decide", classes, "--cost", "slide=10"],
            "map": ["map", classes, *layers, *fixed, *rasters],
            "extract": [
                "extract",
                files / "events.csv",
                *layers,
                "--non-events",
                1,
                "--clearance",
                10,
                "-o",
                files / "out.csv",
            ],
        },
        "training": {
            "export --simplify": ["export", numbers, "--simplify", "-o", files / "formula.txt"],
            "compare --methods bp,ga,linear": ["compare", numbers, "--methods", "bp,ga,linear"],
        },
    }
