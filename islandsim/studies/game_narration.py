"""A taped whole game, told turn by turn in plain English."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from islandsim.content.box.components import Crew, coordinates
from islandsim.content.variant import Variant
from islandsim.fights import events as in_fight
from islandsim.fights.records import NOBODY
from islandsim.modes import events
from islandsim.modes.players.choices import DUEL
from islandsim.modes.rules import SQUARES
from islandsim.modes.state import NONE, STOLEN, TapedGame
from simcore.jit import tape
from simcore.jit.tape import Event
from simcore.words import counted, listed

Scene = Sequence[Event]

_FIGHTS = (events.FIGHTS_FOE, events.FIGHTS_RIVAL)
# Several of these in a row, by one crew, make one sentence.
_GATHERED = (
    events.TAKES_MISSION,
    events.DRAWS_CARD,
    events.COMES_BACK,
    events.DRAWS_LOG_POSE,
    events.HIDES_TOKEN,
    events.MARINES_SAIL,
)
# The crew is the subject of these, and so they run on in one paragraph.
_DEEDS = (
    events.TAKES_MISSION,
    events.DRAWS_CARD,
    events.DISCARDS,
    events.SCORES,
    events.ROLLS_SQUARE,
    events.SAILS,
    events.IS_DRIVEN_OFF,
    events.SHIP_IS_HIT,
    events.MEETS_MARINES,
    events.COMPLETES_MISSION,
    events.REVEALS_TOKEN,
    events.TAKES_TOKEN,
    events.ENTERS_NEW_WORLD,
    events.PLANTS_FLAG,
    events.CHALLENGES,
    events.WINS_COLOSSEUM,
)
_PLAYS = (in_fight.PLAYS, in_fight.ANSWERS)
_SOURCES = ("the fight", "the mission", "the token", "its flags", "the Colosseum", "the event")
_OF_A_CREW = {
    events.REPAIRS: "{} spends the turn at Water Seven, and its ship is repaired.",
    events.IS_DRIVEN_OFF: "{} must leave, for wherever the dice say.",
    events.WINS_COLOSSEUM: "{} wins the Colosseum.",
    events.ENTERS_NEW_WORLD: "{} enters the New World, with a new ship and its cards turned over.",
}


class GameNarrator:
    """`crews` are those that were packed, in that order."""

    def __init__(self, variant: Variant, crews: Sequence[Crew], game: TapedGame, is_story: bool) -> None:
        self._variant, self._box, self._game, self._is_story = variant, variant.box, game, is_story
        self._cast = list(self._box.fighters)
        seated = game.crews[: game.crew_count]
        self.names = ["The crew"] if is_story else [crews[crew.kind].name for crew in seated]
        self._members = [[self._cast[each.fighter] for each in crew.members[: crew.member_count]] for crew in seated]
        self._points = [0] * len(seated)
        if is_story:
            self._members[0] = list(self._box.story_crews[0].members)

    def story(self) -> Iterator[str]:
        yield "Set-up"
        if not self._is_story:
            yield f"  The order of play is {listed(self.names)}."
        indent = "  "
        for paragraph in _paragraphs(_scenes(tape.events(self._game.tape))):
            first = paragraph[0][0]
            if first.what == events.ROUND_BEGINS:
                yield from ("", f"Round {first.a}")
                indent = "  "
            elif first.what in (events.TURN_BEGINS, events.GAMEMASTER_PLAYS):
                yield f"  {self._turn(first)}"
                indent = "    "
            elif sentences := self._sentences(paragraph):
                yield indent + " ".join(sentences)
        if self._game.tape.noted > tape.MAX_EVENTS:
            yield from ("", "The rest of the game is too long to tell.")

    def _turn(self, event: Event) -> str:
        if event.what == events.GAMEMASTER_PLAYS:
            return "The Gamemaster's turn"
        if self._is_story:
            return "The crew's turn"
        return f"{self.names[event.who]} plays, with {counted(self._points[event.who], 'point')}"

    def _sentences(self, paragraph: Sequence[Scene]) -> list[str]:
        sentences: list[str] = []
        for scene in paragraph:
            sentences += filter(None, [self._sentence(scene, "It" if sentences else self.names[scene[0].who])])
        return sentences

    def _sentence(self, scene: Scene, crew: str) -> str:
        event = scene[0]
        if event.what in _FIGHTS:
            return self._fight(scene)
        if event.what == events.ENTERS_NEW_WORLD:
            self._members[0] = list(self._box.story_crews[1].members)
        if event.what == events.REPAIRS and event.a:
            return f"{crew} spends the turn repairing its ship where it lies."
        if event.what in _OF_A_CREW:
            return _OF_A_CREW[event.what].format(crew)
        if event.what == events.SCORES:
            return self._score(event, crew)
        return self._of_cards(scene, crew) or self._of_ships(scene, crew) or self._of_characters(scene, crew)

    def _of_cards(self, scene: Scene, crew: str) -> str:
        box, cards, event = self._box, self._variant.cards, scene[0]
        match event.what:
            case events.TAKES_MISSION:
                missions = listed(self._mission(each.a) for each in scene)
                return f"{crew} draws {counted(len(scene), 'mission')}: {missions}."
            case events.COMPLETES_MISSION:
                return f"{crew} completes the mission {self._mission(event.a)}."
            case events.DRAWS_CARD:
                return f"{crew} draws {listed(cards[each.a].name for each in scene)}."
            case events.DISCARDS:
                return f"{crew} has too many cards, and discards {cards[event.a].name}."
            case events.HIDES_TOKEN:
                places = listed(f"{box.tokens[each.a].name} on {coordinates(each.b)}" for each in scene)
                return f"The Gamemaster hides the tokens: {places}."
            case events.REVEALS_TOKEN:
                return f"{crew} reveals the token: {box.tokens[event.a].name}."
            case events.TAKES_TOKEN:
                return f"{crew} takes the token {box.tokens[event.a].name} from {self.names[event.b]}."
            case events.DRAWS_EVENT:
                return f"The event is {box.events[event.a].name}."
        return ""

    def _of_ships(self, scene: Scene, crew: str) -> str:
        ships, event = self._box.marine_ships, scene[0]
        match event.what:
            case events.DRAWS_LOG_POSE:
                return f"The Log Pose points to {listed((self._place(each.a) for each in scene), 'or')}."
            case events.ROLLS_SQUARE:
                return f"{crew} rolls {coordinates(event.a)}."
            case events.SAILS:
                verb = "stays at" if event.a == event.b else "sails to"
                is_placed = event.b == NONE and not self._is_story
                return f"{crew} {'starts at' if is_placed else verb} {self._place(event.a)}."
            case events.SHIP_IS_HIT:
                taken = [f"dodges {event.b}"] * bool(event.b) + [f"takes {event.a}"] * bool(event.a)
                fired = counted(event.a + event.b, "cannonball")
                return f"{crew} is fired on with {fired}: it {listed(taken)}, and has {event.c} aboard."
            case events.MARINES_SAIL if event.c:
                return f"{ships[event.a].name} is beaten back to {self._place(event.b)}."
            case events.MARINES_SAIL:
                return (
                    f"The Marines sail: {listed(f'{ships[each.a].name} to {coordinates(each.b)}' for each in scene)}."
                )
            case events.MEETS_MARINES:
                return f"{crew} meets the Marine ship {ships[event.a].name}."
            case events.LOSES_FLAG:
                return f"{crew} loses its flag on {self._place(event.a)}."
            case events.CHALLENGES:
                return (
                    f"{crew} challenges {self.names[event.a]} to a {'duel' if event.b == DUEL else 'Davy Back Fight'}."
                )
        return ""

    def _of_characters(self, scene: Scene, crew: str) -> str:
        event = scene[0]
        match event.what:
            case events.FREES_PRISONERS:
                return f"The rescue frees {counted(event.a, 'prisoner')}."
            case events.COMES_BACK:
                return f"Back with all their energies: {listed(map(self._character, scene))}."
            case events.HEALS_AT_SEA:
                healed = f"{self._character(event)}, who now has {counted(event.d, 'wound')}"
                return f"{crew} plays {self._variant.cards[event.c].name} on {healed}."
            case events.GOES_FACE_DOWN:
                until = f"until round {event.c}" if event.c <= self._game.last_round else "for the rest of the game"
                return f"{self._character(event)} is face down {until}."
            case events.GOES_TO_PRISON:
                return f"{self._character(event)} goes to prison."
            case events.IS_CAPTURED:
                return f"{self._character(event)} is captured, and out of the game."
            case events.IS_HALVED:
                return f"{self._character(event)} stays up, with {_energies(event.c)}."
            case events.IS_RECRUITED:
                return f"{self._character(event)} leaves {crew} and joins {self.names[event.c]}."
            case events.TRIES_RESCUE:
                return f"{self._character(event)} goes to {self._place(self._game.pieces.prison)} for a rescue."
            case events.PLANTS_FLAG:
                return f"{crew} plants a flag on {coordinates(event.c)}, guarded by {self._character(event)}."
        return ""

    def _score(self, event: Event, crew: str) -> str:
        """Story mode has no points, though its kernel counts them."""
        self._points[event.who] += event.b
        if self._is_story:
            return ""
        points = counted(abs(event.b), "point")
        if event.a == STOLEN:
            return f"{crew} {'steals' if event.b > 0 else 'is robbed of'} {points}."
        return f"{crew} {'scores' if event.b > 0 else 'loses'} {points} for {_SOURCES[event.a]}."

    def _fight(self, scene: Scene) -> str:
        """Who met with how many energies, the cards that were drawn and played, and how it ended."""
        start, end = scene[0], scene[-1]
        if end.what != events.FIGHT_ENDS:
            return ""
        names = [self._character(start), self._cast[start.c]]
        sides = [
            [event for event in scene if event.what < events.ROUND_BEGINS and event.who == side] for side in (0, 1)
        ]
        shown, left = zip(*map(self._entrance, (start.a, start.c), sides, (end.b, end.c)), strict=True)
        cards = self._variant.cards
        drawn = [cards[event.a].name for event in scene if event.what == events.FOE_DRAWS_CARD]
        told = [f"{names[0]} ({shown[0]}) fights {self._enemy(start)} ({shown[1]})"]
        told[0] += f", who draws {listed(drawn)}." if drawn else "."
        if names[0] == names[1]:
            names[1] = f"{names[1]} (the enemy)"
        plays = [(_verb(before, event), event) for before, event in itertools.pairwise(scene) if event.what in _PLAYS]
        runs = itertools.groupby(plays, lambda play: f"{names[play[1].who]} {play[0]}")
        if clauses := [f"{who} {listed(cards[event.a].name for _, event in run)}" for who, run in runs]:
            told.append("; ".join(clauses) + ".")
        if end.a != NOBODY:
            when = f"in round {end.d:,}" if end.d else "before the first round"
            return " ".join([*told, f"{names[end.a]} wins {when}, with {left[end.a]} left."])
        return " ".join([*told, "Nobody wins."])

    def _entrance(self, fighter: int, own: Sequence[Event], wounds: int) -> tuple[str, int]:
        """The form and the energies at the start, and the energies at the end."""
        place = next(event.b for event in own if event.what == in_fight.TRANSFORMS)
        form = self._box.fighters[self._cast[fighter]][place]
        lost = sum(event.a * ((event.what == in_fight.IS_HIT) - (event.what == in_fight.HEALS)) for event in own)
        left = form.energies - wounds
        return (f"{form.transformation}+ form, " if place else "") + _energies(left + lost), left

    def _enemy(self, start: Event) -> str:
        name = self._cast[start.c]
        if start.what == events.FIGHTS_RIVAL:
            return f"{name} of {self.names[start.d]}"
        return f"{name} of the {list(self._box.enemy_decks)[start.d - SQUARES]}" if start.d >= SQUARES else name

    def _character(self, event: Event) -> str:
        """Copies of one card are numbered."""
        name, members = self._cast[event.a], self._members[event.who]
        nth = members[: event.b].count(name) + 1
        return f"{name} #{nth}" if nth > 1 else name

    def _mission(self, number: int) -> str:
        mission = self._box.missions[number]
        return _at(mission.name, mission.square)

    def _place(self, square: int) -> str:
        return _at(self._box.board[square].name, square)


def _scenes(log: Sequence[Event]) -> Iterator[list[Event]]:
    """A whole fight, a run of like events, or a single one."""
    scene: list[Event] = []
    for event in log:
        in_a_fight = bool(scene) and scene[0].what in _FIGHTS and scene[-1].what != events.FIGHT_ENDS
        if scene and not in_a_fight and not _go_together(scene[-1], event):
            yield scene
            scene = []
        scene.append(event)
    if scene:
        yield scene


def _paragraphs(scenes: Iterable[Scene]) -> Iterator[list[Scene]]:
    for seat, run in itertools.groupby(scenes, lambda scene: scene[0].who if scene[0].what in _DEEDS else NONE):
        together = list(run)
        yield from ([scene] for scene in together) if seat == NONE else [together]


def _go_together(before: Event, event: Event) -> bool:
    is_retreat = event.what == events.MARINES_SAIL and (before.c or event.c)
    return event.what in _GATHERED and (before.what, before.who) == (event.what, event.who) and not is_retreat


def _verb(before: Event, play: Event) -> str:
    if play.what == in_fight.PLAYS:
        return "plays"
    return "answers with" if before.what in _PLAYS else "answers a roll with"


def _at(name: str, square: int) -> str:
    return name if coordinates(square) in name else f"{name} ({coordinates(square)})"


def _energies(count: int) -> str:
    return counted(count, "energy", "energies")
