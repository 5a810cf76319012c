"""The tracker study as sentences and charts."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import played_by, usual_lengths
from bentosim.studies.tracker.facts import (
    LEEWAY,
    Band,
    Choice,
    Condition,
    Grid,
    Group,
    MissReason,
    Span,
    band_name,
    cut_short_in,
    highest,
)
from bentosim.studies.tracker.remedy import BAG, Remedy
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.result import Chart, Heatmap, Line, Lines
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict, weighted_sum
from simcore.words import counted, listed

_MOST_STARTS_NAMED = 3
_REASONS = {
    MissReason.TOO_LONG: "games are too long even at the lowest",
    MissReason.TOO_SHORT: "games are too short even at the highest",
    MissReason.BETWEEN: "games are too short at one start and too long at the next",
    MissReason.EMPTY_BAG: "games are either too short or too often ended by an empty bag",
    MissReason.STALLS: "too many games stall",
}
_REMEDIES = {
    MET: "meets them",
    UNDECIDED: "may meet them, though it is too close to call",
    MISSED: "helps, but not enough",
}


def findings(grid: Grid, remedies: Mapping[MissReason, Remedy]) -> Iterator[str]:
    """The study's sentences: the board to print and its aim, then what misses and what is in doubt."""
    yield f"{_board(grid)} {playtests.sentence(playtest(grid))}".strip()
    yield _aim(grid)
    for reason, groups in grid.misses.items():
        miss = f"No start tried meets the targets {_where(grid, groups)}: {_REASONS[reason]}."
        yield f"{miss} {_remedy(grid, remedies[reason])}" if reason in remedies else miss
    yield from _compromises(grid)
    yield from _agreement(grid)
    yield from close_calls(grid.board)
    yield from _rulebook_bags(grid)
    yield from _stalls(grid)


def playtest(grid: Grid) -> playtests.Plan:
    """For the player count at which the board's start changes the length most plainly, from that of the rulebook's."""
    plans = []
    for band, choice in grid.board.items():
        for players in band:
            group = Group(grid.in_force[-1], players)
            old, new = grid.at_rulebook(group), grid.samples[group][choice.start]
            before, after = old["rounds"], new["rounds"]
            side = verdict(weighted_sum([after, before], [1, -1]), among=grid.among).side
            if side and (games := playtests.games_to_tell_apart(before, after, min(old.games, new.games))):
                finding = (
                    f"with {players} players, games are {'longer' if side > 0 else 'shorter'} at a start of "
                    f"{choice.start} than at {RULEBOOK_TRACKER[players]}"
                )
                plans.append((games, finding))
    return playtests.plan(*min(plans)) if plans else None


def everyone(grid: Grid) -> str:
    return played_by(grid.bots) + (", with and without SPECIALs" if grid.plays_both_ways else "")


def from_to(estimates: Iterable[Estimate]) -> str:
    ordered = sorted(estimates, key=lambda estimate: estimate.value)
    return "-".join(dict.fromkeys((ordered[0].brief(), ordered[-1].brief())))


def missed_bands(choices: Mapping[Band, Choice]) -> list[str]:
    return [band_name(band) for band, choice in choices.items() if choice.is_missed]


def _board(grid: Grid) -> str:
    alike = itertools.groupby(grid.board, lambda band: grid.board[band].start)
    first, *others = ((start, band_name(tuple(sorted(itertools.chain(*bands))))) for start, bands in alike)
    starts = listed([f"{first[0]} for {first[1]} players", *(f"{start} for {band}" for start, band in others)])
    is_printed = all(choice.start == RULEBOOK_TRACKER[n] for band, choice in grid.board.items() for n in band)
    missed = missed_bands(grid.board)
    named = " among those tried" if grid.starts_were_named else ""
    if len(missed) == len(grid.board):
        unit, each = ("minutes", grid.targets.pace / 60) if grid.targets.minutes else ("rounds", 1)
        length = from_to(sample["rounds"].scaled(each) for band in grid.bands for sample in grid.on_board(band))
        return (
            f"No one start meets the targets for {everyone(grid)}. The least bad{named} is {starts}"
            f"{', as in the rulebook' if is_printed else ''}: games there last {length} {unit}."
        )
    is_clear = not any(choice.rivals for choice in grid.board.values())
    though = f", though it misses a target with {listed(missed, 'or')} players" if missed else ""
    return (
        f"Start the tracker at {starts}{', as the rulebook does' if is_printed else ''}. "
        f"That {'is' if is_clear else 'seems'} the best single board{named} for {everyone(grid)}{though}."
    )


def _aim(grid: Grid) -> str:
    targets = grid.targets
    bags = f"with at most {targets.bag_limit} of games ended by an empty bag or a stall"
    if length := targets.length:
        aim = f"{length} rounds"
        if targets.minutes:
            aim = f"{targets.minutes} minutes ({aim} of {targets.pace:g} seconds)"
        leeway = f", give or take {LEEWAY:.0%}" if length.low == length.high else ""
        return f"The aim is an average game of {aim}{leeway}, {bags}."
    lengths = [length.middle for length in grid.lengths.values()]
    shortest, longest = min(lengths), max(lengths)
    return (
        "No target was given, so the aim is one length for all player counts: the median at the rulebook's starts "
        f"({Span(shortest, longest)} rounds{', by who plays' if shortest < longest else ''}), "
        f"give or take {LEEWAY:.0%}, {bags}."
    )


def _remedy(grid: Grid, remedy: Remedy) -> str:
    if not remedy.helps:
        return (
            f"Changing {listed(['the start', *remedy.levers_tried], 'or')} was not shown to help, so ease the targets."
        )
    samples = remedy.samples.values()
    starts = remedy.starts.values()
    span = "-".join(dict.fromkeys(map(str, (min(starts), max(starts)))))
    change = " ".join(f"--set {name}={value}" for name, value in remedy.changes.items())
    if tuple(remedy.changes) == BAG:
        change = f"A fuller bag ({change}, with --tracker {span})"
    else:
        change = f"Using {change} with --tracker {span}" if change else f"Using --tracker {span}"
    rounds = [sample["rounds"] for sample in samples]
    cut_short = highest(map(cut_short_in, samples))
    proof = (
        f"{counted(min(sample.games for sample in samples), 'fresh game')} for each case lasted {from_to(rounds)} "
        f"rounds (±{max(0.1, *(each.margin for each in rounds)):.1f}), and in the worst case {cut_short} were cut short"
    )
    moves_median = not grid.targets.length and remedy.changes and tuple(remedy.changes) != BAG
    advice = " Give --target-rounds to keep the aim." if moves_median else ""
    return f"{change} {_REMEDIES[remedy.verdict]}: {proof}.{advice}"


def _compromises(grid: Grid) -> Iterator[str]:
    """The bands where each group has a start that suits it, but they do not share one."""
    torn = [
        band_name(band)
        for band, choice in grid.board.items()
        if choice.is_missed and not any(grid.choices[group].is_missed for group in grid.groups(band))
    ]
    if torn:
        finer = ", or narrower --bands," if any(len(band) > 1 for band in grid.bands) else ""
        yield (
            f"With {listed(torn, 'or')} players no one start meets the targets at every table, so the board's is a "
            f"compromise. Only a wider range of lengths{finer} would suit them all."
        )


def _agreement(grid: Grid) -> Iterator[str]:
    if len(grid.conditions) == 1:
        return
    ways: dict[str, list[int]] = {}
    mixed: list[int] = []
    for players in grid.players:
        found = {way for group in grid.groups([players]) for way in _ways(grid.choices[group], players)}
        (ways.setdefault(found.pop(), []) if len(found) == 1 else mixed).append(players)
    all_bots = ("all bots" if len(grid.bots) > 1 else played_by(grid.bots)) + (
        ", with and without SPECIALs" if grid.plays_both_ways else ""
    )
    shared = listed(f"{way} with {listed(counts, 'or')} players" for way, counts in ways.items())
    said = [f"For {all_bots}, the rulebook's start is {shared}."] if ways else []
    if mixed:
        whom = "for all bots" if len(grid.bots) > 1 else "both with and without SPECIALs"
        said.append(f"With {listed(mixed, 'or')} players, no verdict on the rulebook's start holds {whom}.")
    yield " ".join(said)


def _ways(choice: Choice, players: int) -> set[str]:
    """What may be said of the rulebook's start, given all the starts that may be the best."""
    printed = RULEBOOK_TRACKER[players]
    starts = (choice.start, *choice.rivals)
    return {"the best" if start == printed else "too high" if start < printed else "too low" for start in starts}


def close_calls(choices: Mapping[Band, Choice]) -> Iterator[str]:
    calls = [
        f"{_some_starts([choice.start, *choice.rivals])} for {band_name(band)} players"
        for band, choice in choices.items()
        if choice.rivals
    ]
    if unsure := [band_name(band) for band, choice in choices.items() if choice.verdict == UNDECIDED]:
        calls.append(f"whether the targets are met with {listed(unsure, 'or')} players")
    if calls:
        yield f"Too close to call without more games: {'; '.join(calls)}."


def _some_starts(starts: Sequence[int]) -> str:
    if len(starts) > _MOST_STARTS_NAMED:
        return f"several starts from {min(starts)} to {max(starts)}"
    return listed(starts, "or")


def _rulebook_bags(grid: Grid) -> Iterator[str]:
    if often := [group for group in grid.choices if grid.runs_out(group, RULEBOOK_TRACKER[group.players])]:
        worst = highest(grid.at_rulebook(group)["ended_by.bag"] for group in often)
        yield (
            f"At the rulebook's starts the bag runs out too often {_where(grid, often)}: "
            f"{worst} of games in the worst case."
        )


def _stalls(grid: Grid) -> Iterator[str]:
    worst = max(grid.every_sample, key=lambda sample: sample["ended_by.stalled"].value)
    if worst["ended_by.stalled"].value:
        start, where = worst.cell.labels["tracker"], _where(grid, [Group.of(worst.cell)])
        on_board = highest(sample["ended_by.stalled"] for band in grid.bands for sample in grid.on_board(band))
        yield (
            "Some games were stopped as stalled, so their true length is greater: "
            f"{worst['ended_by.stalled']} in the worst case, at a start of {start} {where}. "
            f"On the board to print, the worst case is {on_board}."
        )


def _where(grid: Grid, groups: Sequence[Group]) -> str:
    """`with 7 players (casual bots) or 8 or 9 players (all bots)`."""
    counts: dict[str, list[int]] = {}
    for players in sorted({group.players for group in groups}):
        conditions = [group.condition for group in groups if group.players == players]
        counts.setdefault(_who(grid, conditions), []).append(players)
    return listed((f"with {listed(each, 'or')} players ({who})" for who, each in counts.items()), "or")


def _who(grid: Grid, conditions: Sequence[Condition]) -> str:
    bots: dict[str, list[str]] = {}
    for bot in dict.fromkeys(condition.bot for condition in conditions):
        first, *second = (condition.specials for condition in conditions if condition.bot == bot)
        how = "" if second or not grid.plays_both_ways else " with SPECIALs" if first else " without SPECIALs"
        bots.setdefault(how, []).append(bot)
    return "; ".join(
        ("all bots" if len(names) == len(grid.bots) > 1 else played_by(names)) + how for how, names in bots.items()
    )


_START = "Luffy Tracker start"


def charts(grid: Grid, basis: str) -> Iterator[Chart]:
    """`basis` says how many games were played, and of which characters."""
    for condition in grid.in_force:
        yield _lengths(grid, condition, basis)
        yield _spread(grid, condition, basis)
    yield _empty_bags(grid, basis)


def _lengths(grid: Grid, condition: Condition, basis: str) -> Heatmap:
    groups = [Group(condition, players) for players in grid.players]
    values = [[grid.samples[group][start]["rounds"] for start in grid.starts] for group in groups]
    choices: dict[Band, Choice] = {(group.players,): grid.choices[group] for group in groups}
    outlined = _places(grid, choices)
    marking = (
        f"These bots' best start for {grid.lengths[condition]} rounds is outlined. {_doubts(choices)}"
        if outlined
        else ""
    )
    return Heatmap(
        name=f"tracker-length-{condition.bot}",
        title=f"How long a game lasts, among {played_by([condition.bot])}",
        caption=f"{marking}Each figure is good to ±{_widest(values):.2f} rounds or better. {basis}",
        x_title=_START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title="Rounds on average",
        outlined=outlined,
        decimals=1,
    )


def _empty_bags(grid: Grid, basis: str) -> Heatmap:
    def worst(players: int, start: int) -> Estimate:
        return highest(grid.samples[group][start]["ended_by.bag"] for group in grid.groups([players]))

    values = [[worst(players, start) for start in grid.starts] for players in grid.players]
    outlined = _places(grid, grid.board)
    marking = f"The board to print is outlined. {_doubts(grid.board)}" if outlined else ""
    return Heatmap(
        name="tracker-empty-bag",
        title="How often the bag runs out",
        caption=f"At the worst table among {everyone(grid)}. {marking}"
        f"Each figure is good to ±{100 * _widest(values):.1f} points or better. {basis}",
        x_title=_START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title="Games ended by an empty bag",
        outlined=outlined,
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


def _doubts(choices: Mapping[Band, Choice]) -> str:
    """What an outline alone would hide."""
    missed = missed_bands(choices)
    misses = f"It misses a target with {listed(missed, 'or')} players. " if missed else ""
    return misses + "".join(f"{sentence} " for sentence in close_calls(choices))


def _places(grid: Grid, choices: Mapping[Band, Choice]) -> list[tuple[int, int]]:
    """The row and column of each player count's start, if it is shown."""
    starts = ((players, choice.start) for band, choice in choices.items() for players in band)
    shown = ((players, start) for players, start in starts if start in grid.starts)
    return [(grid.players.index(players), grid.starts.index(start)) for players, start in shown]


def _widest(values: Sequence[Sequence[Estimate]]) -> float:
    return max(estimate.margin for row in values for estimate in row)
