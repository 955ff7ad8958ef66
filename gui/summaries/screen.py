from PySide6.QtWidgets import QTabWidget

from core.i18n import tr
from gui.screen import Screen
from gui.summaries.article_tab import ArticleTab
from gui.summaries.patterns_tab import PatternsTab
from gui.summaries.study_dialog import StudyDialog
from gui.summaries.titles_tab import TitlesTab
from gui.widgets import dialogs
from gui.widgets.basics import button, row
from gui.widgets.choice import Choice
from gui.workspace import Workspace
from storage.models import TITLES
from workflows.corpus.articles import article_count
from workflows.models import list_models
from workflows.summaries.summarising import draft_study


class SummariesScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Summaries"))
        self.model = Choice[str | None](tr("Title model"), {None: tr("Shipped model (Wikinews)")})
        self.model.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.learn = button(tr("Learn from this project…"), self._learn, "school-outline")
        self.study = button(tr("Start a study…"), self._start_study, "account-group-outline")
        self.export = button(tr("Summarise all…"), self._export, "export", primary=True)
        self.header.addLayout(row(self.model, self.learn, self.study, self.export))
        self.article, self.patterns, self.titles = (
            ArticleTab(workspace),
            PatternsTab(workspace),
            TitlesTab(workspace),
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(self.article, tr("Article"))
        self.tabs.addTab(self.patterns, tr("Pattern dictionary"))
        self.tabs.addTab(self.titles, tr("Factual titles"))
        self.body.addWidget(self.tabs)
        self.tabs.currentChanged.connect(self._refresh_tab)
        self.model.currentIndexChanged.connect(self._refresh_tabs)
        self.titles.article_chosen.connect(self.show_item)

    def refresh(self) -> None:
        project = self.workspace.project
        models = self.workspace.attempt(list_models, project, TITLES) or []
        own: dict[str | None, str] = {each.model.name: each.model.name for each in models if each.folder}
        self.model.offer({None: tr("Shipped model (Wikinews)"), **own})
        has_articles = bool(self.workspace.attempt(article_count, project))
        for action in (self.learn, self.study, self.export):
            action.setEnabled(has_articles)
        self.tabs.setTabEnabled(self.tabs.indexOf(self.titles), has_articles)
        self._refresh_tabs()

    def show_item(self, item: object) -> None:
        if isinstance(item, int):
            self.tabs.setCurrentWidget(self.article)
            self.article.show_article(item)

    def _refresh_tabs(self) -> None:
        """The article tab holds the request that exports and studies use, so it is kept up to date unseen."""
        if self.tabs.currentWidget() is not self.article:
            self.article.show_model(self.model.value)
        self._refresh_tab()

    def _refresh_tab(self) -> None:
        current = self.tabs.currentWidget()
        if isinstance(current, ArticleTab | PatternsTab):
            current.show_model(self.model.value)
        else:
            self.titles.refresh()

    def _learn(self) -> None:
        self.workspace.screen_requested.emit("train", TITLES)

    def _export(self) -> None:
        if target := dialogs.choose_target(self, tr("Summarise all…"), "summaries", dialogs.TABLE_KINDS):
            job = self.workspace.start_job(
                tr("Summarising"), self.article.request.export, self.workspace.project, target
            )
            job.succeeded.connect(
                lambda count: self.workspace.noticed.emit(
                    tr("Wrote {count:,} summaries to {path}.", count=count, path=target)
                )
            )

    def _start_study(self) -> None:
        project = self.workspace.project
        dialog = StudyDialog(self, self.workspace.attempt(article_count, project) or 1)
        if dialog.exec():
            choices = (dialog.methods, dialog.articles.value(), dialog.candidates.value())
            job = self.workspace.start_job(
                tr("Summarising"), draft_study, project, self.article.request, *choices
            )
            job.succeeded.connect(lambda draft: self.workspace.screen_requested.emit("studies", draft))
        dialog.deleteLater()
