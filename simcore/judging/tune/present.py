"""The answer of `tune` in words and tables: what to change, what that gains, and what is left."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from simcore.judging import wording
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.judging.tune import records
from simcore.judging.tune.charts import charts
from simcore.judging.tune.levers import Plan, changes_of, in_order
from simcore.judging.tune.measure import SHORT_LIST, Conclusion, Proposal, Tuning
from simcore.judging.wording import TOO_CLOSE, capitalised, joined
from simcore.result import Entry, NextStep, Page, ProposedScenario, Result, SavedFile, Table
from simcore.stats.estimates import MARGIN_NOTE
from simcore.study import V
from simcore.words import counted, listed

_ROWS, _EDITS, _ROWS_IN_FULL = 6, 16, 30
_VERDICTS = {MET: "met", MISSED: "missed", UNDECIDED: "too close to call"}
_UNPRACTISED = "The bots practised only the likeliest changes, so one that they misplayed may have been passed over."


def present(tuning: Tuning[V]) -> Result:
    """The answer of `tune`."""
    tuner, options, best = tuning.tuner, tuning.options, tuning.best
    assumed, is_long = tuner.study.assumed(tuning.variant), len(best.plan) > SHORT_LIST
    sheets = [
        replace(sheet, name=f"proposal-{number}-{sheet.name.lower()}")
        for number, each in enumerate(tuning.changing, start=1)
        for sheet in tuner.sheets(tuning.fresh.changed(each.plan), in_order(each.plan))
    ]
    own_files = {
        f"proposal-{number}-{name}": content
        for number, each in enumerate(tuning.changing, start=1)
        for name, content in tuner.own_files(tuning.fresh.changed(each.plan)).items()
    }
    doubts = list(filter(None, _doubts(tuning, assumed)))[:2]
    caveats = tuner.caveats(tuning.fresh.changed(best.plan), [aim.gauge for aim in tuning.aims])
    figures = _figures(tuning, "", _ROWS, 1)
    figures = replace(figures, note=joined(figures.note, _as_a_whole(tuning)))
    result = Result(
        title=f"{tuner.game}: what to change to meet {_target(tuning)}",
        answer=list(filter(None, [*_answer(tuning), _where(own_files)])),
        table=_edits(tuning, _EDITS) if is_long else figures,
        doubts=doubts,
        next_step=_next_step(tuning),
        details=[*filter(None, _details(tuning)), *wording.besides(doubts, caveats)],
        summaries=[_proposals(tuning), _figures(tuning, "The figures", _ROWS_IN_FULL, 3), _levers(tuning)],
        tables=[*records.tables(tuning), *sheets],
        texts=own_files,
        charts=charts(tuning),
        proposals=[ProposedScenario(changes_of(each.plan), tuning.targets, _stands(each)) for each in tuning.changing],
        assumed=assumed,
        keys=records.keys(tuning),
        settings={
            "command": f"{tuning.variant.settings.game} tune",
            "study": tuner.study.name,
            "targets": list(options.targets),
            "vary": list(options.vary),
            "vary_assumed": options.vary_assumed,
            "max_edits": options.max_edits,
        },
    )
    result = replace(tuner.study.recorded(result, tuning), method=_method(tuning))
    return replace(result, page=_page(tuning, result))


def _where(own_files: Iterable[str]) -> str:
    first = [name for name in own_files if name.startswith("proposal-1-")]
    return f"Your own sheet, with the changes marked, is {listed(first)}." if first else ""


def _target(tuning: Tuning[V]) -> str:
    return "the target" if len(tuning.targets) == 1 else "the targets"


def _answer(tuning: Tuning[V]) -> Iterator[str]:
    best, target, search = tuning.best, _target(tuning), tuning.search
    too_few = f"There were too few {tuning.tuner.study.game_word}s to tell whether"
    change = _told(tuning, best.plan) if len(best.plan) <= SHORT_LIST else f"these {len(best.plan)} edits"
    nearest = f"The nearest: {change}." if best.plan else ""
    match tuning.conclusion:
        case Conclusion.NO_CHANGE_NEEDED:
            yield f"No change is needed: the game meets {target} already."
        case Conclusion.CHANGE_FOUND:
            yield f"To meet {target}: {change}."
        case Conclusion.INTERRUPTED if best.plan:
            yield f"The best so far{'' if best.is_confirmed else ', not yet confirmed'}: {change}."
        case Conclusion.INTERRUPTED:
            yield "The search was stopped before it found a change that helps."
        case Conclusion.TOO_FEW_GAMES if search is None:
            yield f"{too_few} the game needs any change."
        case Conclusion.TOO_FEW_GAMES:
            yield joined(f"{too_few} any change meets {target}.", nearest)
        case Conclusion.NONE_FOUND:
            yield joined(f"No change was found that meets {target}.", nearest)
        case Conclusion.NONE_EXISTS if not (search and search.levers):
            why = "every figure that would help is a guess" if tuning.left_alone else "no setting bears on it"
            yield f"No change can meet {target}: {why}."
        case Conclusion.NONE_EXISTS:
            assert search
            which = "single edit" if search.longest == 1 else f"change of up to {search.longest} edits"
            which = which if search.longest < len(search.levers) else "allowed change"
            yield joined(f"No {which} meets {target}.", nearest)
    yield _effect(tuning, best)


def _told(tuning: Tuning[V], plan: Plan) -> str:
    return "; ".join(map(tuning.tuner.told, tuning.edits_of(plan)))


def _effect(tuning: Tuning[V], proposal: Proposal) -> str:
    """What it does to the only figure, or else to the count of those that are out of range."""
    before, total = tuning.before, len(tuning.aims)
    if total == 1:
        gauge = tuning.aims[0].gauge
        now, then = (wording.figure(gauge, each.figures[0], before.figures[0]) for each in (before, proposal))
        went = f"would go from {now} to {then}" if proposal.plan else f"is {now}"
        return capitalised(f"{gauge.placed(f'{gauge.words} {went}')}.")
    missed, undecided = proposal.verdicts.count(MISSED), proposal.verdicts.count(UNDECIDED)
    are_wins = all(aim.gauge.name[0] in ("win_rate", "win_ratio") for aim in tuning.aims)
    of_all = f"Of the {total:,} {'win rates' if are_wins else 'figures'} in {_target(tuning)}"
    missed_now = before.verdicts.count(MISSED)
    now = f"{of_all}, {missed_now or 'none'} clearly {'misses' if missed_now <= 1 else 'miss'}"
    if not proposal.plan:
        unsure = f", and {undecided:,} {'is' if undecided == 1 else 'are'} too close to call" if undecided else ""
        return "" if proposal.verdict == MET else f"{now}{unsure}."
    unsure = f", and {undecided:,} would be too close to call" if undecided else ""
    return f"{now} now; after the change {missed or 'none'} would{unsure}."


def _doubts(tuning: Tuning[V], assumed: Sequence[str]) -> Iterator[str]:
    """The largest first."""
    if tuning.purpose:
        yield f"The target is our choice: {tuning.purpose}."
    for diff in (metric.main for metric in tuning.best.also_moved[:1]):
        if diff.is_noticeable_in_real_play and not diff.gauge.is_detail:
            yield f"As a side effect, {diff.gauge.placed(wording.moves(diff))}."
    if tuning.may_have_misjudged and tuning.conclusion == Conclusion.NONE_FOUND:
        yield _UNPRACTISED
    variants = [tuning.fresh.changed(tuning.best.plan), tuning.variant]
    yield from wording.general_doubts(tuning.tuner.study, variants, [aim.gauge for aim in tuning.aims], assumed)


def _next_step(tuning: Tuning[V]) -> NextStep | None:
    study, best = tuning.tuner.study, tuning.best
    if tuning.partial:
        return None
    if tuning.conclusion == Conclusion.TOO_FEW_GAMES:
        return wording.with_more_games("tune", study, replace(tuning.budget, games=best.games or None))
    if best.plan:
        return NextStep("check", {"file": SavedFile("proposal-1.toml")})
    if tuning.left_alone:
        return NextStep("tune", {"study": study.name, "vary_assumed": True})
    return NextStep(study.name)


def _details(tuning: Tuning[V]) -> Iterator[str]:
    best, search = tuning.best, tuning.search
    if places := tuning.widest_spread:
        low, high = (
            tuning.aims[at].gauge.placed(wording.figure(tuning.aims[at].gauge, best.figures[at])) for at in places
        )
        yield capitalised(
            f"{tuning.aims[places[0]].gauge.words} would be {low} but {high}. "
            "No edit that acts alike at every table can bring both into range."
        )
    for number, each in enumerate(tuning.changing, start=1):
        for metric in each.also_moved[:2]:
            yield f"With proposal {number}, {metric.main.gauge.placed(wording.moves(metric.main))}."
    if tuning.left_alone:
        yield f"Our guesses were left alone: {listed(tuning.left_alone, most=4)}. --vary-assumed lets them change."
    if not (search and search.levers) or tuning.partial:
        return
    if tuning.may_have_misjudged and tuning.conclusion != Conclusion.NONE_FOUND:
        yield _UNPRACTISED
    if best.verdict == MISSED:
        yield "To come nearer, allow more with --vary or --max-edits, or give a wider --target."
        yield "" if tuning.options.targets else tuning.tuner.other_way
    every = "single edit" if search.exhausted == 1 else f"change of up to {search.exhausted} edits"
    guided = "Of longer changes it tried only the likeliest." if search.reached > search.exhausted else ""
    yield joined(f"The search weighed every {every}.", guided)


def _stands(proposal: Proposal) -> str:
    """For the proposal's own file, which may travel alone."""
    if not proposal.is_confirmed:
        return "The search was interrupted, so it is unconfirmed."
    return {
        MET: "It meets the targets.",
        MISSED: "It does not meet the targets.",
        UNDECIDED: "It is too close to call whether it meets the targets.",
    }[proposal.verdict]


def _method(tuning: Tuning[V]) -> str:
    confirmed = [each for each in (tuning.before, *tuning.proposals) if each.is_confirmed]
    flattered = "An unconfirmed proposal shows the games that chose it, which may flatter it."
    if all(each.is_confirmed for each in tuning.proposals):
        flattered = ""
    if not (games := max(each.games for each in confirmed)):
        return joined("These are exact odds, worked out with no sampling.", flattered)
    played = counted(games, tuning.tuner.study.game_word)
    method = f"Up to {played} for each case, which the search never saw; seed {tuning.budget.seed}. {MARGIN_NOTE}"
    return joined(method, flattered)


def _figures(tuning: Tuning[V], name: str, most: int, proposals: int) -> Table:
    """The figures that are furthest out of range, now and under the first so many proposals."""
    places, changing = tuning.worst_first[:most], tuning.changing[:proposals]
    headings = ["After"] if proposals == 1 else [f"Proposal {number + 1}" for number in range(proposals)]
    columns = {"Now": tuning.before} | dict(zip(headings, changing, strict=False))
    names, shared = wording.row_names([tuning.aims[at].gauge for at in places])
    rows: list[dict[str, Entry]] = []
    for at, row_name in zip(places, names, strict=True):
        aim = tuning.aims[at]
        row: dict[str, Entry] = {"Figure": row_name, "Wanted": wording.wanted(aim, tuning.before.figures[at].is_rate)}
        for heading, each in columns.items():
            mark = TOO_CLOSE if each.verdicts[at] == UNDECIDED else ""
            row[heading] = mark + wording.figure(aim.gauge, each.figures[at], tuning.before.figures[at])
        rows.append(row)
    is_close = any(each.verdicts[at] == UNDECIDED for each in columns.values() for at in places)
    note = joined(
        f"{TOO_CLOSE} too close to call." if is_close else "",
        shared,
        f"These are the worst {len(places)} of {len(tuning.aims):,}." if len(places) < len(tuning.aims) else "",
    )
    return Table(name, rows, note)


def _edits(tuning: Tuning[V], most: int) -> Table:
    """A row for each character or card, or for a rule. Rows are left out whole, once there are `most` edits."""
    owners: dict[str, list[str]] = {}
    for edit in tuning.edits_of(tuning.best.plan):
        owners.setdefault(edit.owner or edit.name, []).append(tuning.tuner.told(edit))
    rows: list[dict[str, Entry]] = []
    shown = 0
    for told in owners.values():
        if rows and shown + len(told) > most:
            break
        rows.append({"The edits, from those that do most": capitalised("; ".join(told))})
        shown += len(told)
    hidden = len(tuning.best.plan) - shown
    return Table("", rows, joined(_as_a_whole(tuning), f"--details lists the other {hidden:,}." if hidden else ""))


def _as_a_whole(tuning: Tuning[V]) -> str:
    return "Each edit was judged with the others in place." if len(tuning.best.plan) > 1 else ""


def _proposals(tuning: Tuning[V]) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "Proposal": number,
            "Edits": capitalised(_told(tuning, each.plan)),
            "Target": _VERDICTS[each.verdict] if each.is_confirmed else "unconfirmed",
        }
        for number, each in enumerate(tuning.changing, start=1)
    ]
    return Table("The proposals", rows)


def _levers(tuning: Tuning[V]) -> Table:
    """A row for each owner, such as a character, so that fifty levers can be taken in."""
    owners: dict[str, list[str]] = {}
    for lever in tuning.search.levers if tuning.search else ():
        owner, _, setting = lever.name.rpartition(".")
        owners.setdefault(owner or "rules", []).append(f"{setting}: {lever.told()}")
    rows: list[dict[str, Entry]] = [{"Of": owner, "Could become": "; ".join(each)} for owner, each in owners.items()]
    return Table("What the search could change", rows, "Choose your own with --vary.")


def _page(tuning: Tuning[V], result: Result) -> Page:
    table = _figures(tuning, "", 2 * _ROWS, 1)
    effect = replace(
        result, title="The effect" if tuning.best.plan else "The game as it stands", answer=(), table=table
    )
    change = [Result("The change", table=_edits(tuning, len(tuning.best.plan)))] if tuning.best.plan else []
    return Page("tune", result.title, joined(*result.answer, result.changes), [*change, effect])
