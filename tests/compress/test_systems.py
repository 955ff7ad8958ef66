import json
import shutil
import subprocess
import sys

import pytest
import safetensors.torch

from core.compress.base import Limit, Request
from core.compress.settings import LstmSettings
from core.compress.systems import SYSTEMS, load_compressor
from core.compress.tail import tail_of
from core.errors import SenteiError
from core.language.words import grapheme_ends

BASELINES = ["tree-base", "lstm", "leninit", "lenemb", "tail"]
ODD_TEXTS = [
    "",
    "。、！",
    "   ",
    "(注)",
    "The quick brown fox jumps over the lazy dog.",
    "𠮷田氏が葛\U000e0100城市で👨‍👩‍👧と会い、辞任した。",
    "ｿﾆｰは12日、ﾃﾞｼﾞﾀﾙ機器(型番ABC-123)を3000台売ったと発表した。",
]


@pytest.mark.parametrize("name", BASELINES)
def test_never_over_the_limit_and_never_inside_a_character(name, parser):
    requests = [
        Request(sentence, Limit(length, half_width))
        for sentence in parser.parse(ODD_TEXTS)
        for length in (0, 1, 2, 5, 9, 14, 22, 100)
        for half_width in (False, True)
    ]
    for request, result in zip(requests, load_compressor(name).compress(requests), strict=True):
        source = request.sentence.text
        assert request.limit.admits(result.text)
        assert {offset for span in result.spans for offset in span} <= {0, *grapheme_ends(source)}
        if request.limit.admits(source):
            assert result.text == source
        elif not result.text:
            assert result.fragment


def test_tail_drops_parentheses_and_keeps_the_end():
    source = "俳優の山田氏（７８）が3日(月)、引退した。"
    assert tail_of(source, Limit(12)).text == "山田氏が3日、引退した。"
    assert tail_of("新型のABC-123を発売", Limit(6, half_width=True)).text == "BC-123を発売"


def test_the_registry_needs_no_torch():
    code = (
        "import sys; from core.compress.systems import SYSTEMS\n"
        "[each.default_settings() for each in SYSTEMS.values() if each.trainable]\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=SYSTEMS["lstm"].shipped_folder.parents[2]).returncode
        == 0
    )


def test_the_defaults_are_the_papers():
    paper = LstmSettings()
    assert (paper.layers, paper.embedding, paper.hidden, paper.dropout) == (3, 256, 256, 0.2)
    assert (paper.learning_rate, paper.batch_size, paper.beam, paper.least_count) == (0.001, 180, 20, 5)


def test_settings_are_read_from_text_and_checked():
    assert LstmSettings().changed({"hidden": "64", "dropout": "0.5"}) == LstmSettings(hidden=64, dropout=0.5)
    for values in ({"hidden": "6.5"}, {"hidden": 0}, {"hidden": True}, {"dropout": "nan"}, {"beam": "many"}):
        with pytest.raises(SenteiError, match=f"{next(iter(values))} must be"):
            LstmSettings().changed(values)
    with pytest.raises(SenteiError, match="no setting size"):
        LstmSettings().changed({"size": 1})


def test_the_shipped_lstms_are_small():
    folders = [SYSTEMS[name].shipped_folder for name in ("lstm", "leninit", "lenemb")]
    assert sum(file.stat().st_size for folder in folders for file in folder.iterdir()) < 12_000_000


def described(change):
    def damage(folder):
        description = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        change(description)
        (folder / "model.json").write_text(json.dumps(description))

    return damage


def not_numbers(folder):
    weights = safetensors.torch.load((folder / "weights.safetensors").read_bytes())
    weights["output.bias"][0] = float("nan")
    (folder / "weights.safetensors").write_bytes(safetensors.torch.save(weights))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("leninit", shutil.rmtree, "missing or damaged"),
        ("leninit", lambda folder: (folder / "weights.safetensors").write_bytes(b"\x80\x04junk"), "damaged"),
        ("leninit", lambda folder: (folder / "model.json").write_text("[" * 100_000), "damaged"),
        ("leninit", not_numbers, "damaged"),
        ("leninit", described(lambda d: d["settings"].update(hidden=2048, layers=8)), "damaged"),
        ("leninit", described(lambda d: d["settings"].update(beam=10**9)), "beam must be"),
        ("leninit", described(lambda d: d["words"].pop()), "damaged"),
        ("leninit", described(lambda d: d.update(format=99)), "newer Sentei"),
        ("leninit", described(lambda d: d.update(system="lenemb")), "not a leninit model"),
        ("tree-base", described(lambda d: d["words"].update(市=-1)), "damaged"),
        ("tree-base", described(lambda d: d.update(labels=[1])), "damaged"),
    ],
)
def test_a_damaged_model_gives_a_message(name, damage, message, tmp_path):
    folder = shutil.copytree(SYSTEMS[name].shipped_folder, tmp_path / "model")
    damage(folder)
    with pytest.raises(SenteiError, match=message):
        load_compressor(name, folder)
