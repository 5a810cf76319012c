"""Telling a taped game in plain English."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from bentosim.kernel import events as on
from bentosim.rules import LEADER, MOST_MEAT, MOST_TOKENS, WHOLE_PLATE
from bentosim.setup.pirates import STRAW_HATS, spoken
from bentosim.table.plates import FOODS, MEAT, Piles, Plate, count, nth_of
from bentosim.table.seats import each
from bentosim.table.view import LEFT, POSE, Table, is_last_call
from simcore.jit.tape import Event
from simcore.words import counted, listed

_ACTIONS = ("GRAB", "EAT", "STEAL left", "STEAL right", "BLOCK left", "BLOCK right")
_LOOKS = ("left", "right", "at the bag")
_LAST_CALL = "Last Call: the next attack ends the game."
_TAKING = {
    on.BY_STEALING: "{who} steals {pile} from {victim}.",
    on.BY_LENDING: "{who} takes {pile} from {victim}, in the thief's place.",
    on.FROM_EATER: "{who} snatches {pile} from {victim}, who meant to EAT, and boxes it.",
    on.FROM_ATTACKER: "{who} strikes back, and takes {pile} from {victim}.",
    on.FROM_LEADER: "{who} takes {pile} from {victim}, the rival with the most points.",
    on.BY_SWAPPING: "{who} takes {pile} from {victim} in a swap.",
}
_STOPPED = {
    on.FROM_LEADER: "{guard}, the rival with the most points, stops {who} from taking a pile.",
    on.BY_SWAPPING: "{guard} stops {who}'s swap.",
}
_TEMPTATIONS = {MOST_MEAT: "meat", MOST_TOKENS: "tokens", LEADER: "points"}


class Narrator:
    """Foods go by the character who loves them: `3 Nami food`. An added pirate takes over an absent Straw Hat's."""

    def __init__(self, seated: Sequence[str], absent: Sequence[str], table: Table) -> None:
        self._table = table
        self._names = [spoken(name) for name in seated]
        lovers = [*seated, *(name for name in absent if name in STRAW_HATS)]
        self._kinds = [*(f"{spoken(name)} food" for name in lovers[:FOODS]), "meat", "juicy meat"]
        added = [spoken(name) for name in seated if name not in STRAW_HATS]
        self._taken_over = dict(zip(added, map(spoken, lovers[FOODS:]), strict=False))

    def opening(self) -> list[str]:
        """To be asked for before the first round is played."""
        table = self._table
        lines = [
            f"Set-up: {listed(self._names)} sit from the Captain to the left. The tracker starts at {table.tracker}.",
            *(f"  {new} loves {old}'s food, here called {new} food." for new, old in self._taken_over.items()),
            *(f"  {name} has {self._plate(table.plates[seat])}." for seat, name in enumerate(self._names)),
        ]
        for seat, name in enumerate(self._names):
            if table.bonus_points[seat]:
                lines.append(f"  {name} starts with {counted(table.bonus_points[seat], 'point')}.")
        lines += [f"  {self._names[seat]} starts READY." for seat in each(table.ready)]
        return [*lines, f"  {_LAST_CALL}"] if is_last_call(table) else lines

    def tell(self, log: Iterable[Event]) -> list[str]:
        lines = []
        for (what, _), group in itertools.groupby(log, _told_together):
            events = list(group)
            if what == on.ROUND:
                lines += ["", f"Round {events[0].a}"]
            elif what in (on.DREW, on.TOOK_TOKEN):
                lines.append(f"  {self._tokens(events)}")
            else:
                told = dict.fromkeys(events) if what == on.FOUND_NOTHING else events  # once, for any number of piles
                lines += [f"  {self._sentence(event)}" for event in told]
        return lines

    def _sentence(self, event: Event) -> str:
        who = self._names[event.who]
        match event:
            case (on.SHOWED, _, _, _, on.ASLEEP, on.ASLEEP):
                return f"{who} is asleep, and does nothing."
            case (on.SHOWED, _, left, right, left_is, right_is):
                return f"{who} shows {_hand(left, left_is)} and {_hand(right, right_is)}."
            case (on.USED_SPECIAL, *_):
                return f"{who} uses SPECIAL!"
            case (on.LOOKED, _, where, *_):
                return f"{who} looks {_LOOKS[where]}."
            case (on.WAS_LENT, seat, side, *_):
                return f"{self._beside(seat, 1 - side)} lends {who} a hand against {self._beside(seat, side)}."
            case (on.WAS_BLOCKED, seat, side, *_):
                return f"{self._beside(seat, side)} stops {who}'s STEAL."
            case (on.FACED_LEFT, seat, *_):
                return f"{who} and {self._beside(seat, LEFT)} point at each other: their hands cancel one for one."
            case (on.SCUFFLED_OVER, seat, *_):
                rivals = listed(self._beside(seat, side) for side in range(2))
                return f"{rivals} scuffle over {who}'s plate: their hands cancel one for one."
            case (on.TOOK_PILE, _, victim, pile, tokens, why):
                return _TAKING[why].format(who=who, pile=f"{tokens} {self._kinds[pile]}", victim=self._names[victim])
            case (on.GAVE_PILE, _, partner, pile, tokens, _):
                return f"{who} gives {tokens} {self._kinds[pile]} to {self._names[partner]} in a swap."
            case (on.WAS_STOPPED, _, guard, why, *_):
                return _STOPPED[why].format(who=who, guard=self._names[guard])
            case (on.FOUND_NOTHING, _, victim, *_):
                return f"{who} finds {self._names[victim]}'s plate empty."
            case (on.ATE, _, pile, tokens, joined, points):
                favourites = f" with {counted(joined, 'favourite')}" if joined else ""
                return f"{who} eats {tokens} {self._kinds[pile]}{favourites}, for {counted(points, 'point')}."
            case (on.WENT_HUNGRY, *_):
                return f"{who} has nothing that may be eaten."
            case (on.SCORED, _, points, *_):
                return f"{who} scores {counted(points, 'point')}."
            case (on.TRACKER_MOVED, _, place, *_):
                may_be_pushed = self._table.powers.tracker_steps  # only then does it matter how far past 0 it went
                return f"Juicy meat moves the tracker to {place if may_be_pushed else max(place, 0)}."
            case (on.PUSHED_TRACKER, _, before, after, *_) if before == after:
                return f"{who} cannot move the tracker above its start."
            case (on.PUSHED_TRACKER, _, before, after, *_):
                return f"{who} moves the tracker from {before} to {after}."
            case (on.LUFFY_ATTACKED, _, attack, *_):
                return f"Luffy attacks! This is attack number {attack}."
            case (on.LOST_PLATE, _, tokens, most, piles, _):
                temptation = _TEMPTATIONS[self._table.rules.luffy_attacks]
                return f"{who} has the most {temptation} ({most}), {self._loss(tokens, piles)}."
            case (on.KEPT_PLATE, *_):
                return f"Luffy goes for {who}, who goes inactive and keeps the plate."
            case (on.LAST_CALL, *_):
                return _LAST_CALL
            case (on.WENT_READY, *_):
                return f"{who} is READY."
        raise ValueError(f"No words for {event}")

    def _tokens(self, events: list[Event]) -> str:
        first = events[0]
        kinds = Counter(event.a if first.what == on.DREW else event.b for event in events)
        tokens = listed(f"{number} {self._kinds[kind]}" for kind, number in sorted(kinds.items()))
        if first.what == on.DREW:
            return f"{self._names[first.who]} grabs {tokens}."
        return f"{self._names[first.who]} takes {tokens} from {self._names[first.a]}, who grabbed."

    def _loss(self, tokens: int, piles: Piles) -> str:
        if not tokens:
            return "but nothing that Luffy would take"
        if self._table.rules.luffy_takes == WHOLE_PLATE:
            return f"and loses {counted(tokens, 'token')} to the bag"
        return f"and loses {tokens} {self._kinds[nth_of(piles, 0)]} to the bag"

    def _plate(self, plate: Plate) -> str:
        return listed(f"{count(plate, pile)} {self._kinds[pile]}" for pile in range(MEAT + 1) if count(plate, pile))

    def _beside(self, seat: int, side: int) -> str:
        return self._names[(seat + (1 if side == LEFT else -1)) % len(self._names)]


def _told_together(event: Event) -> tuple[int, tuple[int, int]]:
    """Tokens that one pirate takes from one place share a sentence."""
    return event.what, (event.who, event.a if event.what in (on.TOOK_TOKEN, on.ROUND) else 0)


def _hand(action: int, state: int) -> str:
    if state == on.ASLEEP:
        return "nothing (asleep)"
    if action == POSE:
        return "nothing (frozen in the pose)"
    return f"{_ACTIONS[action]} (frozen)" if state == on.FROZEN else _ACTIONS[action]
