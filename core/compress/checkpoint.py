"""Everything needed to carry on training exactly, in one safetensors file."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path

import safetensors.torch
import torch
from safetensors import safe_open
from torch import Tensor, nn

from core.compress.model_files import reading_model, write_whole

# Holds the starting model, for its vocabulary and sizes, and the state.
CHECKPOINT_FOLDER = "checkpoint"
STATE_FILE = "state.safetensors"


@dataclass
class Position:
    epoch: int = 0
    batches_in_epoch: int = 0
    step: int = 0
    examples_seen: int = 0
    examples_at_check: int = 0
    losses_since_check: float = 0.0
    score_before: float | None = None
    best_score: float | None = None
    best_step: int = 0
    checks_without_gain: int = 0
    # Steps and their measurements, to draw the curves again on resuming.
    history: list[tuple[int, dict[str, float]]] = field(default_factory=list)


def save_checkpoint(
    folder: Path, network: nn.Module, optimizer: torch.optim.Optimizer, position: Position
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    tensors["random/cpu"] = torch.get_rng_state()
    if (device := _device_of(network)) != "cpu":
        tensors[f"random/{device}"] = torch.get_device_module(device).get_rng_state()
    copies = {name: value.to("cpu", copy=True).contiguous() for name, value in tensors.items()}
    content = safetensors.torch.save(copies, {"position": json.dumps(asdict(position))})
    write_whole(folder / STATE_FILE, content)


def load_checkpoint(folder: Path, network: nn.Module, optimizer: torch.optim.Optimizer) -> Position:
    with reading_model(folder), safe_open(folder / STATE_FILE, "pt") as file:
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for key in file.keys():  # noqa: SIM118
            part, _, name = key.rpartition("/")
            parts[part][name] = file.get_tensor(key).clone()
        network.load_state_dict(parts.pop("network"))
        generators = parts.pop("random")
        torch.set_rng_state(generators.pop("cpu"))
        if (device := _device_of(network)) in generators:
            torch.get_device_module(device).set_rng_state(generators[device])
        state = {int(part.removeprefix("optimizer/")): values for part, values in parts.items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return Position(**json.loads(file.metadata()["position"]))


def _device_of(network: nn.Module) -> str:
    return next(network.parameters()).device.type
