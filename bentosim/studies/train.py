"""Teach a bot my variant of the rules, or how to beat a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bentosim.bots.catalogue import DEFAULT_BOT, find_bot
from bentosim.bots.files import bot_file
from bentosim.bots.player import PLAYER_COUNTS, Player
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.measures import percent, player_counts
from bentosim.studies.run import Run
from bentosim.training.trainer import Trainer
from bentosim.training.weights import BANDS, FULL_GAMES, band_of, best_reply, self_play
from simcore.inputs.errors import InputError, OptionName
from simcore.result import Entry, NextStep, Result, SavedFile, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import MARGIN_NOTE, Estimate, verdict
from simcore.words import counted, listed

_FEWEST_GAMES, _TRIAL_GAMES = 1000, 20_000


class Trial(NamedTuple):
    """The new bot as the Captain, at a table of another."""

    players: int
    among: str
    wins: Estimate
    side: int  # 1 if that is clearly more than a fair share, -1 if less, with a Bonferroni correction over the trials


@dataclass(frozen=True)
class TrainingFacts:
    variant: Variant
    budget: Budget
    bot: Player
    counts: Sequence[int]  # of players, that it was trained for
    trials: Sequence[Trial]
    trial_games: int
    partial: bool


@dataclass(frozen=True)
class Training:
    """Trains a bot by self-play, or as a reply to `against`, and then tries it on fresh games."""

    players: Sequence[int] = PLAYER_COUNTS
    start: Player | None = None  # a bot to go on from; by default, one that knows nothing
    against: Player | None = None  # the bot that fills the other seats; by default, the pupil itself

    def run(self, variant: Variant, budget: Budget) -> Result:
        return self.present(self.measure(variant, budget))

    def measure(self, variant: Variant, budget: Budget) -> TrainingFacts:
        budget = budget.or_games(FULL_GAMES)
        self._check(variant, budget)
        trainer = Trainer(budget=budget)
        pupil = trainer.bot(replace(self.start or Player(""), name="trained"), variant, self.players[0])
        if self.against is not None:
            counts = list(self.players)
            pupil = best_reply(pupil, trainer.bot(self.against, variant, counts[0]), variant, budget, counts)
        else:
            bands = [band for band in BANDS if band in map(band_of, self.players)]
            counts = sorted(players for band in bands for players in band)
            pupil = self_play(pupil, variant, budget, bands)
        if not self.start:  # or it would play at random at the tables that it never saw
            for players in set(PLAYER_COUNTS) - set(counts):
                nearest = min(counts, key=lambda count: abs(count - players))
                pupil = pupil.with_weights(pupil.weights_for(nearest), (players,))

        trial_games = min(_TRIAL_GAMES, budget.games or 0)
        trials, partial = self._trials(pupil, variant, replace(budget, games=trial_games), trainer)
        return TrainingFacts(variant, budget, pupil, counts, trials, trial_games, partial)

    def present(self, facts: TrainingFacts) -> Result:
        variant, budget = facts.variant, facts.budget
        changes, origin = variant.settings.told_changes(), self._origin(budget, facts.counts)
        text = bot_file(facts.bot, " ".join(filter(None, ["Made by `simulate bento train`.", changes, origin])))
        rows: list[dict[str, Entry]] = [
            {"players": each.players, "among": each.among, "win_ratio": each.wins.scaled(each.players)}
            for each in facts.trials
        ]
        return Result(
            title="Bento Panic: a trained bot",
            answer=[_finding(among.name, facts.trials) for among in self._opponents],
            table=self._table(facts.trials),
            doubts=["Training has luck in it: another --seed may give a bot that plays in another way."],
            next_step=NextStep("run", {"bots": SavedFile("bot.toml")}),
            tables=[Table("training-trials", rows)],
            texts={"bot.toml": text},
            keys={"trials": rows, "bot_file": text},
            changes=changes,
            method=f"{origin} Each trial is {counted(facts.trial_games, 'fresh game')}. {MARGIN_NOTE}",
            seed=budget.seed,
            partial=facts.partial,
            settings={
                "command": "bento train",
                "games": budget.games,
                "players": list(self.players),
                "from": self.start.name if self.start else None,
                "against": self.against.name if self.against else None,
                **variant.as_json(),
            },
        )

    def _check(self, variant: Variant, budget: Budget) -> None:
        if (budget.games or 0) < _FEWEST_GAMES:
            raise InputError(
                "Training needs ",
                OptionName("games"),
                f" of {_FEWEST_GAMES:,} or more, and takes no ",
                OptionName("precision"),
                ".",
                option="games" if budget.precision is None else "precision",
            )
        if self.start and self.start.is_yardstick:
            raise InputError(f"{self.start.name} is a yardstick, and cannot learn. Try expert.", option="from")
        for players in self.players:
            Seating.of(variant, players, bot=self.against)

    @property
    def _opponents(self) -> list[Player]:
        return [self.against] if self.against else [find_bot(DEFAULT_BOT), find_bot("greedy")]

    def _origin(self, budget: Budget, counts: Sequence[int]) -> str:
        how = f"against {self.against.name} bots" if self.against else "by self-play"
        each = "each player count" if self.against else "each band of player counts"
        return (
            f"Trained from {self.start.name if self.start else 'nothing'} {how} for {listed(counts)} players, with "
            f"{counted(budget.games or 0, 'game')} for {each} and seed {budget.seed}."
        )

    def _trials(self, pupil: Player, variant: Variant, budget: Budget, trainer: Trainer) -> tuple[list[Trial], bool]:
        """With whether Ctrl-C cut any short. The others are brief, and are still played, so that the bot is kept."""
        trials, partial = [], False
        for among in self._opponents:
            for players in self.players:
                table = Run(Seating((pupil, *[among] * (players - 1))), trainer)
                measurement = table.sample([variant], budget)
                wins = measurement.samples[0][0]["win_rate.seat0"]
                side = verdict(wins, 1 / players, among=len(self._opponents) * len(self.players)).side
                trials.append(Trial(players, among.name, wins, side))
                partial |= measurement.partial
        return trials, partial

    def _table(self, trials: Sequence[Trial]) -> Table:
        rows: list[dict[str, Entry]] = [
            {
                "Players": players,
                "Fair": percent(1 / players),
                **{f"Among {each.among}": each.wins for each in trials if each.players == players},
            }
            for players in self.players
        ]
        return Table("Its wins as the Captain, at a table of other bots", rows)


def _finding(among: str, trials: Sequence[Trial]) -> str:
    sides = {each.players: each.side for each in trials if each.among == among}
    ways = {1: "better", -1: "worse"}
    counts = {way: [players for players in sides if sides[players] == side] for side, way in ways.items()}
    if clauses := [f"{way} with {player_counts(some)}" for way, some in counts.items() if some]:
        return f"Compared with {among} bots, the new one plays {', and '.join(clauses)}."
    return f"The new bot plays neither clearly better nor worse than {among} bots."
