"""The tracker study's facts as a short answer, pictures, and rows for spreadsheets and JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import drama, endings, more_games, percent, played_by, player_counts, usual_lengths
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import MAX_BAG, Band, Choice, Condition, Grid, Group, MissReason, highest
from bentosim.studies.tracker.remedy import BAG, Remedy
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.result import Chart, Entry, Heatmap, Line, Lines, NextStep, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Sample
from simcore.words import listed

Row = dict[str, Any]

_START = "Luffy Tracker start"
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
    grid, rows, playtest = facts.grid, _keys(facts.grid, facts.remedies), _playtest(facts)
    found = [*_advice(facts), *_misses(facts), *_compromise(facts)]
    doubts = [*_stalls(facts), _our_choices(grid), *_close_calls(facts), *caveats]
    return Result(
        title="Bento Panic: where the Luffy Tracker should start",
        answer=found[:3],
        table=_grid_table(facts),
        doubts=doubts[:2],
        next_step=_next_step(facts),
        details=[*found[3:], *_remedy_settings(facts), *doubts[2:], *filter(None, [playtests.sentence(playtest)])],
        summaries=[_board_table(facts), _bots_table(grid)],
        tables=_sheets(rows),
        charts=list(_charts(facts, basis)),
        assumed=grid.targets.assumed(),
        keys={**rows, "playtest": playtest},
        settings={"tracker": list(grid.starts)},
    )


def length_of(grid: Grid, rounds: Estimate) -> str:
    """A length as the grid has it: a whole number of its `unit_of`."""
    return rounds.scaled(_per_round(grid)).brief(0)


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


def _close_calls(facts: TrackerFacts) -> Iterator[str]:
    if facts.close_calls:
        yield f"More games could change the answer for {player_counts(facts.close_calls)}."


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
    return Table(f"{unit}s in a game of {played_by([facts.shown.bot])}, by {_START}", rows, note)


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
    figure, after = length_of(facts.grid, sample["rounds"]), ""
    if start == RULEBOOK_TRACKER[players]:
        figure, after = f"[{figure}", "]"
    if start == facts.best[players]:
        figure, after = f"<{figure}", after + (">~" if players in facts.close_calls else ">")
    return figure, after + ("*" if facts.often_runs_out(players, start) else "")


def _board_table(facts: TrackerFacts) -> Table:
    grid, unit = facts.grid, unit_of(facts.grid).capitalize()

    def lengths(players: int, start: int) -> str:
        rounds = (grid.samples[group][start]["rounds"] for group in grid.groups([players]))
        return _span(length_of(grid, each) for each in sorted(rounds, key=lambda each: each.value))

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
    note = f"From the quickest table to the slowest, among {_everyone(grid)}. Empty bags are at the worst table."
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


def _everyone(grid: Grid) -> str:
    return played_by(grid.bots) + (", with and without SPECIALs" if grid.plays_both_ways else "")


def _charts(facts: TrackerFacts, basis: str) -> Iterator[Chart]:
    grid = facts.grid
    for condition in grid.in_force:
        yield _heatmap(
            facts,
            f"tracker-length-{condition.bot}",
            f"How long a game lasts, among {played_by([condition.bot])}",
            "Rounds on average",
            [[grid.samples[Group(condition, n)][start]["rounds"] for start in grid.starts] for n in grid.players],
            basis,
        )
        yield _spread(grid, condition, basis)
    bags = [[facts.empty_bags(players, start) for start in grid.starts] for players in grid.players]
    title = "How often the bag runs out, at the worst table"
    yield _heatmap(facts, "tracker-empty-bag", title, "Games ended by an empty bag", bags, basis)


def _heatmap(
    facts: TrackerFacts, name: str, title: str, scale: str, values: Sequence[Sequence[Estimate]], basis: str
) -> Heatmap:
    """A grid of player counts by starts, with the same marks as the table's."""
    grid = facts.grid
    places = {
        (row, column): (n, start) for row, n in enumerate(grid.players) for column, start in enumerate(grid.starts)
    }
    outlined = [place for place, (players, start) in places.items() if start == facts.best[players]]
    starred = [place for place, (players, start) in places.items() if facts.often_runs_out(players, start)]
    caption = []
    if outlined:
        caption.append(f"Outlined: the best start for {_everyone(grid)}.")
        if missed := [players for band, choice in grid.board.items() if choice.is_missed for players in band]:
            caption.append(f"With {player_counts(missed)} it is only the least bad.")
        caption += _close_calls(facts)
    if starred:
        caption.append(f"* The bag runs out in over {percent(grid.targets.max_bag)} of some table's games.")
    return Heatmap(
        name=name,
        title=title,
        caption=" ".join([*caption, basis]),
        x_title=_START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title=scale,
        outlined=outlined,
        starred=starred,
    )


def _spread(grid: Grid, condition: Condition, basis: str) -> Lines:
    is_ringed = any(RULEBOOK_TRACKER[players] in grid.starts for players in grid.players)
    marking = "The rulebook's start is ringed. " if is_ringed else ""
    return Lines(
        name=f"tracker-spread-{condition.bot}",
        title=f"How much the length varies, among {played_by([condition.bot])}",
        caption=f"The line is the average, and eight games in ten fall in the band. {marking}{basis}",
        x_title=_START,
        y_title="Rounds",
        lines=[_line(grid, Group(condition, players)) for players in grid.players],
        apart=True,
    )


def _line(grid: Grid, group: Group) -> Line:
    samples = [grid.samples[group][start] for start in grid.starts]
    return Line(
        f"{group.players} players",
        grid.starts,
        [sample["rounds"] for sample in samples],
        band=[(shortest.value, longest.value) for shortest, longest in map(usual_lengths, samples)],
        ringed=[RULEBOOK_TRACKER[group.players]],
    )


def _keys(grid: Grid, remedies: Mapping[MissReason, Remedy]) -> dict[str, list[Row]]:
    """Every figure as rows, by JSON key."""
    others = grid.conditions[len(grid.in_force) :]
    return {
        "board": [_board_row(grid, band) for band in grid.bands],
        "recommended": list(_recommended(grid, grid.in_force)),
        "recommended_without_specials": list(_recommended(grid, others)),
        "remedies": [_remedy_row(reason, remedy) for reason, remedy in remedies.items()],
        "cells": list(_cells(grid, grid.in_force)),
        "cells_without_specials": list(_cells(grid, others)),
    }


def _sheets(rows: Mapping[str, list[Row]]) -> list[Table]:
    """The rows of `_keys`, with nothing nested."""
    by_name = {
        "tracker": rows["cells"] + rows["cells_without_specials"],
        "tracker-recommended": rows["recommended"] + rows["recommended_without_specials"],
        "tracker-board": rows["board"],
    }
    return [Table(name, [_flat(row) for row in each]) for name, each in by_name.items()]


def _flat(row: Row) -> dict[str, Entry]:
    flat: dict[str, Entry] = {}
    for key, entry in row.items():
        if isinstance(entry, dict):
            flat |= {f"{key}_{part}": each for part, each in entry.items()}
        elif isinstance(entry, tuple):  # in words, since a spreadsheet takes 3-4 for a date
            flat[key] = " and ".join(map(str, entry))
        else:
            flat[key] = entry
    return flat


def _cells(grid: Grid, conditions: Sequence[Condition]) -> Iterator[Row]:
    for group in (group for group in grid.choices if group.condition in conditions):
        for start in grid.starts:
            sample = grid.samples[group][start]
            is_rulebook = start == RULEBOOK_TRACKER[group.players]
            yield {**sample.cell.labels, "is_rulebook": is_rulebook, **_measured(sample)}


def _measured(sample: Sample) -> Row:
    shortest, longest = usual_lengths(sample)
    lengths = {"rounds": sample["rounds"], "rounds_p10": shortest, "rounds_p90": longest}
    return {"games": sample.games, **lengths, "ended_by": endings(sample), **drama(sample)}


def _verdict(choice: Choice) -> Row:
    met = choice.verdict == MET
    return {"verdict": choice.verdict, "met": met, "settled": choice.is_settled, "rivals": choice.rivals}


def _recommended(grid: Grid, conditions: Sequence[Condition]) -> Iterator[Row]:
    for group, choice in grid.choices.items():
        if group.condition in conditions:
            sample, aim = grid.samples[group][choice.start], grid.aim(group)
            yield {
                **sample.cell.labels,
                "rulebook": RULEBOOK_TRACKER[group.players],
                **_verdict(choice),
                "fault": grid.miss_reason(group),
                "aim": {"shortest": round(aim.low, 6), "longest": round(aim.high, 6)},
                **_measured(sample),
            }


def _board_row(grid: Grid, band: Band) -> Row:
    samples = grid.on_board(band)
    by_length = sorted((sample["rounds"] for sample in samples), key=lambda rounds: rounds.value)
    return {
        "players": band,
        "tracker": grid.board[band].start,
        "rulebook": tuple(RULEBOOK_TRACKER[players] for players in band),
        **_verdict(grid.board[band]),
        "shortest_rounds": by_length[0],
        "longest_rounds": by_length[-1],
        "most_empty_bags": highest(sample["ended_by.bag"] for sample in samples),
    }


def _remedy_row(reason: MissReason, remedy: Remedy) -> Row:
    return {
        "fault": reason,
        "set": remedy.changes,
        "helps": remedy.helps,
        "verdict": remedy.verdict,
        "met": remedy.verdict == MET,
        "settled": remedy.verdict != UNDECIDED,
        "cells": [{**sample.cell.labels, **_measured(sample)} for sample in remedy.samples.values()],
    }
