"""Any sequence of edits, decisions, undos, rebuilds and reopenings leaves a valid tree and the expected text."""

from dataclasses import dataclass, replace
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from core.errors import SenteiError
from core.language.sentence import Tree
from core.language.trees import check_tree
from core.pairs.correction import ReviewStatus
from storage.corrections.reviews import review_statuses
from storage.project import Project
from workflows.corrections import editing as corrections

ARTICLES = (1, 2)
numbers = st.integers(0, 60)


@dataclass(frozen=True)
class Expected:
    """Characters count from the start of the body."""

    text: str
    status: ReviewStatus = ReviewStatus.UNREVIEWED
    tree: Tree | None = None
    pins: tuple[tuple[int, bool], ...] = ()


def kept_characters(draft):
    return {draft.correction.span[0] + n for start, end in draft.correction.kept for n in range(start, end)}


class Annotating(RuleBasedStateMachine):
    def __init__(self, path, build):
        super().__init__()
        self.project, self.build = Project.create(path), build
        build(self.project)
        self.article = 1
        self.automatic = {number: Expected(self.open(number).draft.compression) for number in ARTICLES}
        self.past, self.future = [self.automatic], []

    def teardown(self):
        self.project.close()

    def open(self, number=None):
        return corrections.open_pair(self.project, "aoi", number or self.article)

    def steps(self):
        with self.project.reading() as db:
            return db.exec_driver_sql("SELECT count(*) FROM review_steps WHERE NOT undone").scalar()

    def expect(self, expected):
        if self.steps() == len(self.past):
            self.past.append({**self.past[-1], self.article: expected})
            self.future.clear()
        assert self.past[-1][self.article] == expected

    def save(self, pair, draft, pins=()):
        corrections.correct_pair(self.project, pair, draft)
        old, (start, end) = self.past[-1][self.article], draft.correction.span
        if draft.correction != pair.draft.correction:
            changed = draft.compression and not draft.correction.looks_like(pair.automatic)
            status = ReviewStatus.CORRECTED if changed else ReviewStatus.UNREVIEWED
            pins = tuple(pin for pin in dict(old.pins + pins).items() if start <= pin[0] < end)
            self.expect(Expected(draft.compression, status, draft.correction.tree, pins))

    @rule(number=st.sampled_from(ARTICLES))
    def go_to(self, number):
        self.article = number

    @rule(number=numbers)
    def toggle_word(self, number):
        pair = self.open()
        draft, number = pair.draft, number % len(pair.draft.source.words)
        word, start = draft.source.words[number], draft.correction.span[0]
        characters, keep = set(range(start + word.start, start + word.end)), number not in draft.kept
        wanted = kept_characters(draft) | characters if keep else kept_characters(draft) - characters
        edited = draft.toggle_word(number)
        assert edited.compression == "".join(draft.body[n] for n in sorted(wanted))
        self.save(pair, edited, tuple((n, keep) for n in sorted(characters)))

    @rule(step=st.sampled_from(range(9)), one=numbers, other=numbers)
    def correct_a_step(self, step, one, other):
        pair = self.open()
        draft = pair.draft
        size, word = len(draft.source.bunsetsu), other % len(draft.source.words)
        headline_word = one % len(draft.headline.words)

        def widen():
            span = draft.span_with_neighbour(following=bool(one % 2))
            return draft.widened(span, Tree((span[1] - span[0],), (-1,)))

        edits = (
            lambda: draft.set_head(one % size, other % size),
            lambda: draft.split_before(word),
            lambda: draft.merge_with_next(one % size),
            lambda: draft.link(range(headline_word, headline_word + 1), range(word, word + 1)),
            lambda: draft.unlink(headline_word),
            lambda: draft.set_root(one % size),
            lambda: draft.start_at(word),
            lambda: draft.end_after(word),
            widen,
        )
        try:
            edited = edits[step]()
        except SenteiError:
            return
        self.save(pair, edited)

    @rule()
    def reject(self):
        corrections.reject_pair(self.project, self.open())
        self.expect(replace(self.past[-1][self.article], status=ReviewStatus.REJECTED))

    @rule()
    def reset(self):
        corrections.reset_pair(self.project, self.open())
        self.expect(self.automatic[self.article])

    @rule(undo=st.booleans())
    def undo_or_redo(self, undo):
        try:
            step = corrections.find_step(self.project, "aoi", undo=undo)
        except SenteiError:
            assert len(self.past) == 1 if undo else not self.future
            return
        corrections.replay_step(self.project, step, undo=undo)
        source, target = (self.past, self.future) if undo else (self.future, self.past)
        target.append(source.pop())

    @rule(rebuild=st.booleans())
    def reopen(self, rebuild):
        self.project.close()
        self.project = Project.open(self.project.path)
        if rebuild:
            self.build(self.project)

    @invariant()
    def pairs_are_as_expected(self):
        with self.project.reading() as db:
            statuses = review_statuses(db)
        for number, expected in self.past[-1].items():
            pair = self.open(number)
            draft, kept = pair.draft, kept_characters(pair.draft)
            check_tree(draft.source.tree, len(draft.source.text))
            assert draft.source.tree == (expected.tree or pair.stored.tree)
            assert draft.compression == expected.text
            assert pair.verdict.status == statuses.get(number, ReviewStatus.UNREVIEWED) == expected.status
            assert all((character in kept) == keep for character, keep in expected.pins)


def test_any_sequence_of_edits(tmp_path, build):
    names = (tmp_path / f"{number}.sentei" for number in count())
    run_state_machine_as_test(
        lambda: Annotating(next(names), build),
        settings=settings(max_examples=10, stateful_step_count=25, phases=[Phase.generate]),
    )
