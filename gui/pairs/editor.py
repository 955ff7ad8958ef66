"""The picture with its tools. It proposes edited drafts; whoever holds the pair saves them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSlider, QFrame, QPushButton

from core.errors import SenteiError
from core.i18n import tr
from core.language.sentence import Tree
from core.pairs.correction_draft import Draft
from gui.pairs.controls import quiet_button, with_key, yielding_label
from gui.pairs.keys import COMMANDS, Command, key_name
from gui.pairs.picture import Picture
from gui.pairs.picture_marks import LEGEND_HEIGHT, Legend
from gui.pairs.picture_painting import Scene
from gui.pairs.tools import Part, Picking, Target, Tool
from gui.widgets.basics import column, row, set_role
from gui.workspace import Workspace
from workflows.corrections.editing import parse_trees

_TOOLS = {tool.key: tool for tool in Tool if tool.key}
_WITHOUT_ANALYSIS = (Tool.KEEP, Tool.BRANCH, Tool.WORD)
_ZOOM_STEPS = {Command.ZOOM_IN: 1, Command.ZOOM_OUT: -1, Command.ZOOM_TO_FIT: None}
_SCROLLS = {
    "PgUp": QAbstractSlider.SliderAction.SliderPageStepSub,
    "PgDn": QAbstractSlider.SliderAction.SliderPageStepAdd,
}


class Editor(QFrame):
    edited = Signal(object)
    commanded = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._workspace = workspace
        self._scene: Scene | None = None
        self._picking = Picking()
        self._widening: tuple[Draft, tuple[int, int]] | None = None
        self.picture = Picture()
        self.picture.clicked.connect(self._click)
        self.picture.dragged.connect(self._drag)
        self.picture.key_pressed.connect(self._press)
        self.message = yielding_label("hint")
        self.message.setFixedHeight(LEGEND_HEIGHT)
        self._legend = Legend()
        self._tools = {tool: self._tool_button(tool) for tool in _TOOLS.values()}
        self._fold = quiet_button("", self._toggle_folding, "arrow-collapse-horizontal", Command.FOLD.hint)
        self._fold.setCheckable(True)
        zooms = [
            quiet_button("", partial(self.picture.zoom_by, _ZOOM_STEPS[command]), name, command.hint)
            for command, name in (
                (Command.ZOOM_OUT, "magnify-minus-outline"),
                (Command.ZOOM_IN, "magnify-plus-outline"),
            )
        ]
        tools = row(*self._tools.values(), None, self._fold, *zooms)
        tools.setSpacing(1)
        layout = column(tools, self.picture, self._legend, self.message)
        layout.setContentsMargins(6, 5, 6, 5)
        layout.setSpacing(1)
        self.setLayout(layout)
        self.setFocusProxy(self.picture)

    def show_draft(self, draft: Draft, headline_tree: Tree | None, *, bare: bool) -> None:
        old = self._scene
        stays = old and old.draft.source.words == draft.source.words
        pointed = old.pointed if old and stays else None
        self._scene = Scene(draft, headline_tree, self._fold.isChecked(), bare, pointed=pointed)
        for tool, each in self._tools.items():
            each.setVisible(not bare or tool in _WITHOUT_ANALYSIS)
        self._hold(Picking())

    def show_headline_tree(self, tree: Tree | None) -> None:
        if self._scene and tree != self._scene.headline_tree:
            self._change_scene(headline_tree=tree)

    def say(self, text: str, role: str = "hint") -> None:
        """In the legend's place, until the next action."""
        self.message.setText(text)
        set_role(self.message, role)
        has_legend = not text and self._scene is not None and not self._scene.bare
        (self.message if has_legend else self._legend).hide()
        (self._legend if has_legend else self.message).show()

    def refuse(self, reason: str) -> None:
        self.say(reason, "refusal")

    def _tool_button(self, tool: Tool) -> QPushButton:
        made = quiet_button(tool.label, partial(self._take, tool), tip=Picking(tool).prompt)
        made.setCheckable(True)
        return with_key(made, tool.key)

    def _take(self, tool: Tool) -> None:
        if self._allows(tool):
            self._hold(Picking() if tool is self._picking.tool else Picking(tool))

    def _allows(self, tool: Tool) -> bool:
        return self._scene is not None and (not self._scene.bare or tool in _WITHOUT_ANALYSIS)

    def _hold(self, picking: Picking) -> None:
        self._picking = picking
        for tool, each in self._tools.items():
            each.setChecked(tool is picking.tool)
        if picking.tool is Tool.KEEP:
            self.say("")
        else:
            self.say(picking.prompt, "prompt")
        if self._scene:
            self._change_scene(offered=picking.offered(self._scene.draft), picked=picking.first)

    def _change_scene(self, **changes: object) -> None:
        if self._scene:
            self._scene = replace(self._scene, **changes)  # type: ignore[arg-type]
            self.picture.show_scene(self._scene)

    def _try(self, edit: Callable[[Draft], Draft | Picking | None]) -> None:
        """A refusal puts the tool down, so that the next key means what it usually does."""
        if not self._scene:
            return
        try:
            result = edit(self._scene.draft)
        except SenteiError as error:
            self._hold(Picking())
            self.refuse(str(error))
            return
        if isinstance(result, Picking):
            self._hold(result)
        elif result:
            self.edited.emit(result)

    def _click(self, target: Target, with_shift: bool = False) -> None:
        if target.part is Part.FOLD:
            self._fold.click()
        else:
            picking = Picking(Tool.BRANCH) if with_shift else self._picking
            self._try(partial(picking.pick, target=target))

    def _drag(self, start: Target, end: Target) -> None:
        if not self._scene or not self._allows(Tool.HEAD):
            return
        if end.part is Part.HEADLINE_WORD:
            start, end = end, start
        source = self._scene.draft.source
        if start.part is Part.HEADLINE_WORD:
            picking = Picking(Tool.LINK, start)
        else:
            dependent, head = (
                source.bunsetsu_of_word[n] if part is Part.WORD else n for part, n in (start, end)
            )
            if dependent == head:
                return
            picking = Picking(Tool.HEAD, Target(Part.BUNSETSU, dependent))
        self._try(partial(picking.pick, target=end))

    def _press(self, event: QKeyEvent) -> None:
        name = key_name(event)
        command = COMMANDS.get(name)
        if event.isAutoRepeat() and command in (Command.ACCEPT, Command.REJECT):
            return
        if self._picking.tool is not Tool.KEEP and name in ("Enter", "Delete", "Esc"):
            self._leave_tool(unlink=name == "Delete")
        elif name in _TOOLS:
            self._take(_TOOLS[name])
        elif len(name) == 1 and name.isascii() and name.isalpha():
            self._try(partial(self._picking.press, letter=name))
        elif command is Command.FOLD:
            self._fold.click()
        elif command in _ZOOM_STEPS:
            self.picture.zoom_by(_ZOOM_STEPS[command])
        elif command:
            self.commanded.emit(command)
        else:
            self._move(name, event)

    def _move(self, name: str, event: QKeyEvent) -> None:
        if (self._picking.tool, name) in ((Tool.START, "←"), (Tool.END, "→")):
            self._try(partial(self._widen, following=name == "→"))
        elif name in ("←", "→"):
            self._move_cursor(1 if name == "→" else -1)
        elif name == "Space" and self._scene and self._scene.pointed:
            self._click(self._scene.pointed)
        elif name in _SCROLLS:
            self.picture.verticalScrollBar().triggerAction(_SCROLLS[name])
        elif name == "Esc":
            self._change_scene(pointed=None)
            self._hold(Picking())
        else:
            event.ignore()

    def _leave_tool(self, *, unlink: bool) -> None:
        first = self._picking.first
        if unlink and first and first.part is Part.HEADLINE_WORD:
            self._try(lambda draft: draft.unlink(first.number))
        else:
            self._hold(Picking())

    def _move_cursor(self, step: int) -> None:
        if self._scene:
            start = self._scene.pointed.number if self._scene.pointed else min(-step, 0)
            target = Target(Part.WORD, (start + step) % len(self._scene.draft.source.words))
            self._change_scene(pointed=target)
            if self._picking.tool is Tool.KEEP:
                self.say(self.picture.explanation(target))

    def _toggle_folding(self) -> None:
        self._change_scene(folded=self._fold.isChecked())

    def _widen(self, draft: Draft, *, following: bool) -> None:
        start, end = draft.span_with_neighbour(following=following)
        self._widening = draft, (start, end)
        self._hold(Picking())
        self.say(tr("Parsing the longer source…"), "prompt")
        texts = [draft.body[start:end]]
        self._workspace.ask(
            parse_trees, self._workspace.project, texts, then=self._widened, otherwise=self.refuse
        )

    def _widened(self, trees: dict[str, Tree]) -> None:
        if self._widening and self._scene:
            (asked, span), now = self._widening, self._scene.draft
            # The user may have edited, or gone on to another pair, while the parser loaded.
            if (asked.body, asked.correction.span) == (now.body, now.correction.span):
                self._try(lambda draft: draft.widened(span, *trees.values()))
