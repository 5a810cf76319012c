"""Bento Panic's part of a report: its chapters, and the headlines drawn from each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.player import Player
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.characters.facts import FAIR, UNDECIDED, CharacterFacts
from bentosim.studies.characters.present import FAULTS, share_won
from bentosim.studies.characters.study import Characters
from bentosim.studies.measures import fair_wins, percent, played_by, usual_count
from bentosim.studies.strategies.facts import ACTIONS, JUDGES, StrategyFacts
from bentosim.studies.strategies.present import dominates, hardly_used, none_dominates
from bentosim.studies.strategies.study import Strategies
from bentosim.studies.tracker.facts import BadStart, TrackerFacts
from bentosim.studies.tracker.grid import Band, MissReason, Targets
from bentosim.studies.tracker.present import length_of, unit_of
from bentosim.studies.tracker.remedy import BAG
from bentosim.studies.tracker.study import Tracker
from bentosim.training.trainer import Trainer
from simcore.judging.report import Chapter, Draft, KeyFinding, Outline, rulings_draft
from simcore.judging.targets import MET
from simcore.result import NextStep
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.words import listed

TITLE = "Bento Panic"
_AS_BOTS = "People play as the bots do."


@dataclass(frozen=True)
class Chapters:
    """The studies that a report runs. An option that is None is left to each study's default."""

    variant: Variant
    trainer: Trainer = field(default_factory=Trainer)
    players: Sequence[int] | None = None
    bots: Sequence[str | Player] | None = (
        None  # that fill a table; the styles that `strategies` tries are always the same
    )
    margin: float | None = None
    targets: Targets = field(default_factory=Targets)
    starts: Sequence[int] | None = None
    bands: Sequence[Band] | None = None

    def outline(self) -> Outline:
        self._check()
        chapters = [
            Chapter("tracker", self._tracker, 20, "tracker", games=1500, quick_games=120, cost=24, opens=True),
            Chapter("characters", self._characters, 30, "characters", games=20_000, quick_games=2000, cost=24),
            Chapter("strategies", self._strategies, 40, "strategies", games=2000, quick_games=200, cost=24),
            Chapter("rulings", self._rulings, 90, "bento", games=3000, quick_games=200, cost=24, share=1 / 4),
        ]
        return Outline("bento", TITLE, chapters, "characters", self._assumes, self.variant.settings.told_changes())

    def _check(self) -> None:
        """A mistake in an option is refused at once, rather than costing one chapter after another."""
        for players in self.players or ():
            Seating.of(self.variant, players)
        self._cast()

    @property
    def _assumes(self) -> str:
        if self.trainer.people:
            return self.trainer.people.told
        if self.trainer.misplays(self.bots or (), self.variant):
            return "People play as the bots do, who learnt the rulebook's game and not this one."
        return _AS_BOTS

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in (*names, "players", "trainer") if (value := getattr(self, name)) is not None}

    def _cast(self) -> Characters:
        return Characters(**self._given("bots", "margin"))

    def _tracker(self, budget: Budget) -> Draft:
        study = Tracker(**self._given("bots", "targets", "starts", "bands"), stands_alone=False)
        facts = study.measure(self.variant, budget)
        findings = list(of_tracker(facts, self._assumes))
        chart = f"tracker-length-{facts.shown.bot}"
        return Draft(study.result_of(facts), findings, [chart], too_close=bool(facts.close_calls))

    def _characters(self, budget: Budget) -> Draft:
        study = self._cast()
        facts = study.measure(self.variant, budget)
        too_close = not facts.judges or facts.count(UNDECIDED) > 0
        return Draft(
            study.result_of(facts), list(of_characters(facts, self._assumes)), ["characters"], too_close=too_close
        )

    def _strategies(self, budget: Budget) -> Draft:
        study = replace(Strategies(**self._given()), trainer=replace(self.trainer, people=None))
        facts = study.measure(self.variant, budget)
        chart = f"rules-{usual_count(study.players)}-players"
        return Draft(
            study.result_of(facts),
            list(of_strategies(facts, _AS_BOTS if self.trainer.people else self._assumes)),
            [chart],
        )

    def _rulings(self, budget: Budget) -> Draft:
        """The yardsticks sit this one out: each game is played under every reading."""
        study = replace(self._cast(), bots=self.bots or JUDGES[::-1])
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes, bots=study.options()["bots"])


def of_characters(facts: CharacterFacts, assumes: str) -> Iterator[KeyFinding]:
    """The worst of the too strong and the worst of the too weak, or the news that all are fair."""
    step = _step("characters", facts.budget)
    if facts.count(FAIR) == len(facts.balances):
        players = usual_count(facts.figures.counts)
        fair = fair_wins(facts.margin, players)
        sentence = f"The characters are balanced: everyone wins a fair share ({fair} with {players} players)."
        holds = f"It holds for {played_by(facts.judges)}."
        yield KeyFinding(sentence, holds, assumes, is_fault=False, figure=fair, step=step)
    for worst in facts.worst:
        balance, who = worst.balance, spoken(worst.balance.name)
        holds = _for_bots({bot: balance.sides[bot] == balance.side for bot in facts.judges})
        unused = f" The bots hardly use {who}'s SPECIAL." if balance.special_is_unused else ""
        yield KeyFinding(
            f"{who} is {FAULTS[balance.side]}, winning {share_won(worst)}.",
            holds,
            assumes + unused,
            games=worst.real_games,
            playtest=playtests.told(worst.real_games, of=f"with {who} at a table of {balance.players}"),
            is_firm=balance.is_firm,
            figure=worst.win_rate.brief(0),
            step=step,
        )


def of_tracker(facts: TrackerFacts, assumes: str) -> Iterator[KeyFinding]:
    """The worst length, and the most empty bags, at the starts in force."""
    grid = facts.grid
    if bad := facts.worst_length:
        players, bot, fault = bad.group.players, bad.group.condition.bot, "too long" if bad.side > 0 else "too short"
        if bad.group.condition == facts.shown:
            figure = length_of(grid, bad.figure, players)
            sentence = f"Games with {players} players are {fault}, at {figure} {unit_of(grid)}s."
        else:  # the chapter's grid has another bot's lengths
            figure = str(bad.start)
            sentence = f"Games of {players} {bot} players are {fault} from a tracker start of {figure}."
        aim = grid.targets.assumed() if grid.targets.length else ["Every player count should last about as long."]
        yield _of_start(facts, bad, sentence, figure, " ".join([assumes, *aim]).strip())
    if bad := facts.worst_bag:
        figure = bad.figure.brief(0)
        sentence = f"The bag runs out in {figure} of {bad.group.players}-player games."
        limit = f"The bag may run out in {percent(grid.targets.max_bag)} of games at most."
        yield _of_start(facts, bad, sentence, figure, f"{assumes} {limit}".strip())


def _of_start(facts: TrackerFacts, bad: BadStart, sentence: str, figure: str, assumes: str) -> KeyFinding:
    players = bad.group.players
    return KeyFinding(
        f"{sentence} {_advice(facts, bad)}".strip(),
        _for_bots(bad.holds),
        assumes,
        games=bad.real_games,
        playtest=playtests.told(bad.real_games, of=f"with {players} players"),
        is_firm=all(bad.holds.values()),
        figure=figure,
        step=_step("tracker", facts.budget),
    )


def _advice(facts: TrackerFacts, bad: BadStart) -> str:
    """A fuller bag, where no start will do and one was seen to work; or else a start that is clearly the best."""
    grid, players = facts.grid, bad.group.players
    remedy = facts.remedies.get(MissReason.EMPTY_BAG)
    is_cure = remedy and remedy.verdict == MET and tuple(remedy.changes) == BAG
    if remedy and is_cure and any(group.players == players for group in remedy.samples):
        return "Put more tokens in the bag."
    choice = next(choice for band, choice in grid.board.items() if players in band)
    if choice.rivals or choice.start == bad.start:
        return ""
    sample, change = grid.samples[bad.group][choice.start], f"the Luffy Tracker at {choice.start}, not {bad.start}"
    if bad.figure.is_rate:
        then = sample["ended_by.bag"].brief(0)
    else:
        then = f"{length_of(grid, sample['rounds'], players)} {unit_of(grid)}s"
    if choice.verdict == MET:
        return f"Start {change}, to make it {then}."
    return f"Starting {change}, makes it {then}."


def of_strategies(facts: StrategyFacts, assumes: str) -> Iterator[KeyFinding]:
    """A style that dominates or the news that none does, and the rarest action."""
    step = _step("strategies", facts.budget, bots=None)  # a report's bots are not styles
    if found := facts.dominance:
        games = playtests.games_to_notice_rate(found.win_rate.value, 1 / found.players)
        yield KeyFinding(
            dominates(found),
            "It beats expert bots too." if found.beats_expert else "It does not clearly beat expert bots.",
            assumes,
            games=games,
            playtest=playtests.told(games),
            is_firm=found.beats_expert,
            figure=found.win_rate.brief(0),
            step=step,
        )
    for rare in facts.rare_actions[:1]:
        games = playtests.games_to_notice_rate(rare.share.value, 1 / len(facts.in_play(ACTIONS)))
        yield KeyFinding(
            hardly_used(rare),
            _for_bots(rare.holds),
            assumes,
            games=games,
            playtest=playtests.told(games, of="counting one hand from each"),
            is_firm=all(rare.holds.values()),
            figure=rare.share.brief(),
            step=step,
        )
    if facts.none_dominates and len(facts.rare_actions) < 3:  # or they fill the chapter's answer
        styles = facts.tables[0].rivals
        holds, figure = f"The styles tried were {listed(styles)}.", f"{len(styles)} styles"
        yield KeyFinding(none_dominates(facts), holds, assumes, is_fault=False, figure=figure, step=step)


def _step(command: str, budget: Budget, **options: object) -> NextStep:
    """The command that plays a chapter's very games. The report's own flags are added to it."""
    return NextStep(command, {"games": budget.games, "precision": budget.precision, **options})


def _for_bots(shows: Mapping[str, bool]) -> str:
    agree, others = ([bot for bot in shows if shows[bot] == way] for way in (True, False))
    if others:
        return f"It holds for {played_by(agree)}, but not clearly for {listed(others, 'or')}."
    return f"It holds for {played_by(agree)}." if agree[1:] else f"Only {played_by(agree)} were tried."
