"""`sentei evaluate` from the shell, and scoring alone on a large set."""

from collections.abc import Iterator

from benchmarks.timing import Timing, run_command, seconds_of
from core.evaluate.references import Output, Reference, Source
from core.language.splitting import first_sentence
from core.language.words import MAX_SENTENCE_LENGTH
from recipes.data import PublicData
from workflows.evaluation.scoring import Material, evaluate

SHARES_KEPT = (0.3, 0.4, 0.5, 0.6, 0.7)


def measure(data: PublicData, scale: float) -> Iterator[Timing]:
    seconds, megabytes = run_command("evaluate", data.folder / "references" / "test.jsonl")
    yield Timing("evaluate: six systems, 303 cases, from the shell", seconds, "s", peak_megabytes=megabytes)

    bodies = (article["body"] for article in data.articles[: max(int(len(data.articles) * scale), 10)])
    leads = {
        lead for body in bodies if 10 < len(lead := body[slice(*first_sentence(body))]) <= MAX_SENTENCE_LENGTH
    }
    # Only the time matters here, so a sentence's end stands in for a reference and its start for an output.
    lengths = {lead: [int(len(lead) * share) for share in SHARES_KEPT] for lead in sorted(leads)}
    sources = [Source(lead, tuple(Reference(lead[-n:]) for n in each)) for lead, each in lengths.items()]
    outputs = [Output("start", lead, lead[:n], n) for lead, each in lengths.items() for n in each]
    evaluate(None, Material(sources[:2], outputs), [])
    seconds = seconds_of(lambda: evaluate(None, Material(sources, outputs), []))
    yield Timing(
        "evaluate: imported outputs parsed, scored, checked and resampled", len(outputs) / seconds, "/s"
    )
