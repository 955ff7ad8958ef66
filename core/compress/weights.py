"""A network's weights in a model folder."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import safetensors.torch
from torch import nn
from torch.nn.modules.module import register_module_parameter_registration_hook

from core.compress.model_files import WEIGHTS_FILE, write_whole

Network = TypeVar("Network", bound=nn.Module)


def save_weights(network: nn.Module, folder: Path) -> None:
    halved = {name: value.half().cpu().contiguous() for name, value in network.state_dict().items()}
    write_whole(folder / WEIGHTS_FILE, safetensors.torch.save(halved))


def load_weights(build: Callable[[], Network], folder: Path) -> Network:
    """Call inside `reading_model`. Stops `build` as soon as it wants more weights than the file holds."""
    weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
    if not all(value.isfinite().all() for value in weights.values()):
        raise ValueError("a weight is not a number")
    left = sum(value.numel() for value in weights.values())

    # Parameters are registered before they are initialised, and until then take no memory.
    def spend(_module: nn.Module, _name: str, parameter: nn.Parameter) -> None:
        nonlocal left
        left -= parameter.numel()
        if left < 0:
            raise ValueError("the sizes do not match the weights")

    with register_module_parameter_registration_hook(spend):
        network = build()
    network.load_state_dict(weights)
    return network.eval()
