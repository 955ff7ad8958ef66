"""The options that choose articles by date, publisher and section."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import SenteiError
from core.i18n import tr

if TYPE_CHECKING:
    from storage.articles import Selection

SinceOption = Annotated[str, typer.Option(metavar="DATE", help="Only articles from this date on.")]
UntilOption = Annotated[str, typer.Option(metavar="DATE", help="Only articles up to this date.")]
PublisherOption = Annotated[str, typer.Option(help="Only this publisher's articles.")]
SectionOption = Annotated[str, typer.Option(help="Only this section's articles.")]


def selection_of(since: str, until: str, publisher: str, section: str) -> "Selection":
    from storage.articles import Selection

    return Selection(_iso(since), _iso(until), publisher, section)


def _iso(text: str) -> str:
    from storage.formats.articles.dates import iso_date

    # The reader's own refusals point to options that only `import` has.
    with suppress(SenteiError):
        if (date := iso_date(text)) or not text:
            return date
    raise SenteiError(tr("Write the date {date} as 2024-01-31, 2024-01 or 2024.", date=text))
