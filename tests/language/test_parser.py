import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Cancelled, SenteiError
from core.language.parser import Parser
from core.language.parser.examples import example_from_tree
from core.language.parser.model_files import load_network
from core.language.parser.scoring import dependency_f1
from core.language.parser.training import retrain_parser
from core.language.parser_folder import SETTINGS_FILE, SHIPPED_FOLDER, WEIGHTS_FILE, parser_version
from core.language.sentence import Tree
from core.language.trees import check_tree
from core.language.user_dictionary import UserDictionary, UserWord
from core.language.words import sentence_from_tree
from core.progress import Measurement, Progress
from recipes.parser_data import treebank_trees

LEAD = "北浜新聞によると、北浜市は3日、駅前に新しい図書館を建てると発表した。"


def bunsetsu_of(sentence):
    return [sentence.text_of_bunsetsu(index) for index in range(len(sentence.bunsetsu))]


def sentence_of(bunsetsu, heads):
    return sentence_from_tree(*treebank_trees([{"bunsetsu": bunsetsu, "heads": heads}])[0])


def test_a_news_lead(parser):
    [sentence] = parser.parse([LEAD])
    assert (
        "|".join(bunsetsu_of(sentence))
        == "北浜新聞に|よると、|北浜市は|3日、|駅前に|新しい|図書館を|建てると|発表した。"
    )
    assert sentence.tree.heads == (1, 8, 8, 8, 7, 6, 7, 8, -1)
    assert all(0.5 < bunsetsu.confidence <= 1 for bunsetsu in sentence.bunsetsu)


def test_asides_and_spaces_join_a_neighbour_and_leave_the_tree_alone(parser):
    text = "　【北浜＝共同】" + LEAD.replace("3日", "3日（現地時間。日本では4日）").replace(
        "館を", "館を[1] "
    )
    plain, with_asides = parser.parse([LEAD, text])
    assert with_asides.tree.heads == plain.tree.heads
    assert bunsetsu_of(with_asides)[::3] == [
        "　【北浜＝共同】北浜新聞に",
        "3日（現地時間。日本では4日）、",
        "図書館を[1] ",
    ]


def test_a_sentence_wholly_in_parentheses_is_still_parsed(parser):
    assert bunsetsu_of(parser.parse(["（写真は市が提供した）"])[0]) == ["（写真は", "市が", "提供した）"]


pieces = st.sampled_from(
    ["市は", "本を", "読んだ", "、", "。", "(", ")", "「", "」", " ", "𠮷", "㍿", "word "]
)


@given(st.lists(st.lists(pieces | st.text(max_size=2), max_size=25).map("".join), max_size=4))
def test_any_text_gets_a_valid_tree(parser, texts):
    for text, sentence in zip(texts, parser.parse(texts), strict=True):
        check_tree(sentence.tree, len(text))
        assert "".join(bunsetsu_of(sentence)) == text


def test_the_longest_sentence_allowed(parser):
    [sentence] = parser.parse(["犬が猫を見て、" * 142])
    check_tree(sentence.tree, len(sentence.text))
    assert len(sentence.bunsetsu) > 300


def test_a_tree_depends_on_neither_its_batch_nor_other_threads(parser):
    texts = [LEAD, "雨だ。", "", LEAD[:-1] + "が、" + LEAD, "県は被害の状況を調べている。"]
    with ThreadPoolExecutor(2) as pool:
        alone = list(pool.map(lambda text: parser.parse([text])[0].tree, texts))
    assert [sentence.tree for sentence in parser.parse(texts)] == alone


def test_a_user_word_stays_in_one_bunsetsu(parser):
    dictionary = UserDictionary((UserWord("空を飛ぶ猫"),))
    own = Parser.load(user_dictionary=dictionary)
    assert bunsetsu_of(own.parse(["空を飛ぶ猫が受賞した。"])[0]) == ["空を飛ぶ猫が", "受賞した。"]
    assert parser.version != own.version == parser_version(user_dictionary=dictionary)


@pytest.mark.parametrize("damaged", [WEIGHTS_FILE, SETTINGS_FILE])
def test_a_damaged_parser_is_refused(tmp_path, damaged):
    folder = shutil.copytree(SHIPPED_FOLDER, tmp_path / "parser")
    (folder / damaged).write_text("{}")
    with pytest.raises(SenteiError, match="damaged"):
        Parser.load(folder)


def test_a_parser_that_claims_huge_layers_is_refused(tmp_path):
    settings = shutil.copytree(SHIPPED_FOLDER, tmp_path / "parser") / SETTINGS_FILE
    settings.write_bytes(settings.read_bytes().replace(b'"word_units": 128', b'"word_units": 99999'))
    with pytest.raises(SenteiError, match="damaged"):
        Parser.load(settings.parent)


def test_accuracy_on_wikipedia_in_either_precision(parser, public_data):
    texts, expected = zip(*treebank_trees(public_data.treebank("wikipedia-dev")), strict=True)
    for candidate in (parser, Parser(load_network(SHIPPED_FOLDER), "float32")):
        assert dependency_f1([sentence.tree for sentence in candidate.parse(texts)], expected) >= 90


def test_training_skips_bunsetsu_inside_an_aside():
    example = example_from_tree(sentence_of(["市は", "(昨年の", "予定)", "開いた。"], [2, 2, 3, -1]))
    assert [word.surface for word in example.words] == ["市", "は", "開い", "た", "。"]
    assert example.heads.tolist() == [[0, 1], [0, 0]]


@pytest.fixture
def corrections():
    """A lab that keeps compound particles in one bunsetsu."""
    return [
        sentence_of([f"{who}によると、", f"{day}人が", "けがを", "した。"], [3, 3, 3, -1])
        for day in range(2, 22)
        for who in ("警察", "消防", "県")
    ]


def test_retraining_learns_the_corrections(parser, corrections, tmp_path):
    reports = []
    result = retrain_parser(corrections, tmp_path / "own", Progress(reports.append))
    assert (result.trained_trees, result.held_back_trees) == (48, 12)
    assert result.f1_before < 70 < result.f1_after
    assert [report for report in reports if isinstance(report, Measurement)][-1].values[
        "f1"
    ] == result.f1_after
    own = Parser.load(tmp_path / "own")
    assert own.version != parser.version
    assert own.parse(["警察によると、30人がけがをした。"])[0].tree == Tree((7, 11, 14, 17), (3, 3, 3, -1))


def test_retraining_that_is_cancelled_or_has_too_few_trees_saves_nothing(corrections, tmp_path):
    with pytest.raises(Cancelled):
        retrain_parser(corrections, tmp_path / "own", Progress(is_cancelled=lambda: True))
    with pytest.raises(SenteiError, match="there are 3"):
        retrain_parser(corrections[:3] * 5, tmp_path / "own")
    assert not (tmp_path / "own").exists()
