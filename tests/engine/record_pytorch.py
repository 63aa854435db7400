"""Record PyTorch's steps on a 2-6-1 network for test_algorithms.py. It needs only torch.

python tests/engine/record_pytorch.py
"""

import json
from pathlib import Path

import torch

# By bpdesk's algorithm: its settings, and the optimiser and options that should take the same steps.
CASES = {
    "gd": ({"max_epochs": 25, "learning_rate": 0.1}, torch.optim.SGD, {"lr": 0.1}),
    "gdm": ({"max_epochs": 25, "learning_rate": 0.1}, torch.optim.SGD, {"lr": 0.1 * (1 - 0.9), "momentum": 0.9}),
    "rprop": ({"max_epochs": 25}, torch.optim.Rprop, {"lr": 0.07}),
    "adam": (
        {"max_epochs": 25, "learning_rate": 0.01, "rate_schedule": "constant", "weight_decay": 0.3},
        torch.optim.AdamW,
        {"lr": 0.01, "weight_decay": 0.3},
    ),
    "lbfgs": ({"max_epochs": 4}, torch.optim.LBFGS, {"max_iter": 1, "history_size": 10}),
}
RECORD = Path(__file__).with_name("pytorch_steps.json")


def trained(record, epochs, optimiser, options):
    """The weights in bpdesk's order: each layer's matrix, then its biases."""
    inputs, targets, start = (torch.tensor(record[key], dtype=torch.float64) for key in ("inputs", "targets", "start"))
    w1, b1, w2, b2 = parameters = [part.clone().requires_grad_() for part in start.split([12, 6, 6, 1])]
    groups = [{"params": [w1, w2]}, {"params": [b1, b2], "weight_decay": 0}]
    peer = optimiser(groups if "weight_decay" in options else parameters, **options)

    def loss():
        peer.zero_grad()
        error = (((inputs @ w1.view(2, 6) + b1).tanh() @ w2.view(6, 1) + b2 - targets) ** 2).mean()
        error.backward()
        return error

    for _ in range(epochs):
        peer.step(loss)
    return torch.cat(parameters).tolist()


if __name__ == "__main__":
    # The rows and the starting weights stay as they are in the file.
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    record["torch"] = torch.__version__
    record["cases"] = {
        name: {"settings": settings, "weights": trained(record, settings["max_epochs"], optimiser, options)}
        for name, (settings, optimiser, options) in CASES.items()
    }
    RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
