"""Chooses articles by date, publisher and section."""

from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QWidget

from core.i18n import tr
from gui.widgets.basics import label, panel, row
from gui.widgets.choice import Choice
from storage.articles import Facets, Selection

_ISO = Qt.DateFormat.ISODate


class SelectionBox(QWidget):
    """Offers only what the project's articles differ in. Give it `article_facets`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.since, self.until = self._date_edit(tr("First date")), self._date_edit(tr("Last date"))
        self.publisher, self.section = self._choice(tr("Publisher")), self._choice(tr("Section"))
        dash = label("–", "muted")
        dash.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._dates = panel(row(self.since, dash, self.until))
        self._facets: Facets | None = None
        self.setLayout(row(self._dates, self.publisher, self.section, None))

    @property
    def has_choices(self) -> bool:
        return not all(part.isHidden() for part in (self._dates, self.publisher, self.section))

    def selection(self) -> Selection:
        """The whole range of dates is no condition, so it keeps undated articles."""
        since, until = self.since.date(), self.until.date()
        return Selection(
            since="" if since == self.since.minimumDate() else since.toString(_ISO),
            until="" if until == self.until.maximumDate() else until.toString(_ISO),
            publisher=self.publisher.value,
            section=self.section.value,
        )

    def show_facets(self, facets: Facets) -> None:
        """What was chosen stays chosen."""
        if facets == self._facets:
            return
        self._facets, chosen = facets, self.selection()
        with QSignalBlocker(self):
            first, last = _day(facets.first_date), _day(facets.last_date)
            for edit, date in ((self.since, chosen.since or first), (self.until, chosen.until or last)):
                edit.setDateRange(first, last)
                edit.setDate(_day(date) if isinstance(date, str) else date)
            self._dates.setVisible(first != last)
            _fill(self.publisher, tr("All publishers"), facets.publishers)
            _fill(self.section, tr("All sections"), facets.sections)

    def _date_edit(self, name: str) -> QDateEdit:
        edit = QDateEdit()
        edit.setAccessibleName(name)
        edit.setToolTip(name)
        edit.setCalendarPopup(True)
        edit.setDisplayFormat("yyyy-MM-dd")
        edit.setKeyboardTracking(False)
        edit.setDateRange(_day(""), _day(""))
        edit.dateChanged.connect(self.changed)
        return edit

    def _choice(self, name: str) -> Choice[str]:
        box = Choice(name, {"": ""})
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(13)
        box.currentIndexChanged.connect(self.changed)
        return box


def _day(date: str) -> QDate:
    """A year or a month stands for its first day."""
    return QDate.fromString(f"{date or '2000'}-01-01"[:10], _ISO)


def _fill(box: Choice[str], everything: str, names: tuple[str, ...]) -> None:
    box.offer({"": everything} | {name: name for name in names})
    box.setVisible(len(names) > 1)
