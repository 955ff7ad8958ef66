import pytest

from core.errors import SenteiError
from core.language.sentence import Tree
from core.language.trees import check_heads
from core.pairs.correction_trees import possible_heads
from core.pairs.shared_words import MatchKind
from workflows.corrections.editing import open_pair


@pytest.fixture
def draft(built):
    return open_pair(built, "aoi", 1).draft


def word(sentence, surface):
    return [each.surface for each in sentence.words].index(surface)


def bunsetsu(draft):
    return [draft.source.text_of_bunsetsu(n) for n in range(len(draft.source.bunsetsu))]


def test_a_new_head_changes_the_subtree(draft):
    assert draft.compression == "青葉市は図書館を開館した。"
    assert draft.set_head(3, 5).set_head(2, 5).compression == "青葉市は広場で図書館を開館した。"


def test_exactly_the_heads_that_keep_the_tree_valid_are_allowed(draft):
    heads = draft.correction.tree.heads
    for dependent in range(len(heads)):
        for head in range(len(heads)):
            try:
                check_heads((*heads[:dependent], head, *heads[dependent + 1 :]))
            except SenteiError:
                assert head not in possible_heads(draft.source, dependent)
                with pytest.raises(SenteiError):
                    draft.set_head(dependent, head)
            else:
                assert head in possible_heads(draft.source, dependent)
                assert draft.set_head(dependent, head).correction.tree.heads[dependent] == head


def test_a_refusal_names_the_arc_in_the_way(draft):
    with pytest.raises(SenteiError, match="from “3日、” to “開館した。”"):
        draft.set_head(2, 4)


def test_merging_undoes_splitting(draft):
    split = draft.split_before(word(draft.source, "市"))
    assert bunsetsu(split)[2:4] == ["青葉", "市は"]
    assert split.correction.tree.heads == (1, 9, 3, 9, 9, 6, 9, 8, 9, -1)
    assert split.merge_with_next(2).correction.tree == draft.correction.tree


def test_links_decide_what_is_kept(draft):
    city, square = word(draft.headline, "市"), word(draft.source, "広場")
    linked = draft.link(range(city, city + 1), range(square, square + 1))
    assert "広場で" in linked.compression
    assert MatchKind.MANUAL in {each.kind for each in linked.pair.shared}
    unlinked = linked.unlink(city)
    assert "広場で" not in unlinked.compression
    assert unlinked.pair.match_ratio < linked.pair.match_ratio
    with pytest.raises(SenteiError, match="not linked"):
        unlinked.unlink(city)


def test_an_inner_root_keeps_the_subject_of_the_whole_sentence(built):
    draft = open_pair(built, "aoi", 3).draft
    assert draft.set_root(5).compression == "港工業は工場を郊外へ移転。"
    with pytest.raises(SenteiError, match="No sentence can end at “工場を”"):
        draft.set_root(3)


def test_manual_choices_outlive_every_recomputation(draft):
    chosen = draft.toggle_bunsetsu(3).toggle_bunsetsu(2)
    for edited in (
        chosen.set_head(3, 5),
        chosen.merge_with_next(2),
        chosen.unlink(word(draft.headline, "開館")),
        chosen.set_root(8),
        chosen.start_at(word(draft.source, "青葉")),
    ):
        assert edited.compression.startswith("3日、")
        assert edited.reason(word(edited.source, "青葉")) == "Dropped by hand"


def test_the_source_can_shrink_and_grow(draft):
    shorter = draft.set_head(3, 5).set_head(2, 5).end_after(word(draft.source, "で"))
    assert shorter.source.text == "地元紙によると、青葉市は3日、駅前の広場で"
    span = draft.span_with_neighbour(following=True)
    longer = draft.set_head(3, 5).set_head(2, 5).widened(span, Tree((span[1],), (-1,)))
    assert longer.source.text == draft.body
    assert longer.correction.tree.heads == (1, 8, 5, 5, 5, 8, 7, 8, 9, -1)
    with pytest.raises(SenteiError, match="no more text"):
        longer.span_with_neighbour(following=True)
