"""A parser on disk: half-precision weights in safetensors, and sizes and vocabulary in JSON."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import safetensors.torch

from core.language.parser.features import Vocabulary
from core.language.parser.network import Network, Sizes
from core.language.parser_folder import SETTINGS_FILE, WEIGHTS_FILE, read_settings, reading_parser


def save_network(network: Network, folder: Path) -> None:
    weights = safetensors.torch.save({name: value.half() for name, value in network.state_dict().items()})
    settings = {
        "name": f"parser-{hashlib.sha256(weights).hexdigest()[:10]}",
        "sizes": asdict(network.sizes),
        "vocabulary": asdict(network.vocabulary),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(weights)
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, ensure_ascii=False) + "\n", encoding="utf-8")


def load_network(folder: Path) -> Network:
    with reading_parser(folder):
        settings = read_settings(folder)
        known, sizes = settings["vocabulary"], settings["sizes"]
        vocabulary = Vocabulary(
            tuple(known["forms"]), known["characters"], tuple(map(tuple, known["parts_of_speech"]))
        )
        network = Network(vocabulary, Sizes(**sizes | {"embeddings": tuple(sizes["embeddings"])}))
        network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS_FILE))
        return network.eval()
