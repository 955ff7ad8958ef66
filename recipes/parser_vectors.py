"""chiVe word vectors, as GiNZA ships them. Runs in GiNZA's environment and imports nothing of Sentei.

Reads a JSON list of normalised forms on standard input, and saves a row for each (zeros if unknown) as .npy.
"""

import json
import sys

import numpy as np
import spacy

if __name__ == "__main__":
    vocabulary = spacy.load("ja_ginza").vocab
    np.save(sys.argv[1], np.array([vocabulary.get_vector(form) for form in json.load(sys.stdin)]))
