import pytest

from core.compress.base import Example
from core.evaluate.cases import Case
from core.language.sentence import Tree
from core.language.words import sentence_from_tree


def _sentence(*bunsetsu, heads=None):
    """Unless `heads` says otherwise, everything depends on the last bunsetsu."""
    ends = tuple(len("".join(bunsetsu[: number + 1])) for number in range(len(bunsetsu)))
    heads = heads or (*[len(bunsetsu) - 1] * (len(bunsetsu) - 1), -1)
    return sentence_from_tree("".join(bunsetsu), Tree(ends, tuple(heads)))


@pytest.fixture(scope="session")
def sentence_of():
    return _sentence


@pytest.fixture(scope="session")
def dateless_examples():
    """A task that a tiny network learns in seconds: drop the date, wherever it stands."""
    examples = []
    for number, who in enumerate(("市長が", "県警が", "研究チームが", "商店街が")):
        for what in ("計画を", "調査の結果を", "新しい制度を"):
            for when in ("昨日、", "今朝、", "先週の会見で"):
                parts = (when, who, what) if number % 2 else (who, when, what)
                sentence = _sentence(*parts, "発表した。")
                start = sentence.text.index(when)
                date = sentence.words_in([(start, start + len(when))])
                examples.append(Example(sentence, frozenset(range(len(sentence.words))) - date))
    return examples


@pytest.fixture(scope="session")
def dateless_cases(dateless_examples):
    texts = [(each.sentence, each.sentence.text_of(each.kept)) for each in dateless_examples[::4]]
    return [Case(sentence, len(text), (text,)) for sentence, text in texts]
