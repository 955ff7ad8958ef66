"""The picture on the screen: it fits, zooms and scrolls, and reports what the mouse and keys do."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from core.i18n import tr
from gui.pairs.picture_layout import BOX_HEIGHT, LINE_GAP, Layout
from gui.pairs.picture_marks import pen
from gui.pairs.picture_painting import Painting, Scene
from gui.pairs.tools import Part, Target
from gui.theme import colours
from gui.widgets.basics import tooltip

# The smallest gives 13-pixel text; a sentence that needs less scrolls instead.
FITTING_ZOOMS = (1.1, 1.0, 0.93, 0.86, 0.79, 0.72)
LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP = 0.5, 2.5, 1.15


class Picture(QAbstractScrollArea):
    clicked = Signal(object, bool)  # The target, and whether Shift was held.
    dragged = Signal(object, object)
    key_pressed = Signal(QKeyEvent)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.zoom = 1.0
        self._layout: Layout | None = None
        self._chosen_zoom: float | None = None
        self._hovered: Target | None = None
        self._press: tuple[Target, QPointF] | None = None
        self._drag_end: QPointF | None = None
        self.setAccessibleName(tr("Picture of the pair"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # So that an input method that is switched on lets the keys through.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(BOX_HEIGHT)
        self.viewport().setMouseTracking(True)

    def show_scene(self, scene: Scene) -> None:
        old, self.scene = self.scene, scene
        if not old or old.draft.source.text != scene.draft.source.text:
            self._hovered = self._press = None
            self.verticalScrollBar().setValue(0)
        self.setAccessibleDescription(f"{scene.draft.source.text} → {scene.draft.compression}")
        self._arrange()
        if target := scene.pointed or scene.picked:
            self._scroll_to(target)

    def zoom_by(self, steps: float | None) -> None:
        """None goes back to fitting the pair in."""
        wanted = None if steps is None else min(max(self.zoom * ZOOM_STEP**steps, LEAST_ZOOM), MOST_ZOOM)
        self._chosen_zoom = wanted
        self._arrange()

    def position_of(self, target: Target) -> QPoint | None:
        """In the viewport. None for what is folded away."""
        if not self._layout:
            return None
        if target.part is Part.BUNSETSU:
            point = self._layout.source.nodes.get(target.number)
        else:
            point = rect.center() if (rect := self._layout.rects.get(target)) else None
        return None if point is None else (point * self.zoom + self._origin).toPoint()

    def explanation(self, target: Target) -> str:
        if not self.scene:
            return ""
        draft, (part, number) = self.scene.draft, target
        if part is Part.FOLD:
            return tr("A folded branch. Click to unfold.")
        if part is Part.BUNSETSU:
            return tr("Click to keep or drop this bunsetsu. Drag it to give it another head.")
        if part is Part.HEADLINE_WORD:
            kinds = [each.kind.label for each in draft.pair.shared if number in each.headline]
            return " · ".join([draft.headline.words[number].surface, *(kinds or [tr("Not linked")])])
        said = [draft.source.words[number].surface]
        if not self.scene.bare:
            said += [draft.reason(number), *{e.kind.label for e in draft.pair.shared if number in e.source}]
        return " · ".join(said + [fault.kind.label for fault in draft.faults if number in fault.words])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.scene or not self._layout:
            return
        with QPainter(self.viewport()) as painter:
            painter.translate(self._origin)
            painter.scale(self.zoom, self.zoom)
            scene = replace(self.scene, pointed=self._hovered or self.scene.pointed)
            Painting(painter, scene, self._layout, colours()).draw()
            if self._press and self._drag_end:
                painter.setPen(pen(colours().warning, 2, Qt.PenStyle.DashLine))
                painter.drawLine(self._press[1], self._drag_end)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._hovered = None
        self.key_pressed.emit(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._layout and event.button() is Qt.MouseButton.LeftButton:
            point = self._in_picture(event.position())
            target = self._layout.target_at(point)
            if target is None and (dependent := self._layout.arc_at(point)) is not None:
                # An arc can only be dragged: a click on it does nothing.
                target, self._drag_end = Target(Part.BUNSETSU, dependent), point
            self._press = (target, point) if target else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._in_picture(event.position())
        if self._press and (point - self._press[1]).manhattanLength() > QApplication.startDragDistance():
            self._drag_end = point
        hovered = self._layout.target_at(point) if self._layout else None
        if hovered != self._hovered or self._drag_end:
            self._hovered = hovered
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if hovered else Qt.CursorShape.ArrowCursor
            )
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press, self._drag_end = self._press, None, None
        self.viewport().update()
        if press and self._layout and (target := self._layout.target_at(self._in_picture(event.position()))):
            if target == press[0]:
                self.clicked.emit(target, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            else:
                self.dragged.emit(press[0], target)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._layout:
            target = self._layout.target_at(self._in_picture(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tooltip(self.explanation(target)) if target else "", self)
            return True
        if event.type() is QEvent.Type.Leave:
            self._hovered = None
            self.viewport().update()
        return super().viewportEvent(event)

    @property
    def _origin(self) -> QPointF:
        return QPointF(0, -self.verticalScrollBar().value())

    def _in_picture(self, position: QPointF) -> QPointF:
        return (position - self._origin) / self.zoom

    def _arrange(self) -> None:
        if not self.scene:
            return
        # Always with room for the scroll bar, or its coming and going would wrap the lines again.
        width, height = self.width() - self.verticalScrollBar().sizeHint().width(), self.height()
        for zoom in (self._chosen_zoom,) if self._chosen_zoom else FITTING_ZOOMS:
            self.zoom = zoom
            self._layout = self.scene.layout(max(width, 300) / self.zoom)
            overflow = round((self._layout.source.bottom + LINE_GAP / 2) * self.zoom) - height
            if overflow <= 0:
                break
        self.verticalScrollBar().setPageStep(height)
        self.verticalScrollBar().setMaximum(max(overflow, 0))
        self.viewport().update()

    def _scroll_to(self, target: Target) -> None:
        if position := self.position_of(target):
            margin, bar = round(BOX_HEIGHT * self.zoom), self.verticalScrollBar()
            bar.setValue(
                bar.value() + min(position.y() - margin, 0) + max(position.y() + margin - self.height(), 0)
            )
