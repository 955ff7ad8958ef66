"""The options that choose articles by date, publisher and section."""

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

    date = iso_date(text)
    if text and not date:
        raise SenteiError(tr("{text} is no date. Write it as 2004-12-31, 2004-12 or 2004.", text=text))
    return date
