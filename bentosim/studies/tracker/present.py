"""The tracker study's facts as a short answer, with its tables and details."""

from collections.abc import Iterable, Iterator, Sequence

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import more_games, percent, played_by, player_counts
from bentosim.studies.tracker.charts import charts
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import MAX_BAG, Condition, Grid, Group, MissReason
from bentosim.studies.tracker.remedy import BAG, Remedy
from bentosim.studies.tracker.rows import keys, sheets
from bentosim.studies.tracker.words import START, close_calls, everyone
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.result import Entry, NextStep, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.words import listed

_MOST_COLUMNS = 9  # of starts, unless more than these are marked
_REASONS = {
    MissReason.TOO_LONG: "even the lowest is too long",
    MissReason.TOO_SHORT: "even the highest is too short",
    MissReason.BETWEEN: "one is too short and the next too long",
    MissReason.STALLS: "too many games are stopped unfinished",
}
_CURES = {MET: "cures that", UNDECIDED: "may cure that", MISSED: "helps, but not enough"}


def present(facts: TrackerFacts, basis: str, caveats: Sequence[str]) -> Result:
    """`basis` says which games were played. The first of the `caveats` on the bots is the largest."""
    grid, rows, playtest = facts.grid, keys(facts.grid, facts.remedies), _playtest(facts)
    found = [*_advice(facts), *_misses(facts), *_compromise(facts)]
    doubts = [*_stalls(facts), _our_choices(grid), *caveats[:1], *close_calls(facts), *caveats[1:]]
    if grid.targets.paces:
        doubts = [
            *_stalls(facts),
            *caveats[:1],
            _measured_pace(grid),
            _our_choices(grid),
            *close_calls(facts),
            *caveats[1:],
        ]
    return Result(
        title="Bento Panic: where the Luffy Tracker should start",
        answer=found[:3],
        table=_grid_table(facts),
        doubts=doubts[:2],
        next_step=_next_step(facts),
        details=[*found[3:], *_remedy_settings(facts), *doubts[2:], *filter(None, [playtests.sentence(playtest)])],
        summaries=[_board_table(facts), _bots_table(grid)],
        tables=sheets(rows),
        charts=list(charts(facts, basis)),
        assumed=grid.targets.assumed(),
        keys={**rows, "playtest": playtest},
        settings={"tracker": list(grid.starts)},
    )


def length_of(grid: Grid, rounds: Estimate, players: int) -> str:
    """A length as the grid has it: a whole number of its `unit_of`."""
    return rounds.scaled(_per_round(grid) * grid.targets.slowness(players)).brief(0)


def unit_of(grid: Grid) -> str:
    """What lengths are shown in: `minute` or `round`."""
    return "minute" if grid.targets.is_timed else "round"


def _per_round(grid: Grid) -> float:
    return grid.targets.pace / 60 if grid.targets.is_timed else 1


def _aim(grid: Grid, condition: Condition) -> str:
    """`15 rounds`, or `6 to 10 minutes`."""
    ends = dict.fromkeys(f"{end * _per_round(grid):.0f}" for end in grid.lengths[condition])
    return f"{' to '.join(ends)} {unit_of(grid)}s"


def _advice(facts: TrackerFacts) -> Iterator[str]:
    grid, changes = facts.grid, facts.changes
    are_all_missed = all(choice.is_missed for choice in grid.board.values())
    if changes:
        main = max(changes, key=lambda players: abs(changes[players] - RULEBOOK_TRACKER[players]))
        start = f"{changes[main]}, not {RULEBOOK_TRACKER[main]}"
        if are_all_missed:
            yield f"No start that was tried meets the targets; with {main} players the least bad is {start}."
        else:
            yield f"With {main} players, start the tracker at {start}."
        yield from _other_changes(facts, main)
    elif are_all_missed:
        yield "No start that was tried meets the targets, and none is clearly better than the rulebook's."
    elif all(choice.rivals for choice in grid.board.values()):
        yield "Too few games were played to choose the starts."
    else:
        yield "Keep the rulebook's starts: none that was tried is clearly better."


def _other_changes(facts: TrackerFacts, main: int) -> Iterator[str]:
    """Every other player count whose best start in the grid is not the rulebook's, be that sure or not."""
    moved = [players for players, start in facts.best.items() if players != main and start != RULEBOOK_TRACKER[players]]
    lower = [players for players in moved if facts.best[players] < RULEBOOK_TRACKER[players]]
    higher = [players for players in moved if players not in lower]
    ways = [
        f"{way} with {player_counts(sure)}"
        for way, some in (("lower", lower), ("higher", higher))
        if (sure := [players for players in some if players in facts.changes])
    ]
    clauses = [f"also start {', and '.join(ways)}"] if ways else []
    if unsure := [players for players in moved if players not in facts.changes]:
        clauses.append(f"a change with {player_counts(unsure)} is too close to call")
    if told := "; ".join(clauses):
        yield f"{told.capitalize()}."


def _misses(facts: TrackerFacts) -> Iterator[str]:
    """Each reason why no start will do, with its remedy."""
    grid = facts.grid
    for reason, groups in grid.misses.items():
        counts = player_counts({group.players for group in groups})
        is_shown = any(group.condition == facts.shown for group in groups) or grid.targets.length
        length = _aim(grid, facts.shown) if is_shown else "the right length"
        if reason == MissReason.EMPTY_BAG:
            miss = f"With {counts}, a game of {length} often empties the bag"
        else:
            miss = f"With {counts} no start gives {'' if is_shown else 'every table '}{length}, as {_REASONS[reason]}"
        remedy = facts.remedies.get(reason)
        yield f"{miss}; {_remedy(facts, remedy)}." if remedy else f"{miss}."


def _remedy(facts: TrackerFacts, remedy: Remedy) -> str:
    if not remedy.helps:
        return "no change of the rules that we tried helps, so ease the targets"
    if tuple(remedy.changes) == BAG:
        times = sum(remedy.changes.values()) / sum(map(facts.variant.number, BAG))
        more = "twice" if round(times, 1) == 2 else f"{times:.2g} times"
        change = f"a bag with {more} as many tokens"
    elif remedy.changes:
        change = f"setting {listed(f'{name} to {value}' for name, value in remedy.changes.items())}"
    else:
        change = f"a start of {_span(map(str, sorted(remedy.starts.values())))}"
    return f"{change} {_CURES[remedy.verdict]}"


def _remedy_settings(facts: TrackerFacts) -> Iterator[str]:
    for remedy in facts.remedies.values():
        if remedy.helps and remedy.changes:
            flags = " ".join(f"--set {name}={value}" for name, value in remedy.changes.items())
            counts = player_counts({group.players for group in remedy.samples})
            yield f"The cure was tried only with {counts}. Before you print, run this again with {flags}."


def _compromise(facts: TrackerFacts) -> Iterator[str]:
    if facts.compromises:
        yield f"With {player_counts(facts.compromises)} the best start is a compromise: none suits every table."


def _our_choices(grid: Grid) -> str:
    targets = grid.targets
    choices = []
    if not targets.length:
        choices.append(f"the aim of {_aim(grid, grid.in_force[-1])} (a typical game today)")
    elif targets.assumed():
        choices.append(f"the pace of {targets.pace:g} seconds a round")
    if targets.max_bag == MAX_BAG:
        choices.append(f"the {percent(MAX_BAG)} limit on empty bags")
    if not choices:
        return "People may play faster or slower than the bots."
    told = f"{listed(choices)} {'are' if choices[1:] else 'is'} our choice, not the rulebook's."
    return told[0].upper() + told[1:]


def _measured_pace(grid: Grid) -> str:
    targets = grid.targets
    seconds = _span(f"{each:.0f}" for each in sorted(targets.paces.values()))
    untimed = [players for players in grid.players if players not in targets.timed_counts]
    borrowed = (
        f"; no game of {player_counts(untimed)} was timed, so the nearest stands in"
        if untimed and targets.timed_counts
        else ""
    )
    return f"The minutes are at your own pace, of {seconds} seconds a round{borrowed}."


def _stalls(facts: TrackerFacts) -> Iterator[str]:
    if facts.stalls.value:
        yield f"Some games were stopped unfinished ({facts.stalls.brief()} at worst), so they really last longer."


def _next_step(facts: TrackerFacts) -> NextStep:
    grid = facts.grid
    if not grid.targets.length:
        minutes = round(grid.lengths[facts.shown].middle * grid.targets.pace / 60)
        return NextStep("tracker", {"target_minutes": max(1, minutes)})
    for remedy in facts.remedies.values():
        if remedy.helps:
            changes = {**facts.variant.settings.changes, **remedy.changes}
            return NextStep("tracker", {"tracker": None, "set": changes or None})
    if facts.close_calls:
        return NextStep("tracker", {"games": more_games(facts.samples)})
    return NextStep("characters")


def _playtest(facts: TrackerFacts) -> playtests.Plan:
    if not (change := facts.plainest_change):
        return None
    return playtests.plan(
        change.real_games,
        f"with {change.players} players, games are {'longer' if change.is_longer else 'shorter'} at a start of "
        f"{facts.best[change.players]} than at {RULEBOOK_TRACKER[change.players]}",
    )


def _grid_table(facts: TrackerFacts) -> Table:
    grid = facts.grid
    rows: list[dict[str, Entry]] = [{"Players": players} for players in grid.players]
    used = ""
    for start in _columns(facts):
        cells = [_grid_cell(facts, players, start) for players in grid.players]
        room = max(len(after) for _, after in cells)
        for row, (figure, after) in zip(rows, cells, strict=True):
            row[str(start)] = figure + after.ljust(room)
            used += after
    key = ["[ ] the rulebook's", "< > the best for all bots" if len(grid.bots) > 1 else "< > the best"]
    if "*" in used:
        key.append("* the bag often runs out")
    if "~" in used:
        key.append("~ too close to call")
    note = f"{'; '.join(key)}."
    if bag := facts.worst_bag:
        whose = "the rulebook's" if bag.start == RULEBOOK_TRACKER[bag.group.players] else "your"
        note += f" At {whose} start, {bag.figure.brief(0)} of {bag.group.players}-player games empty the bag."
    unit = unit_of(grid).capitalize()
    return Table(f"{unit}s in a game of {played_by([facts.shown.bot])}, by {START}", rows, note)


def _columns(facts: TrackerFacts) -> list[int]:
    """The starts that are marked or in force, and as many as fit of those nearest to them."""
    marked = {*facts.best.values(), *(RULEBOOK_TRACKER[players] for players in facts.grid.players)}
    if facts.worst_length:
        marked.add(facts.worst_length.start)
    nearest = sorted({*facts.grid.starts, *marked}, key=lambda start: (min(abs(start - m) for m in marked), -start))
    return sorted(nearest[: max(_MOST_COLUMNS, len(marked))])


def _grid_cell(facts: TrackerFacts, players: int, start: int) -> tuple[str, str]:
    """The figure with the marks before it, and the marks after it. Both are empty if that start was not played."""
    sample = facts.grid.samples[Group(facts.shown, players)].get(start)
    if sample is None:
        return "", ""
    figure, after = length_of(facts.grid, sample["rounds"], players), ""
    if start == RULEBOOK_TRACKER[players]:
        figure, after = f"[{figure}", "]"
    if start == facts.best[players]:
        figure, after = f"<{figure}", after + (">~" if players in facts.close_calls else ">")
    return figure, after + ("*" if facts.often_runs_out(players, start) else "")


def _board_table(facts: TrackerFacts) -> Table:
    grid, unit = facts.grid, unit_of(facts.grid).capitalize()

    def lengths(players: int, start: int) -> str:
        rounds = (grid.samples[group][start]["rounds"] for group in grid.groups([players]))
        return _span(length_of(grid, each, players) for each in sorted(rounds, key=lambda each: each.value))

    rows: list[dict[str, Entry]] = [
        {
            "Players": players,
            "Best start": start,
            f"{unit}s": lengths(players, start),
            "Empty bag": facts.empty_bags(players, start).brief(),
            "Rulebook's start": RULEBOOK_TRACKER[players],
            f"Its {unit.lower()}s": lengths(players, RULEBOOK_TRACKER[players]),
            "Its empty bag": facts.empty_bags(players, RULEBOOK_TRACKER[players]).brief(),
        }
        for players, start in facts.best.items()
    ]
    note = f"From the quickest table to the slowest, among {everyone(grid)}. Empty bags are at the worst table."
    return Table("The best starts, beside the rulebook's", rows, note)


def _bots_table(grid: Grid) -> Table:
    rows: list[dict[str, Entry]] = [{"Players": players} for players in grid.players]
    for condition in grid.conditions:
        heading = condition.bot if condition in grid.in_force else f"{condition.bot}, no SPECIALs"
        for row, players in zip(rows, grid.players, strict=True):
            choice = grid.choices[Group(condition, players)]
            row[heading] = f"{choice.start}{' ' if choice.is_settled else '~'}"
    return Table("The best start for each bot alone", rows, "~ too close to call.")


def _span(ordered: Iterable[str]) -> str:
    figures = list(ordered)
    return " to ".join(dict.fromkeys((figures[0], figures[-1])))
