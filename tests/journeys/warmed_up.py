"""Imported by the process from which children are forked, so that each starts in milliseconds."""

import gc

import torch

import tests.journeys.work  # noqa: F401
from core.compress.systems import DEFAULT_SYSTEM, load_compressor
from workflows.language.analyser import parse_texts
from workflows.processes import use_one_core

use_one_core()
parse_texts(None, ["駅が開業した。"])
load_compressor(DEFAULT_SYSTEM)
# The first optimiser imports much of torch, and the first ROUGE score NLTK.
torch.optim.Adam([torch.zeros(1)]).step()
import rouge_score.rouge_scorer  # noqa: E402, F401

gc.freeze()
