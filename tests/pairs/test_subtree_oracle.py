"""The bit-set walks against networkx, on random trees."""

from itertools import accumulate, product

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from core.language.sentence import Tree
from core.language.words import sentence_from_tree
from core.pairs.headline import analyse_headline
from core.pairs.methods import Method
from core.pairs.pair import make_pair

NOUNS = "犬猫馬鳥"


@st.composite
def articles(draw):
    count = draw(st.integers(2, 10))
    nouns = draw(st.lists(st.sampled_from(NOUNS), min_size=count, max_size=count))
    particles = draw(st.lists(st.sampled_from("をにがはのでと"), min_size=count, max_size=count))
    heads, open_heads = [-1] * count, [count - 1]
    for index in reversed(range(count - 1)):
        open_heads = open_heads[: draw(st.integers(1, len(open_heads)))]
        heads[index] = open_heads[-1]
        open_heads.append(index)
    return nouns, particles, heads, draw(st.sets(st.sampled_from(nouns), min_size=1, max_size=3))


def smallest_by_networkx(nouns, particles, heads, wanted, inner_roots):
    """The sizes of the smallest subtree for each choice of occurrences, by the bunsetsu it keeps."""
    tree = nx.DiGraph((head, index) for index, head in enumerate(heads[:-1]))
    merging = nx.Graph((head, index) for head, index in tree.edges if particles[index] in "をにがは")
    merging.add_nodes_from(tree)
    nodes = nx.quotient_graph(tree, list(nx.connected_components(merging)))
    node_of = {index: node for node in nodes for index in node}
    subtrees = []
    for chosen in product(*([i for i, noun in enumerate(nouns) if noun == each] for each in wanted)):
        for root in nodes:
            # A noun can end a sentence unless の follows it.
            endings = [index for index in root if particles[index] != "の"]
            is_candidate = len(heads) - 1 in root or (inner_roots and endings and max(endings) >= max(chosen))
            if is_candidate and all(nx.has_path(nodes, root, node_of[index]) for index in chosen):
                paths = [nx.shortest_path(nodes, root, node_of[index]) for index in chosen]
                subtrees.append(frozenset(index for path in paths for node in path for index in node))
    return [subtree for subtree in subtrees if len(subtree) == min(map(len, subtrees))]


@given(articles(), st.sampled_from([Method.ROOTED, Method.MULTI_ROOT]))
def test_the_subtree_is_a_smallest_one(article, method):
    nouns, particles, heads, wanted = article
    bunsetsu = [f"{noun}{particle}、" for noun, particle in zip(nouns, particles, strict=True)]
    source = sentence_from_tree("".join(bunsetsu), Tree(tuple(accumulate(map(len, bunsetsu))), tuple(heads)))
    made = make_pair(analyse_headline("、".join(sorted(wanted))), source, method)
    kept = {index for index in range(len(heads)) if made.subtree.bunsetsu >> index & 1}
    assert kept in smallest_by_networkx(*article, inner_roots=method is Method.MULTI_ROOT)
    assert all(noun in made.compression for noun in wanted)
