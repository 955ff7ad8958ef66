"""Joins the queue, the editor and the desk that is in use."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from core.errors import SenteiError
from core.i18n import tr
from core.pairs.correction import ReviewStatus
from core.pairs.correction_draft import Draft
from gui.pairs.annotator import annotator_name, remember_annotator
from gui.pairs.controls import quiet_button, with_key, yielding_label
from gui.pairs.desk import Desk
from gui.pairs.editor import Editor
from gui.pairs.headline_trees import HeadlineTrees
from gui.pairs.keys import Command, KeySheet
from gui.pairs.queue_panel import QueuePanel
from gui.pairs.reference_desk import ReferenceDesk
from gui.pairs.reference_task_dialog import TaskDialog
from gui.pairs.review_desk import ReviewDesk
from gui.pairs.tools import Picking
from gui.screen import Screen
from gui.teams.menus import TeamMenus
from gui.widgets import dialogs
from gui.widgets.basics import button, column, empty_state, panel, row, without_shortcut
from gui.workspace import Workspace
from workflows.corrections import review
from workflows.corrections.audit import AuditReport, sample_of
from workflows.corrections.reference_writing import ReferenceTask, draw_sentences
from workflows.corrections.review import Sample
from workflows.teams.assignment import assigned_annotator


class PairsScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Pairs"))
        self._assigned_name = assigned_annotator(workspace.project)
        self.annotator = self._assigned_name or annotator_name()
        self._is_own_change = False
        self.queue = QueuePanel(workspace, self.annotator)
        self.editor = Editor(workspace)
        self.review_desk = ReviewDesk(workspace, self.annotator)
        self.desk: Desk = self.review_desk
        self._trees = HeadlineTrees(workspace, self.queue.headlines_ahead, self)
        self._work = column(self.editor, self.review_desk)
        self._work.setStretch(0, 1)
        self.team = TeamMenus(workspace, self, lambda: self.annotator, lambda: self.queue.queue.pairs)
        self._fill_header()
        self._fill_body()
        self._connect(self.review_desk)
        self.review_desk.pair_requested.connect(self.queue.show_pair)
        self.team.pair_requested.connect(self.queue.show_pair)
        self.queue.chosen.connect(self._open)
        self.queue.sample_left.connect(partial(self._sit_at, self.review_desk, None))
        self.queue.filters.done.connect(self.editor.setFocus)
        self.editor.edited.connect(self._propose)
        self.editor.commanded.connect(self._obey)
        self._trees.arrived.connect(self._show_headline_tree)
        self.setFocusProxy(self.editor)

    def refresh(self) -> None:
        if self._is_own_change:
            return
        self._adopt_name(self._assigned_name or annotator_name())
        has_pairs = review.has_pairs(self.workspace.project)
        self._pages.setCurrentIndex(int(has_pairs))
        self._advice.setVisible(has_pairs)
        for each in self._need_pairs:
            each.setEnabled(has_pairs)
        self.queue.reload()

    def show_item(self, item: object) -> None:
        if isinstance(item, int):
            self.queue.show_pair(item)

    def review_audit(self, report: AuditReport) -> None:
        self._sit_at(self.review_desk, sample_of(self.workspace.project, report))

    def write_references(self, task: ReferenceTask) -> None:
        sample = draw_sentences(self.workspace.project, task, self.annotator, self.queue.queue.pairs)
        desk = ReferenceDesk(self.workspace, self.annotator, task)
        self._connect(desk)
        self._work.addWidget(desk)
        self._sit_at(desk, sample)

    def _sit_at(self, desk: Desk, sample: Sample | None) -> None:
        self.desk.hide()
        if self.desk is not self.review_desk:
            self.desk.deleteLater()
        self.desk = desk
        desk.show()
        self.name_button.setEnabled(desk is self.review_desk)
        self.queue.delegate.is_blind = desk.is_blind
        self.queue.show_sample(sample)
        self.editor.setFocus()

    def _fill_header(self) -> None:
        more = QMenu(self)
        self._bulk_actions = [
            more.addAction(
                tr("Accept all unreviewed pairs in the list…"),
                partial(self._decide_all, ReviewStatus.ACCEPTED),
            ),
            more.addAction(
                tr("Reject all unreviewed pairs in the list…"),
                partial(self._decide_all, ReviewStatus.REJECTED),
            ),
        ]
        more.addSeparator()
        more.addAction(tr("Save the picture…"), self._save_picture)
        more.addAction(tr("User dictionary…"), self._edit_dictionary)
        more.addSeparator()
        more.addAction(tr("Import CaboCha trees…"), self.team.import_trees)
        more.addAction(tr("Import offsets…"), self.team.import_offsets)
        more.aboutToShow.connect(self._enable_bulk_actions)
        self.more_button = quiet_button(tr("More"), lambda: None, "dots-horizontal")
        self.more_button.setMenu(more)
        self.name_button = quiet_button("", self._rename, "account-outline", tr("Annotator"))
        self.guideline_button = quiet_button(tr("Guideline"), self._edit_guideline, "book-open-outline")
        self._need_pairs = [
            quiet_button(tr("Audit"), self._audit, "dice-multiple-outline"),
            quiet_button(tr("Write references"), self._choose_task, "text-box-edit-outline"),
            self.team.team_button,
            self.team.export_button,
            self.more_button,
        ]
        buttons: list[QPushButton] = [
            self.guideline_button,
            *self._need_pairs,
            self.name_button,
            with_key(quiet_button(tr("Keys"), partial(self._obey, Command.HELP)), Command.HELP.key),
        ]
        self._advice = yielding_label("hint")
        self._advice.setText(Picking().prompt)
        self.header.insertWidget(1, self._advice, 1)
        self.header.setSpacing(2)
        for each in buttons:
            self.header.addWidget(each)

    def _fill_body(self) -> None:
        to_corpus = partial(self.workspace.screen_requested.emit, "corpus", None)
        no_pairs = empty_state(
            "file-tree-outline",
            tr("No pairs yet"),
            tr("Import articles and build their pairs on the Corpus screen."),
            button(tr("Go to Corpus"), to_corpus, primary=True),
        )
        no_hits = empty_state(
            "filter-variant-remove",
            tr("No pair fits"),
            tr("The list holds the pairs that pass the threshold, the filters and the search."),
            button(tr("Undo"), partial(self.review_desk.obey, Command.UNDO)),
            button(tr("Show every pair"), self.queue.filters.show_everything, primary=True),
        )
        self._right, self._pages = QStackedWidget(), QStackedWidget()
        self._right.addWidget(no_hits)
        self._right.addWidget(panel(self._work))
        self._pages.addWidget(no_pairs)
        self._pages.addWidget(panel(row(self.queue, self._right)))
        self._right.setCurrentIndex(1)
        self._pages.setCurrentIndex(1)
        self.body.addWidget(self._pages, 1)

    def _connect(self, desk: Desk) -> None:
        desk.shown.connect(self._show_draft)
        desk.written.connect(self._note_edit)
        desk.finished.connect(self._go_on)
        desk.refused.connect(self.editor.refuse)

    def _open(self, article_id: int | None) -> None:
        try:
            if article_id is None:
                self.desk.pair = None
            else:
                self.desk.open(article_id)
        except SenteiError as error:
            self.desk.pair = None
            self.workspace.noticed.emit(str(error))
        # Turning the page takes the keyboard from whoever is typing a search.
        typing = self.focusWidget() if self.queue.isAncestorOf(self.focusWidget() or self) else None
        self._right.setCurrentIndex(int(self.desk.pair is not None))
        if typing:
            typing.setFocus()

    def _show_draft(self, draft: Draft) -> None:
        tree = None if self.desk.is_blind else self._trees.tree_of(draft.headline.text)
        self.editor.show_draft(draft, tree, bare=self.desk.is_blind)

    def _show_headline_tree(self) -> None:
        if self.desk.draft:
            self.editor.show_headline_tree(self._trees.tree_of(self.desk.draft.headline.text))

    def _propose(self, draft: Draft) -> None:
        self.desk.propose(draft)

    def _note_edit(self) -> None:
        """The other screens read the project again; this one already shows the edit."""
        self.queue.note_edit()
        self._is_own_change = True
        self.workspace.changed.emit()
        self._is_own_change = False

    def _go_on(self) -> None:
        if not self.queue.step(1):
            self._open(self.queue.current)
            in_audit = self.queue.sample and self.desk is self.review_desk
            ending = tr("That was the sample's last pair. Audit has the result.") if in_audit else ""
            self.editor.say(ending or tr("That was the last pair in the list."), "approval")

    def _obey(self, command: Command) -> None:
        if command in (Command.PREVIOUS, Command.NEXT):
            self.queue.step(1 if command is Command.NEXT else -1)
        elif command is Command.SEARCH:
            self.queue.filters.search.setFocus()
            self.queue.filters.search.selectAll()
        elif command is Command.HELP:
            KeySheet(self).open()
        else:
            self.desk.obey(command)

    def _enable_bulk_actions(self) -> None:
        for action in self._bulk_actions:
            action.setEnabled(self.queue.sample is None)

    def _decide_all(self, status: ReviewStatus) -> None:
        self.workspace.attempt(self.review_desk.decide_all, self.queue.queue, status)

    def _rename(self) -> None:
        if self._assigned_name:
            self.workspace.noticed.emit(tr("This slice was handed out to {name}.", name=self._assigned_name))
            return
        question = tr("Your name, which is recorded with each edit:")
        if name := dialogs.ask_line(self, tr("Annotator"), question, self.annotator):
            remember_annotator(name)
            self.refresh()

    def _adopt_name(self, name: str) -> None:
        self.annotator = self.queue.annotator = self.review_desk.annotator = name
        self.name_button.setText(without_shortcut(name[:20]))

    def _edit_guideline(self) -> None:
        project, question = self.workspace.project, tr("What every annotator of this project should follow:")
        old = review.read_guideline(project)
        if (text := dialogs.ask_text(self, tr("Guideline"), question, old)) not in (None, old):
            self.workspace.write(review.write_guideline, project, str(text))

    def _choose_task(self) -> None:
        dialog = TaskDialog(self.workspace, self)
        if dialog.exec():
            self.workspace.attempt(self.write_references, dialog.task)
        dialog.deleteLater()

    # The imports below wait until they are needed, since this may be the first screen of the window.

    def _audit(self) -> None:
        from gui.pairs.audit_dialog import AuditDialog

        dialog = AuditDialog(self.workspace, self)
        if dialog.exec() and dialog.report:
            self.review_audit(dialog.report)
        dialog.deleteLater()

    def _save_picture(self) -> None:
        from gui.pairs.picture_file import save_picture

        scene = self.editor.picture.scene
        if scene and (
            target := dialogs.choose_target(
                self, tr("Save the picture…"), "pair", {"SVG": "svg", "PNG": "png"}
            )
        ):
            self.workspace.export(partial(save_picture, scene), target)

    def _edit_dictionary(self) -> None:
        from gui.corpus.dictionary_dialog import DictionaryDialog

        DictionaryDialog(self.workspace, self).exec()
