from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, say
from cli.options import JsonOption, MethodOption, open_if_given
from core.i18n import tr
from core.pairs.methods import DEFAULT_METHOD

if TYPE_CHECKING:
    from core.pairs.pair import Pair

commands = typer.Typer()


@commands.command("pair")
def show_pair(
    headline: str,
    sentence: str,
    method: MethodOption = DEFAULT_METHOD,
    project: Annotated[Path | None, typer.Option(help="Use this project's parser and dictionary.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make one pair from a headline and its article's first sentence."""

    from workflows.language.analyser import pair_from_texts

    with open_if_given(project) as opened:
        pair = pair_from_texts(opened, headline, sentence, method)
    if as_json:
        print_json(_record(pair))
        return
    print(pair.compression)
    for word in pair.shared:
        (start, end), (first, stop) = word.spans(pair.headline, pair.source)
        say(f"{word.kind.label}: {headline[start:end]} / {sentence[first:stop]}")
    say(tr("Match ratio: {ratio:.2f}", ratio=pair.match_ratio))
    if pair.failed_filters:
        say(tr("Filtered out: {reasons}", reasons=pair.failed_filters.label))


def _record(pair: "Pair") -> dict[str, object]:
    headline, source = pair.headline, pair.source
    matches = []
    for word in pair.shared:
        in_headline, in_source = word.spans(headline, source)
        matches.append(
            {
                "kind": word.kind,
                "headline": headline.text[slice(*in_headline)],
                "source": source.text[slice(*in_source)],
                "headline_span": in_headline,
                "source_span": in_source,
            }
        )
    return {
        "headline": headline.text,
        "source": source.text,
        "compression": pair.compression,
        "method": pair.method,
        "spans": source.spans_of(pair.kept),
        "matches": matches,
        "match_ratio": pair.match_ratio,
        "failed_filters": pair.failed_filters.names,
    }
