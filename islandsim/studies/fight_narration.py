"""A taped fight, told in plain English."""

from collections.abc import Iterator, Sequence

from islandsim.abilities import MAX_CARD_EFFECTS, Do, Effect
from islandsim.content.cells import NONE
from islandsim.content.conditions import told_apart
from islandsim.content.packing import Combatant
from islandsim.content.roster import Form
from islandsim.content.scripting import in_script_order
from islandsim.content.variant import Variant
from islandsim.fights import events
from islandsim.fights.match import TapedMatch
from islandsim.fights.records import BOTH_OUT, DEADLOCK, FLIGHT, KNOCKOUT, ROUND_LIMIT, SLOTS, STALEMATE, WEAKNESSES
from islandsim.fights.scripts import FIRST_CARD_PLACE
from islandsim.studies import script_narration
from simcore.jit import tape
from simcore.jit.tape import Event
from simcore.words import counted, listed

ROUNDS_TOLD = 100
ENDINGS = {
    KNOCKOUT: "knockout",
    STALEMATE: "stalemate",
    FLIGHT: "flight",
    ROUND_LIMIT: "round_limit",
    BOTH_OUT: "both_out",
    DEADLOCK: "deadlock",
}
_DRAWS = {
    STALEMATE: "neither can deal any damage",
    FLIGHT: "a fighter flees",
    ROUND_LIMIT: "nobody has fallen",
    BOTH_OUT: "both are out",
    DEADLOCK: "neither can wear the other down",
}
_BARE = {
    events.IS_POISONED: "{me} suffers from poison.",
    events.STRIKES_FIRST: "{me} strikes first in this round.",
    events.SKIPS: "{me} skips an attack.",
}
_THROWS = {
    events.ROLLS: "{me} rolls {faces}, worth {total}.",
    events.REROLLS_ALL: "{me} rerolls every die: {faces}, worth {total}.",
    events.REROLLS_SOME: "{me} rerolls {dice} and gets {faces}. The roll is now worth {total}.",
    events.MUST_REROLL_ALL: "{enemy} has every die rerolled: {faces}, worth {total}.",
    events.MUST_REROLL_SOME: "{enemy} has {dice} rerolled, giving {faces}. The roll is now worth {total}.",
    events.IS_DODGED: "{enemy} dodges {dice}, which leaves {total}.",
}


class Narrator:
    def __init__(self, variant: Variant, combatants: Sequence[Combatant], match: TapedMatch) -> None:
        self._variant, self._combatants, self._match = variant, combatants, match
        self._names = told_apart(combatants)
        self._faces: list[int] = []
        self._healing = ""  # the start of a line, which the energies will end

    def form(self, side: int) -> Form:
        return self._variant.fighters[self._combatants[side].name][self._match.sides[side].form]

    def story(self, sides: Sequence[int]) -> Iterator[str]:
        """`sides` is the order in which to introduce the two."""
        told = tape.events(self._match.tape)
        for side in sides:
            yield from self._introduction(side, [event for event in told if event.who == side])
        for event in told:
            if event.what == events.STARTS:
                reason = "wins the toss between equal initiatives" if event.a else "has the higher initiative"
                yield f"{self._names[event.who]} {reason} and attacks first."
            elif event.what == events.ROUND and event.a > ROUNDS_TOLD:
                yield from ("", f"The fight goes on for {counted(self._match.rounds - ROUNDS_TOLD, 'more round')}.")
                return
            elif event.what == events.ROUND:
                yield from ("", f"Round {event.a}")
            elif line := self._line(event):
                yield f"  {line}"

    def outcome(self, winner: int) -> str:
        rounds = self._match.rounds
        if self._match.ending != KNOCKOUT:
            when = f"after {counted(rounds, 'round')}" if rounds else "before it starts"
            return f"The fight is a draw {when}: {_DRAWS[self._match.ending]}."
        left = self.form(winner).energies - self._match.sides[winner].wounds
        when = f"in round {rounds:,}" if rounds else "before the first round"
        return f"{self._names[winner]} wins {when}, with {counted(left, 'energy', 'energies')} left."

    def _introduction(self, side: int, own: Sequence[Event]) -> Iterator[str]:
        name, form, combatant = self._names[side], self.form(side), self._combatants[side]
        if len(self._variant.fighters[combatant.name]) > 1:
            die = next(event.a for event in own if event.what == events.TRANSFORMS)
            change = f"takes the {form.transformation}+ form" if form.transformation else "stays in the base form"
            name = f"{name} rolls {die} to transform and {change}"
        energies = counted(form.energies, "energy", "energies")
        yield f"{name}: initiative {form.initiative}, {_dice(form.attack)}, defence {form.defence}, {energies}."
        if combatant.wounds:
            yield f"  Starts with {counted(combatant.wounds, 'wound')}, and {self._state(side, combatant.wounds)}."
        for slot, ability in enumerate(form.abilities if combatant.abilities else (), start=1):
            if ability.text != NONE:
                yield f"  Ability {slot}: {ability.text}."
        for event in own:
            if event.what == events.DRAWS_WEAKNESS:
                yield f"  Weakness, drawn for this fight: {WEAKNESSES[event.a]}."
        held = [event for event in own if event.what == events.HOLDS]
        if cards := [self._variant.cards[event.a].name + ("" if event.b else " (unusable)") for event in held]:
            yield f"  Cards: {listed(cards)}."

    def _line(self, event: Event) -> str:
        me, enemy = self._names[event.who], self._names[1 - event.who]
        if event.what in (events.DIE, events.CASTS):
            self._faces.append(event.a)
        elif event.what in _BARE:
            return _BARE[event.what].format(me=me)
        elif event.what in script_narration.EVENTS:
            return self._script_line(event)
        elif event.what in _THROWS:
            faces = self._latest_faces()
            return _THROWS[event.what].format(me=me, enemy=enemy, faces=faces, dice=_dice(event.a), total=event.b)
        elif event.what == events.IS_SOFTENED:
            return f"{enemy} takes {event.a} less, which leaves {event.b}."
        elif event.what == events.PLAYS:
            card = self._variant.cards[event.a]
            return f"{me} plays {card.name}" + ("." if card.name == card.text else f" ({card.text}).")
        elif event.what == events.ANSWERS:
            return f"{me} cancels that with {self._variant.cards[event.a].name}."
        elif event.what == events.IS_WEAKENED:
            return f"{me} has no abilities for {counted(event.a, 'round')}."
        elif event.what == events.HEALS:
            left, by_script, self._healing = self.form(event.who).energies - event.b, self._healing, ""
            line = f"{by_script}, and has {left} left." if by_script else f"{me} heals {event.a} and has {left} left."
            return line if event.a else ""
        elif event.what == events.IS_HIT and event.a:
            return f"{me} takes {event.a} damage and {self._state(event.who, event.b)}."
        return ""

    def _script_line(self, event: Event) -> str:
        is_card, names = event.d >= SLOTS, (self._names[event.who], self._names[1 - event.who])
        source = self._variant.cards[event.d - SLOTS].name if is_card else f"ability {event.d + 1}"
        scene = script_narration.Scene(*names, source, is_card, self._latest_faces())
        if event.what not in (events.ACTS, events.APPLIES):
            return script_narration.script_line(event, scene)
        effect, packed = self._effect(event), self._match.effects.kits[event.who].effects[event.c]
        line = script_narration.effect_line(event, scene, effect, packed)
        if effect.do in (Do.HEAL, Do.SURVIVE):
            line, self._healing = "", line
        return line

    def _effect(self, event: Event) -> Effect:
        if event.d >= SLOTS:
            rules = self._variant.cards[event.d - SLOTS].effect.rules
            return in_script_order(rules)[(event.c - FIRST_CARD_PLACE) % MAX_CARD_EFFECTS]
        return in_script_order(rule for each in self.form(event.who).abilities for rule in each.rules)[event.c]

    def _latest_faces(self) -> str:
        faces, self._faces = self._faces, []
        return " ".join(map(str, sorted(faces)))

    def _state(self, side: int, wounds: int) -> str:
        left = self.form(side).energies - wounds
        still_up = left > 0 or (left == 0 and self._variant.settings["knockout"] == "below_zero")
        return f"has {left} left" if still_up else "is out"


def _dice(count: int) -> str:
    return counted(count, "die", "dice")
