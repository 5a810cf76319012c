"""What `tune` needs to know of Bento Panic: what is fair, which levers are worth pulling, and how to say a change."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bentosim.bots.catalogue import LADDER, find_bot
from bentosim.rules import RULEBOOK_TRACKER
from bentosim.setup.pirates import heading_of, spoken
from bentosim.setup.variant import CHARACTERS, Variant, tracker_setting
from bentosim.studies.characters.study import Characters
from bentosim.studies.listings import told_steps
from bentosim.studies.measures import fair_wins, usual_count
from bentosim.studies.run import Run
from bentosim.training.trainer import Screening
from simcore.inputs.settings import Value
from simcore.inputs.sheets.editing import CellEdit, marked_copies
from simcore.judging.tune.levers import Edit, Lever, OffTarget, Tuner, nearby
from simcore.run.budget import Budget
from simcore.stats.samples import Cell
from simcore.study import Gauge, Study
from simcore.words import counted, listed

_TRACKERS = {tracker_setting(players): players for players in RULEBOOK_TRACKER}
_SCORING = ("food_points", "meat_points", "meat_minimum", "grab_tokens")  # these favour one SPECIAL over another
_PACE = ("attacks", "last_call_step", "juicy_tokens", "meat_tokens", "food_tokens")
_BOOSTS = {"grabs": [1], "meals": [1], "points": [1, 2, 3, 4]}  # that any SPECIAL could be given
_FEW_CHARACTERS, _FEW_GAMES = 3, 5000
_BONUS_REACH, _BONUS_BACK, _TRACKER_REACH = 10, 2, 3

# A sentence with a place for the amount, and what is counted: one, and several.
_NUMBERS = {
    "food_points": ("food is worth {}", "point", "points"),
    "meat_points": ("meat is worth {}", "point", "points"),
    "food_tokens": ("each food has {}", "token", "tokens"),
    "meat_tokens": ("the bag holds {}", "plain meat", "plain meat"),
    "juicy_tokens": ("the bag holds {}", "juicy meat", "juicy meat"),
    "starting_tokens": ("each pirate takes {} at set-up", "favourite", "favourites"),
    "meat_minimum": ("a meal of meat needs {}", "token", "tokens"),
    "grab_tokens": ("a GRAB draws {}", "token", "tokens"),
    "attacks": ("the game ends after {}", "attack", "attacks"),
    "last_call_step": ("juicy meat moves the tracker {} at Last Call", "step", "steps"),
}
_HOUSE_RULES = {  # a sentence with a place for the choice, and each choice
    "luffy_takes": (
        "Luffy takes {}",
        {"plate": "the plate", "meat": "only the meat", "largest_pile": "the largest pile"},
    ),
    "luffy_attacks": (
        "Luffy attacks whoever has {}",
        {"most_meat": "the most meat", "most_tokens": "the most tokens", "leader": "the most points"},
    ),
}
_POWERS = {
    "steal_hands": ("steals with {} at each side", "hand", "hands"),
    "look_hands": ("sends {} where they look", "hand", "hands"),
    "lent_hands": ("lends {}", "hand", "hands"),
    "grabs": ("makes {}", "GRAB", "GRABs"),
    "meals": ("eats {}", "meal", "meals"),
    "meals_per_attacker": ("eats {} for each attacker", "meal", "meals"),
    "piles_per_attacker": ("takes {} from each attacker", "pile", "piles"),
    "piles_per_eater": ("takes {} from each eater", "pile", "piles"),
    "tokens_per_grab": ("takes {} for each GRAB", "token", "tokens"),
    "sleep": ("puts {} of each neighbour to sleep", "hand", "hands"),
    "piles_from_leader": ("takes {} from the leading rival", "pile", "piles"),
    "points": ("scores {}", "point", "points"),
}
_PUSH = "tracker_steps"  # a power with a direction, and so with words of its own
_SWITCHES = {  # off, then on
    "starts_ready": (" does not start READY", " starts READY"),
    "special": (" has no SPECIAL", " has a SPECIAL"),
    "shield": ("'s SPECIAL no longer cancels STEALs", "'s SPECIAL cancels every STEAL"),
    "freeze": ("'s SPECIAL no longer freezes", "'s SPECIAL freezes the neighbours"),
    "lone_favourites": ("'s SPECIAL treats lone tokens as usual", "'s SPECIAL eats lone tokens as favourites"),
    "swap_piles": ("'s SPECIAL no longer swaps piles", "'s SPECIAL swaps a pile with a neighbour"),
    "keeps_plate": (" cannot keep the plate from Luffy", " keeps the plate from Luffy if READY"),
    "ready_after_luffy": (" does not go READY when Luffy attacks", " goes READY whenever Luffy attacks"),
}


class BentoTuner(Tuner[Variant]):
    game = "Bento Panic"

    def default_targets(self, budget: Budget) -> tuple[list[str], str]:
        study, cells, whose = self.study, "", ""
        if not isinstance(study, Characters | Run):
            return super().default_targets(budget)
        margin = study.margin if isinstance(study, Characters) else Characters.margin
        if isinstance(study, Characters) and tuple(find_bot(bot).name for bot in study.bots) == LADDER:
            judges = [bot for bot in LADDER if not find_bot(bot).is_yardstick]
            cells, whose = f"[bot={','.join(judges)}]", f", for {' and '.join(judges)} bots"
        seated = {gauge.name[-1] for gauge in study.gauges(self.variant)}
        own = [name for name in self.variant.own if name in seated]
        targets = [f"win_ratio.{name}{cells}={round(1 - margin, 9):g}..{round(1 + margin, 9):g}" for name in own or "*"]
        players = usual_count(study.players) if isinstance(study, Characters) else study.seating.players
        who = "each of your pirates" if own else "everyone"
        return targets, f"that {who} wins a fair share ({fair_wins(margin, players)} with {players} players){whose}"

    def sensible_levers(self, faults: Sequence[OffTarget]) -> list[Lever]:
        settings = self.variant.settings
        sides: dict[str, set[int]] = {}
        counts = set()  # of players, where the fault is not a character's
        for gauge, side in faults:
            if gauge.name[-1] in self.variant.characters and gauge.name[0] in ("win_ratio", "win_rate", "score"):
                sides.setdefault(gauge.name[-1], set()).add(side)
            else:
                counts.add(0 if "tracker" in gauge.cell else gauge.cell["players"])  # such a cell has its own start
        if (own := self.variant.own) and not counts:
            sides = {name: ways for name, ways in sides.items() if name in own} or {name: {1, -1} for name in own}
            return [lever for name, ways in sides.items() for lever in self._levers_of(name, ways)]
        levers = [lever for name, ways in sides.items() for lever in self._levers_of(name, ways)]
        levers += [self.lever(name) for name, players in _TRACKERS.items() if players in counts]
        house_rules = [name for name in _HOUSE_RULES if name in settings.changes]
        if counts:
            pushes = [f"{name}.{_PUSH}" for name in self.variant.characters if name not in sides]
            in_use = [name for name in pushes if settings[name] and settings["specials"]]
            return levers + [self.lever(name) for name in (*_PACE, *_SCORING, *house_rules, *in_use)]
        changed = [name for name in settings.changes if name in _NUMBERS] + house_rules
        scoring = _SCORING if len(sides) <= _FEW_CHARACTERS else ()  # a rule moves all, so it cannot mend each
        return levers + [Lever.of(settings, name, nearby(settings, name, 1)) for name in sorted({*scoring, *changed})]

    def _levers_of(self, character: str, sides: set[int]) -> Iterator[Lever]:
        """The numbers of the powers that it has, what has been changed about it, and ways to help or hinder anyone."""
        variant, settings, bonus = self.variant, self.variant.settings, f"{character}.bonus_points"
        if variant.number("specials"):
            powers = [power for power in variant.levers(character) if power in (*_POWERS, _PUSH, "special")]
            names = [f"{character}.{lever}" for lever in (*powers, "starts_ready")] + variant.changes_to(character)
            yield from (self.lever(name) for name in dict.fromkeys(names) if name != bonus)
            for boost, values in _BOOSTS.items():
                if (name := f"{character}.{boost}") not in names and -1 in sides:
                    yield Lever.of(settings, name, values)
        now, (down, up) = variant.number(bonus), (_BONUS_REACH if side in sides else _BONUS_BACK for side in (1, -1))
        down = max(down, min(now, 4 * _BONUS_REACH))  # a large bonus may go altogether
        yield Lever.of(settings, bonus, [*range(now - down, now + up + 1), settings.declared[bonus].default])

    def sensible_values(self, name: str) -> Iterable[Value]:
        reach = _TRACKER_REACH if name in _TRACKERS else _BONUS_REACH if name.endswith(".bonus_points") else None
        values, printed = nearby(self.variant.settings, name, reach), self.variant.settings.declared[name].default
        is_a_power = name.rpartition(".")[2] in (*_POWERS, _PUSH)
        return [each for each in values if each or not (is_a_power and printed)]  # none is taken away unasked

    @property
    def other_way(self) -> str:
        if isinstance(self.study, Characters) and len(self.study.players) > 1:
            return "One number of players is easier to balance than several: choose it with --players."
        return ""

    def caveats(self, changed: Variant, aimed_at: Sequence[Gauge]) -> list[str]:
        """Only those bots and tables that the targets name."""
        if not isinstance(self.study, Characters):
            return self.study.caveats(changed)
        players, bots = (list(dict.fromkeys(each.cell[label] for each in aimed_at)) for label in ("players", "bot"))
        named = [bot for bot in map(find_bot, self.study.bots) if bot.name in bots]
        caveats = replace(self.study, players=players, bots=named).caveats(changed)
        judges = [bot.name for bot in named if not bot.is_yardstick]
        if judges and (yardsticks := [bot.name for bot in named if bot.is_yardstick]):
            caveats.append(
                f"Targets had to hold for {listed(yardsticks)} bots too, which are only yardsticks. "
                f"A smaller change may do without them: add --bots {','.join(judges)}."
            )
        return caveats

    def own_files(self, changed: Variant) -> dict[str, bytes]:
        if not (pirates := changed.pirates):
            return {}
        return marked_copies(
            CellEdit(pirates.sheet, row, heading_of(setting.rpartition(".")[2]), changed.settings[setting])
            for name, row in pirates.rows.items()
            for setting in changed.changes_to(name)
            if changed.settings[setting] != changed.settings.declared[setting].default
        )

    def touches(self, name: str, cell: Cell) -> bool:
        return name not in _TRACKERS or cell.labels["players"] == _TRACKERS[name]

    @property
    def searching(self) -> Study[Variant]:
        study: Any = self.study
        screening: Study[Variant] = replace(study, trainer=Screening.of(study.trainer, self.variant))
        return screening

    def games_to_choose(self, to_confirm: int) -> int:
        """Half the usual, where a network makes the games slow."""
        study: Any = self.study
        usual = super().games_to_choose(to_confirm)
        return min(usual, max(usual // 2, _FEW_GAMES)) if any(bot.trust for bot in study.playing) else usual

    def is_only_screened(self, changed: Variant) -> bool:
        study: Any = self.study
        return not study.trainer.is_ready(study.playing, changed, self.variant)

    def told(self, edit: Edit) -> str:
        if edit.name in _TRACKERS:
            return f"with {_TRACKERS[edit.name]} players the Luffy Tracker starts at {edit.new}, not {edit.old}"
        if edit.name in _NUMBERS:
            return _amount(_NUMBERS[edit.name], edit)
        if edit.name in _HOUSE_RULES:
            sentence, choices = _HOUSE_RULES[edit.name]
            return f"{sentence.format(choices[str(edit.new)])}, not {choices[str(edit.old)]}"
        if self.variant.settings.declared[edit.name].group != CHARACTERS:
            return super().told(edit)
        who = spoken(next(name for name in self.variant.characters if name == edit.owner))  # it knows its spelling
        lever = edit.name.rpartition(".")[2]
        if lever in _SWITCHES:
            return who + _SWITCHES[lever][bool(edit.new)]
        if lever in _POWERS:
            power = _amount(_POWERS[lever], edit)
            return f"{who}'s SPECIAL " + (power if edit.old else f"also {power.removesuffix(', not 0')}")
        if lever == _PUSH:
            return f"{who}'s SPECIAL {_push(int(edit.old), int(edit.new))}"
        points = int(edit.new)
        if not points:
            return f"{who} has no {'bonus' if int(edit.old) > 0 else 'handicap'}, not {int(edit.old):+}"
        was = f", not {int(edit.old):+}" if edit.old else ""
        return f"{who} {'gains' if points > 0 else 'loses'} {counted(abs(points), 'point')} at scoring{was}"


def _push(old: int, new: int) -> str:
    if not new:
        return "no longer moves the tracker"
    if not old:
        return f"also moves the tracker {told_steps(new)}"
    return f"moves the tracker {told_steps(new)}, not {abs(old) if old * new > 0 else told_steps(old)}"


def _amount(words: tuple[str, str, str], edit: Edit) -> str:
    sentence, one, several = words
    return f"{sentence.format(counted(int(edit.new), one, several))}, not {edit.old}"
