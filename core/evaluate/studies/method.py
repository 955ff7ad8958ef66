"""A paragraph of method, from what really happened in the study."""

from collections.abc import Iterable, Iterator
from statistics import median

from core.evaluate.studies.flags import RaterReview
from core.evaluate.studies.items import REFERENCE, system_label
from core.evaluate.studies.plan import PAPER_SYSTEMS, Plan, Protocol
from core.evaluate.studies.results import Results
from core.evaluate.studies.study import Channel, Study, TaskKind
from core.i18n import language, tr

# The compression paper says nothing of its numbers of items and raters.
TITLE_PAPER_ARTICLES = 50
TITLE_PAPER_RATERS = 3


def method_paragraph(results: Results) -> str:
    study = results.study
    departures = tr("; ").join(_departures(study)) or tr("none")
    sentences = (
        *_material(study.plan),
        *_procedure(results),
        *_quality(results),
        *_statistics(results),
        tr("Departures from the paper's protocol: {departures}.", departures=departures),
    )
    return ("" if language() == "ja" else " ").join(sentences)


def listed(names: Iterable[object]) -> str:
    return tr(", ").join(map(str, names))


def _material(plan: Plan) -> Iterator[str]:
    if plan.origin:
        yield tr("Source of the items: {origin}.", origin=plan.origin)
    if (sampling := plan.sampling) is None:
        return
    if name := sampling.reference_set:
        yield tr(
            "Items were drawn with seed {seed} from the reference set {name}.", seed=plan.seed, name=name
        )
    else:
        yield tr("Items were drawn with seed {seed} from the project's pairs.", seed=plan.seed)
    if sampling.length:
        yield tr("The limit was {length} characters.", length=sampling.length)
    elif sampling.ratio:
        yield tr("The limit was {ratio:.0%} of the source's length.", ratio=sampling.ratio)
    else:
        yield tr("One reference was drawn per item, and its length was every system's limit.")
    if plan.reference_authors:
        yield tr("Origin of the references: {authors}.", authors=plan.reference_authors)


def _procedure(results: Results) -> Iterator[str]:
    study, answers = results.study, results.study.counted_answers
    items = len({study.tasks[answer.task].item for answer in answers})
    criteria = (
        tr("{name} (yes or no)", name=each.name)
        if each.is_yes_no
        else tr("{name} (1–{most})", name=each.name, most=len(each.points))
        for each in study.criteria
    )
    yield tr(
        "The outputs of {systems} were judged for {criteria}.",
        systems=listed(map(system_label, study.systems)),
        criteria=listed(criteria),
    )
    yield tr(
        "Raters (n = {raters}) gave {scores:,} scores on {items:,} of {planned:,} items; "
        "the mean number of raters per rated item was {each:.1f}.",
        raters=len({answer.rater for answer in answers}),
        scores=results.scores_given,
        items=items,
        planned=len(study.items),
        each=len(answers) / max(items, 1),
    )
    yield tr("Systems were not named, and their order was assigned by Latin squares.")
    if merged := sum(len(item.outputs_by_text) < len(item.outputs) for item in study.items):
        yield tr(
            "Identical outputs ({count} of the items) were shown once and credited to each.", count=merged
        )
    if seconds := [answer.seconds for answer in answers if answer.seconds is not None]:
        yield tr("The median time per item was {seconds:.0f} s.", seconds=median(seconds))


def _quality(results: Results) -> Iterator[str]:
    study = results.study
    kinds = [
        study.tasks[answer.task].kind for answer in study.answers if not study.raters[answer.rater].excluded
    ]
    if kinds.count(TaskKind.RATED) < len(kinds):
        yield tr(
            "Answers to practice items ({practice}), damaged outputs ({damaged}) and repeated items "
            "({repeated}) were not counted.",
            practice=kinds.count(TaskKind.PRACTICE),
            damaged=kinds.count(TaskKind.DAMAGED),
            repeated=kinds.count(TaskKind.REPEATED),
        )
    if seen_again := kinds.count(TaskKind.RATED) - len(study.counted_answers):
        yield tr(
            "Where a rater took an item again ({count}), only the first answer counted.", count=seen_again
        )
    if study.conflicts:
        yield tr("Conflicting scores in returned files ({count}) were set aside.", count=len(study.conflicts))
    excluded = [
        f"{each.rater.pseudonym} ({_reason_for_exclusion(each)})"
        for each in results.raters
        if each.rater.excluded
    ]
    if excluded:
        count, total = len(excluded), len(results.raters)
        yield tr(
            "Excluded raters ({count} of {total}): {who}.", count=count, total=total, who=listed(excluded)
        )
    else:
        yield tr("No rater was excluded.")
    if kept := sum(bool(each.flags) and not each.rater.excluded for each in results.raters):
        yield tr("Raters flagged as doubtful but kept: {count}.", count=kept)


def _reason_for_exclusion(review: RaterReview) -> str:
    return review.rater.exclusion_reason or listed(review.flags) or tr("no reason given")


def _statistics(results: Results) -> Iterator[str]:
    if len({answer.rater for answer in results.study.counted_answers}) == 1:
        yield tr("With one rater, the 95% intervals cover the choice of items only.")
    else:
        yield tr(
            "The 95% intervals treat raters and items as crossed random effects "
            "(Henderson's method I, Satterthwaite's degrees of freedom)."
        )
    if results.comparisons:
        yield tr(
            "Paired differences were tested under the same model, with Holm's correction over all "
            "comparisons ({count}).",
            count=len(results.comparisons),
        )
    alphas = listed(f"{each.criterion.name} {each.agreement}" for each in results.criteria)
    yield tr("Krippendorff's ordinal α: {alphas}.", alphas=alphas)


def _departures(study: Study) -> Iterator[str]:
    plan = study.plan
    if plan.criteria != plan.protocol.criteria:
        yield tr("the criteria differ")
    yield tr("every score was described to the raters")
    if plan.checks or plan.practice_items:
        yield tr("practice or attention checks were added")
    if plan.protocol is Protocol.TITLES:
        if plan.raters_per_item != TITLE_PAPER_RATERS:
            yield tr("the raters per candidate were {count}, not three", count=plan.raters_per_item)
        if len(study.items) != TITLE_PAPER_ARTICLES:
            yield tr("the articles were {count}, not 50", count=len(study.items))
        return
    yield tr("orders were balanced rather than only random")
    if set(study.systems) != set(PAPER_SYSTEMS):
        yield tr("the systems were not the paper's reference, leninit and tree-base")
    if plan.sampling and (plan.sampling.length or plan.sampling.ratio):
        yield tr("the limit was not a reference's length")
    if over := sum(len(o.text) > i.limit for i in study.items for o in i.outputs if i.limit):
        yield tr("some outputs ({count}) were over the limit", count=over)
    if plan.sampling and not plan.sampling.reference_set and REFERENCE in study.systems:
        yield tr("the references were the project's own pairs, which the systems may have been trained on")
    if any(rater.channel is Channel.WINDOW and not rater.excluded for rater in study.raters.values()):
        yield tr("raters worked in the app rather than on a crowd platform")
