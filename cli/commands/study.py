from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.console import print_json, print_table, progress_bar, say
from cli.options import (
    JsonOption,
    ProjectArgument,
    name_and_value,
    open_if_given,
    open_project,
    values_by_name,
)
from core.evaluate.studies.plan import MOST_ITEMS, MOST_PRACTICE_ITEMS, Plan, Protocol, Sampling
from core.i18n import language, speaking, tr

if TYPE_CHECKING:
    from core.evaluate.studies.criteria import Criterion
    from storage.formats.results import ResultTable

commands = typer.Typer(
    name="study", help="Human evaluation: design, hand out, collect, report.", no_args_is_help=True
)
_PLAN, _SAMPLING = Plan(""), Sampling()


class Form(StrEnum):
    HTML = "html"
    EXCEL = "excel"
    CROWD = "crowd"


class Language(StrEnum):
    EN = "en"
    JA = "ja"


StudyOption = Annotated[str | None, typer.Option("--study", help="Default: the newest.")]
LanguageOption = Annotated[Language | None, typer.Option("--language", help="Default: the system's.")]
ProtocolOption = Annotated[Protocol, typer.Option(help="1–5 as in the compression paper, or yes/no.")]
RatersPerItemOption = Annotated[int, typer.Option(min=1)]
ItemsPerRaterOption = Annotated[int, typer.Option(min=1, help="At most.")]
CRITERION_HELP = "NAME=QUESTION, scored 1–5; or NAME=QUESTION|LOWEST|…|HIGHEST, where two are no and yes."


@commands.command()
def new(
    path: ProjectArgument,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    references: Annotated[
        str | None, typer.Option(help="A reference set; '' for the project's pairs.")
    ] = None,
    items: Annotated[int, typer.Option(min=1, max=MOST_ITEMS)] = _SAMPLING.items,
    system: Annotated[
        list[str] | None, typer.Option(help="Repeat it. Default: reference, leninit, tree-base.")
    ] = None,
    length: Annotated[int | None, typer.Option(min=1, help="Default: that of the reference shown.")] = None,
    ratio: Annotated[float | None, typer.Option(min=0.01, max=1)] = None,
    outputs: Annotated[
        Path | None, typer.Option(help="Rate this table of source, system, output instead.")
    ] = None,
    protocol: ProtocolOption = _PLAN.protocol,
    criterion: Annotated[list[str] | None, typer.Option(help=CRITERION_HELP)] = None,
    raters_per_item: RatersPerItemOption = _PLAN.raters_per_item,
    items_per_rater: ItemsPerRaterOption = _PLAN.items_per_rater,
    practice: Annotated[int, typer.Option(min=0, max=MOST_PRACTICE_ITEMS)] = _PLAN.practice_items,
    checks: Annotated[bool, typer.Option(help="Damaged outputs and repeated items.")] = _PLAN.checks,
    instructions: Annotated[str, typer.Option(help="In place of the protocol's.")] = "",
    consent: Annotated[str, typer.Option(help="In place of the usual text.")] = "",
    screening: Annotated[
        list[str] | None, typer.Option(help="A question that raters must answer with yes.")
    ] = None,
    seed: int = _PLAN.seed,
) -> None:
    """Draw items, freeze the systems' outputs and assign them to raters."""
    from core.evaluate.studies.criteria import ScreeningQuestion, Wording
    from workflows.studies import creation, management, sampling

    with open_project(path) as project, progress_bar() as progress:
        plan = Plan(
            creation.unused_name(project) if name is None else name,
            protocol,
            raters_per_item,
            items_per_rater,
            practice,
            checks,
            seed,
            criteria=(*protocol.criteria, *map(_criterion, criterion or ())),
            instructions=Wording.typed(instructions),
            consent=Wording.typed(consent),
            screening=tuple(ScreeningQuestion(Wording.typed(each)) for each in screening)
            if screening
            else None,
        )
        if outputs:
            study_id = creation.create_study_from_file(project, plan, outputs, progress)
        else:
            pool = sampling.default_reference_set(project) if references is None else references
            wanted = Sampling(pool, items, tuple(system or _SAMPLING.systems), length, ratio)
            study_id = creation.create_sampled_study(project, plan, wanted, progress)
        study = management.load_study(project, study_id)
    counts = {"items": len(study.items), "raters": len(study.assignments)}
    say(tr("Created {name}. Items: {items:,}. Raters needed: {raters:,}.", name=study.plan.name, **counts))


@commands.command()
def pack(
    path: ProjectArgument,
    folder: Path,
    study: StudyOption = None,
    form: Annotated[
        Form, typer.Option("--as", help="A page or a workbook per rater, or a task sheet.")
    ] = Form.HTML,
    raters: Annotated[int | None, typer.Option(min=1, help="Default: all the work that is left.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also the work that is missing or excluded.")
    ] = False,
    tsv: Annotated[bool, typer.Option("--tsv", help="The task sheet tab-separated.")] = False,
    code: LanguageOption = None,
) -> None:
    """Write the files to send to raters, and print their paths."""
    from core.evaluate.studies.study import Channel
    from workflows.studies.handing_out import HandOut, hand_out
    from workflows.studies.management import find_study

    with open_project(path) as project, progress_bar() as progress, speaking(code or language()):
        request = HandOut(Channel(form), raters, again, tsv)
        done = hand_out(project, find_study(project, study), folder, request, progress)
    print(*done.files, sep="\n")
    say(done.exposure)


@commands.command()
def collect(
    path: ProjectArgument,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Returned files, or folders of them.")
    ],
    study: StudyOption = None,
    column: Annotated[list[str] | None, typer.Option(help="FIELD=COLUMN, such as rater=ワーカー名.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="In a conflict, count the file's score.")
    ] = False,
) -> None:
    """Read raters' files back. The good scores go in even if the command fails on others."""
    from workflows.studies import collecting
    from workflows.studies.management import find_study

    columns = values_by_name(column)
    with open_project(path) as project, progress_bar() as progress:
        done = collecting.collect(project, find_study(project, study), files, columns, replace, progress)
    say("\n".join([*done.problems, *done.conflicts, done.summary]))
    if done.problems or (done.conflicts and not replace):
        raise typer.Exit(1)


@commands.command()
def report(
    path: ProjectArgument,
    target: Annotated[Path | None, typer.Argument(metavar="[OUT]", help=".html, .md or .tex")] = None,
    study: StudyOption = None,
    code: LanguageOption = None,
) -> None:
    """Write the report and its figures, or without OUT print its tables and method."""
    from core.evaluate.studies.method import method_paragraph
    from workflows.studies.management import find_study
    from workflows.studies.report import export_report, rated_results
    from workflows.studies.tables import result_tables

    with open_project(path) as project, speaking(code or language()):
        if target:
            print(*export_report(project, find_study(project, study), target), sep="\n")
            return
        results = rated_results(project, find_study(project, study))
        print(results.study.plan.name, end="\n\n")
        for table in result_tables(results):
            _print(table)
        print(method_paragraph(results))


@commands.command("list")
def list_studies(path: ProjectArgument, as_json: JsonOption = False) -> None:
    """List the studies, and how far each is."""
    from workflows.studies import management

    with open_project(path) as project:
        studies = [management.load_study(project, each) for each in management.list_studies(project)]
    keys = ("name", "protocol", "systems", "items", "raters", "rated", "planned")
    rows = [
        (s.plan.name, s.plan.protocol, ", ".join(s.systems), len(s.items), len(s.raters), s.rated, s.planned)
        for s in studies
    ]
    if as_json:
        for row in rows:
            print_json(dict(zip(keys, row, strict=True)))
    else:
        counts = tr("Items"), tr("Raters"), tr("Rated"), tr("Planned")
        print_table((tr("Name"), tr("Protocol"), tr("Systems"), *counts), rows)


@commands.command("raters")
def list_raters(path: ProjectArgument, study: StudyOption = None) -> None:
    """List the raters with their completion codes, flags and conflicting scores."""
    from workflows.studies.management import find_study
    from workflows.studies.report import study_results
    from workflows.studies.tables import conflict_lines, raters_table

    with open_project(path) as project:
        results = study_results(project, find_study(project, study))
    _print(raters_table(results, named=True))
    for line in conflict_lines(results.study, results.study.conflicts):
        print(line)


@commands.command()
def exclude(
    path: ProjectArgument,
    rater: Annotated[str, typer.Argument(help="A pseudonym such as R003, or a name.")],
    study: StudyOption = None,
    reason: Annotated[str, typer.Option(help="For the report. Default: the rater's flags.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Count the rater again.")] = False,
) -> None:
    """Leave a rater out of the results. The answers are kept."""
    from workflows.studies.management import find_rater, find_study, load_study, set_excluded

    with open_project(path) as project:
        study_id = find_study(project, study)
        found = find_rater(load_study(project, study_id), rater)
        set_excluded(project, study_id, found.number, not undo, reason)
    say(
        tr("{rater} is counted.", rater=found.pseudonym)
        if undo
        else tr("{rater} is excluded.", rater=found.pseudonym)
    )


@commands.command()
def power(
    difference: Annotated[float, typer.Argument(min=0.001, help="Between two systems' means.")],
    systems: Annotated[int, typer.Option(min=2)] = len(_SAMPLING.systems),
    protocol: ProtocolOption = _PLAN.protocol,
    raters_per_item: RatersPerItemOption = _PLAN.raters_per_item,
    items_per_rater: ItemsPerRaterOption = _PLAN.items_per_rater,
    pay: Annotated[float | None, typer.Option(min=0, help="Per hour. Default: 1200.")] = None,
    pilot: Annotated[
        Path | None, typer.Option(metavar="PROJECT", help="Take the spread from its study.")
    ] = None,
    study: StudyOption = None,
) -> None:
    """Say how many items and raters detect a difference four times in five, and what they cost."""
    from core.evaluate.studies.power import HOURLY_PAY, Question, Workload
    from workflows.studies.management import find_study
    from workflows.studies.planning import measure_pilot, smallest_design_table

    with open_if_given(pilot) as project:
        variances = measure_pilot(project, find_study(project, study)) if project else None
    question = Question(difference, HOURLY_PAY if pay is None else pay, variances)
    plan = Plan("", protocol, raters_per_item, items_per_rater)
    _print(smallest_design_table(plan, Workload.typical(1, systems), question))


def _criterion(text: str) -> "Criterion":
    from core.evaluate.studies.criteria import own_criterion

    name, rest = name_and_value(text)
    question, *points = rest.split("|")
    return own_criterion(name, question, yes_no=False, points=tuple(points))


def _print(table: "ResultTable") -> None:
    print(table.caption)
    print_table(table.header, table.rows)
    print()
