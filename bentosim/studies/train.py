"""Teach a bot my variant of the rules, or how to beat a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bentosim.bots.catalogue import find_bot
from bentosim.bots.files import bot_file
from bentosim.bots.player import PLAYER_COUNTS, Player
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.run import Run
from bentosim.training import BANDS, FULL_GAMES, band_of, best_reply, self_play
from simcore.inputs.errors import InputError, OptionName
from simcore.result import Result, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.words import counted, listed

_FEWEST_GAMES, _TRIAL_GAMES = 1000, 20_000


@dataclass(frozen=True)
class Training:
    """Trains a bot by self-play, or as a reply to `against`, and then tries it on fresh games."""

    players: Sequence[int] = PLAYER_COUNTS
    start: Player | None = None  # a bot to go on from; by default, one that knows nothing
    against: Player | None = None  # the bot that fills the other seats; by default, the pupil itself

    def run(self, variant: Variant, budget: Budget) -> Result:
        budget = budget.or_games(FULL_GAMES)
        self._check(variant, budget)
        pupil = replace(self.start or Player(""), name="trained")
        if self.against is not None:
            counts = list(self.players)
            pupil = best_reply(pupil, self.against, variant, budget, counts)
        else:
            bands = [band for band in BANDS if band in map(band_of, self.players)]
            counts = sorted(players for band in bands for players in band)
            pupil = self_play(pupil, variant, budget, bands)
        if not self.start:  # or it would play at random at the tables that it never saw
            for players in set(PLAYER_COUNTS) - set(counts):
                nearest = min(counts, key=lambda count: abs(count - players))
                pupil = pupil.with_weights(pupil.weights_for(nearest), (players,))

        trial = replace(budget, games=min(_TRIAL_GAMES, budget.games or 0))
        trials, partial = self._trials(pupil, variant, trial)
        method = f"{variant.settings.told_changes()} {self._origin(budget, counts)}".strip()
        text = bot_file(pupil, f"Made by `simulate bento train`. {method}")
        return Result(
            title="Bento Panic: a trained bot",
            answer=[
                *(_finding(among.name, trials) for among in self._opponents),
                "To play with it, give the path of bot.toml to --bots.",
            ],
            summaries=[self._summary(trials)],
            tables=[Table("training-trials", trials)],
            texts={"bot.toml": text},
            keys={"trials": trials, "bot_file": text},
            method=f"{method} Each trial is {counted(trial.games or 0, 'fresh game')}; ± gives the 95% interval.",
            seed=budget.seed,
            partial=partial,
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
            raise InputError(f"{self.start.name} is a yardstick, and cannot learn. Try skilled.", option="from")
        for players in self.players:
            Seating.of(variant, players, bot=self.against)

    @property
    def _opponents(self) -> list[Player]:
        return [self.against] if self.against else [find_bot("skilled"), find_bot("greedy")]

    def _origin(self, budget: Budget, counts: Sequence[int]) -> str:
        how = f"against {self.against.name} bots" if self.against else "by self-play"
        each = "each player count" if self.against else "each band of player counts"
        return (
            f"Trained from {self.start.name if self.start else 'nothing'} {how} for {listed(counts)} players, with "
            f"{counted(budget.games or 0, 'game')} for {each} and seed {budget.seed}."
        )

    def _trials(self, pupil: Player, variant: Variant, budget: Budget) -> tuple[list[dict[str, Any]], bool]:
        """With whether Ctrl-C cut any short. The others are brief, and are still played, so that the bot is kept."""
        trials, partial = [], False
        for among in self._opponents:
            for players in self.players:
                table = Run(Seating((pupil, *[among] * (players - 1))))
                measurement = table.sample([variant], budget)
                ratio = measurement.samples[0][0]["win_rate.seat0"].scaled(players)
                trials.append({"players": players, "among": among.name, "win_ratio": ratio})
                partial |= measurement.partial
        return trials, partial

    def _summary(self, trials: Sequence[dict[str, Any]]) -> Table:
        rows = [
            {"Players": players}
            | {f"Among {each['among']}": f"{each['win_ratio']:.2}" for each in trials if each["players"] == players}
            for players in self.players
        ]
        return Table("Its wins as the Captain, in fair shares", rows, "1 is a fair share.")


def _finding(among: str, trials: Sequence[dict[str, Any]]) -> str:
    ratios: dict[int, Estimate] = {each["players"]: each["win_ratio"] for each in trials if each["among"] == among}
    ends = dict.fromkeys(pick(ratios, key=lambda players: ratios[players].value) for pick in (min, max))
    told = " to ".join(f"{ratios[players]:.2} times its fair share with {players} players" for players in ends)
    return f"Alone among {among} bots, it wins {'from ' if len(ends) > 1 else ''}{told}."
