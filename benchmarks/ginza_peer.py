"""GiNZA at its fastest, as the parser's peer. Runs in its own environment and imports nothing of Sentei.

Reads a JSON list of sentences on standard input, and prints the CPU seconds taken and the trees.
"""

import json
import resource
import sys
import time
from typing import Any

import ginza
import spacy
from thinc.api import NumpyOps, set_current_ops

BATCH_SIZE = 64


def tree_of(doc: Any) -> dict[str, Any]:
    spans = [span for sentence in doc.sents for span in ginza.bunsetu_spans(sentence)]
    bunsetsu_of = {token.i: index for index, span in enumerate(spans) for token in span}
    starts = [0, *(span.start_char for span in spans[1:])]
    heads = [bunsetsu_of.get(span.root.head.i, index) for index, span in enumerate(spans)]
    return {
        "ends": [*starts[1:], len(doc.text)],
        "heads": [-1 if head == index else head for index, head in enumerate(heads)],
    }


def main() -> None:
    texts = json.load(sys.stdin)
    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.load("ja_ginza", exclude=["ner"])
    list(nlp.pipe(texts[:BATCH_SIZE]))
    started = time.process_time()
    docs = list(nlp.pipe(texts, batch_size=BATCH_SIZE))
    seconds = time.process_time() - started
    peak_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    trees = [tree_of(doc) for doc in docs]
    json.dump({"seconds": seconds, "peak_megabytes": peak_megabytes, "trees": trees}, sys.stdout)


if __name__ == "__main__":
    main()
