"""Other guesses at a whole game's unknown figures: two for each group of them. Nothing that is known is touched.

What changes every side alike would cancel, so a guess at fighters or crews favours one team over the rest, and its
opposite does the reverse. In Story mode the team is the crew; in Battle Crews it is the first half of the crews.
A tier is 3 points of initiative. An island is easy if its characters' mean initiative is low for its side of the board.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean, median
from typing import TypeVar

from islandsim.content.abilities import parse_ability
from islandsim.content.assumptions import OTHER_STAND_INS, crews_in, known_members, own_members
from islandsim.content.box import parts
from islandsim.content.box.components import Box, Crew, Effect, Event, Foes, Ship, Token, coordinates
from islandsim.content.box.parts import BOARD, CREWS, EVENTS, IN_STORY, ISLANDS, MISSIONS, SHIPS, TOKENS, Part, names_in
from islandsim.content.cells import NONE, Figure
from islandsim.content.decks import card_label
from islandsim.content.roster import Form
from islandsim.content.variant import Variant
from islandsim.fights.records import FACES, MAX_DICE, MAX_ENERGIES
from islandsim.modes.rules import MAX_MEMBERS, NEW_WORLD, SQUARES
from islandsim.studies.sensitivity.figures import DECKS, MEMBERS, ROSTER, SheetFigure
from simcore.inputs.names import fold
from simcore.inputs.settings import Whole
from simcore.words import counted

UP, DOWN = 1, -1
_TIER = 3  # points of initiative
_SPARE_ABILITY = "add 1 to dice"
_TWO_WEAKNESSES = "greed/seastone"  # Luffy's, the most that the book shows
_STEPS = {"initiative": (2, 999), "attack": (1, MAX_DICE), "defence": (1, FACES), "energies": (2, MAX_ENERGIES)}
_MORE_MEMBERS = 2
_LEFT_OUT_COPIES = 5

Card = TypeVar("Card", Token, Event)


@dataclass(frozen=True)
class Guess:
    words: str  # to follow "with"
    variant: Variant
    as_seen_by: Mapping[str, str] = field(default_factory=dict)  # its words for each crew, if it treats them unlike

    def told(self, crew: str) -> str:
        return self.as_seen_by.get(crew, self.words)


@dataclass(frozen=True)
class Group:
    """Guessed figures that a designer would type in together."""

    name: str
    sheet: str
    columns: Sequence[str]  # that its guesses vary
    guesses: Sequence[Guess]
    figures: Sequence[SheetFigure]  # as they are now guessed

    @property
    def heading(self) -> str:
        return self.name[0].upper() + self.name[1:]


def groups_of(variant: Variant, mode: str, data: Sequence[SheetFigure]) -> list[Group]:
    """The groups of guessed figures for which some guess makes a different game."""
    guess = _Guesser(variant, mode, {figure.setting for figure in data if figure.is_assumed})
    kinds: list[tuple[str, str, Sequence[str], Callable[[int], Guess]]] = [
        ("damage abilities", ROSTER, ("ability 1", "ability 2"), guess.damage_abilities),
        ("missing abilities", ROSTER, ("ability 1", "ability 2"), guess.missing_abilities),
        ("fighters' numbers", ROSTER, tuple(_STEPS), guess.numbers),
        ("weaknesses", ROSTER, ("weaknesses",), guess.weaknesses),
        ("missing crew members", ROSTER, (MEMBERS,), guess.copies),
        ("card counts", DECKS, ("count",), guess.card_counts),
        ("island characters", ISLANDS.title, ("characters",), guess.islands),
        ("enemy decks", ISLANDS.title, ("characters",), guess.enemy_decks),
        ("crew sizes", CREWS.title, ("size",), guess.sizes),
        ("crews' ships", CREWS.title, ("ship",), guess.crews_ships),
        ("ships' figures", SHIPS.title, [figure.column for figure in SHIPS.figures], guess.ships),
        ("missions", MISSIONS.title, ("square", "points"), guess.missions),
        ("tokens", TOKENS.title, [figure.column for figure in TOKENS.figures], guess.tokens),
        ("events", EVENTS.title, [figure.column for figure in EVENTS.figures], guess.events),
        ("Log Pose cards", BOARD.title, ("log pose",), guess.log_pose),
    ]
    decks = {fold(ISLANDS.setting(deck, parts.CHARACTERS)) for deck in variant.box.enemy_decks}
    sharing_a_column: dict[str, Callable[[SheetFigure], bool]] = {
        "damage abilities": lambda each: any(parse_ability(str(each.value)).damage),
        "missing abilities": lambda each: each.value == NONE,
        "island characters": lambda each: fold(each.setting) not in decks,
        "enemy decks": lambda each: fold(each.setting) in decks,
    }
    groups = []
    for name, sheet, columns, make in kinds:
        if guesses := [each for each in map(make, (DOWN, UP)) if _differ(each.variant, variant)]:
            figures = [each for each in data if each.is_assumed and each.sheet == sheet and each.column in columns]
            groups.append(Group(name, sheet, columns, guesses, list(filter(sharing_a_column.get(name), figures))))
    return groups


def _differ(one: Variant, other: Variant) -> bool:
    return (one.box, one.cards) != (other.box, other.cards)


class _Guesser:
    """Each guess is made `UP` or `DOWN`: for the team, or in the size of the thing itself."""

    def __init__(self, variant: Variant, mode: str, assumed: Collection[str]) -> None:
        self.variant, self.box, self.assumed = variant, variant.box, assumed
        self.is_story, self.crews = mode == IN_STORY, crews_in(variant, mode)
        self.team = self.crews if self.is_story else self.crews[: (len(self.crews) + 1) // 2]
        self.in_team = {name for crew in self.team for name in own_members(crew)}

    def damage_abilities(self, way: int) -> Guess:
        phrases = {UP: OTHER_STAND_INS["stronger"], DOWN: OTHER_STAND_INS["weaker"]}

        def changed(form: Form, way: int) -> Form:
            return self._with_ability(form, [any(each.damage) for each in form.abilities], phrases[way])

        return self._of_fighters(way, changed, phrases[UP], phrases[DOWN])

    def missing_abilities(self, way: int) -> Guess:
        def changed(form: Form, way: int) -> Form:
            empty = [each.text == NONE and way == UP for each in form.abilities]
            return self._with_ability(form, empty, _SPARE_ABILITY)

        return self._of_fighters(way, changed, f'"{_SPARE_ABILITY}"', NONE)

    def numbers(self, way: int) -> Guess:
        def changed(form: Form, way: int) -> Form:
            for figure, (step, most) in _STEPS.items():
                now = getattr(form, figure)
                other = replace(form, **{figure: now + way * step})
                fits = 1 <= now + way * step <= max(now, most) and other.most_dice <= MAX_DICE
                form = other if fits and f"{form.label}.{figure}" in self.assumed else form
            return form

        return self._of_fighters(way, changed, "1 or 2 more", "1 or 2 less")

    def weaknesses(self, way: int) -> Guess:
        def changed(form: Form, way: int) -> Form:
            is_assumed = f"{form.label}.weaknesses" in self.assumed
            return replace(form, weaknesses=NONE if way == UP else _TWO_WEAKNESSES) if is_assumed else form

        return self._of_fighters(way, changed, NONE, "two")

    def copies(self, way: int) -> Guess:
        def changed(crew: Crew, way: int) -> Crew:
            known = known_members(crew)
            strongest = max(known[1:] or known, key=self._initiative)
            copied = strongest if way == UP else self._a_tier_off(crew.members[-1], DOWN)
            return replace(crew, members=(*known, *[copied] * crew.copies))

        return self._of_crews(way, changed, "copies of the best non-captain", "copies a tier weaker")

    def sizes(self, way: int) -> Guess:
        def changed(crew: Crew, way: int) -> Crew:
            alike = self.crews if self.is_story else [crew]  # the two Story crews are sides of the same cards
            if not all(self._is_assumed(CREWS, each.name, parts.SIZE) for each in alike):
                return crew
            size = min(max(crew.size + way * _MORE_MEMBERS, 1), MAX_MEMBERS)
            known = known_members(crew)[: size if self.is_story else None]
            copies = max(0, size - len(known))
            return replace(crew, members=(*known, *[crew.members[-1]] * copies), size=size, copies=copies)

        return self._of_crews(way, changed, f"{_MORE_MEMBERS} more", f"{_MORE_MEMBERS} fewer")

    def crews_ships(self, way: int) -> Guess:
        def changed(crew: Crew, way: int) -> Crew:
            is_bare = way == DOWN and self._is_assumed(CREWS, crew.name, parts.SHIP)
            bare = replace(crew.ship, log_pose=1, rerolls=0, dodges=0, cannonballs=0)
            return replace(crew, ship=bare) if is_bare else crew

        return self._of_crews(way, changed, "the same ship", "a ship with no abilities")

    def ships(self, way: int) -> Guess:
        def changed(ship: Ship, way: int) -> Ship:
            figures = (parts.SPACES, parts.LOG_POSE_DRAWS, parts.REROLLS, parts.DODGES, parts.CANNONBALLS)
            for figure in figures:
                if self._is_assumed(SHIPS, ship.name, figure):
                    attribute = figure.column.replace(" ", "_")
                    amount = _scaled(getattr(ship, attribute), way, figure) or int(way == UP)
                    ship = replace(ship, **{attribute: amount})  # type: ignore[arg-type]
            return ship

        box = self._with_crews([replace(crew, ship=changed(crew.ship, way)) for crew in self.crews])
        box = replace(box, marine_ships=[changed(ship, -way) for ship in box.marine_ships])
        return self._guess(f"crews' ships {'twice' if way == UP else 'half'} as good", box)

    def card_counts(self, way: int) -> Guess:
        counts = {}
        for card in self.variant.cards:
            if (setting := f"{card_label(card.name)}.count") in self.assumed:
                doubled = min(999, card.count * (2 if (card.needs == NONE) == (way == UP) else 1))
                counts[setting] = doubled or (_LEFT_OUT_COPIES if way == UP else 0)
        words = "twice the cards that need Haki"
        if way == UP:
            words = "twice the cards that need no Haki"
            if any(self.variant.settings[setting] == 0 for setting in counts):
                words += f", and {_LEFT_OUT_COPIES} of each left out"
        changed = replace(self.variant, settings=self.variant.settings.changed(counts.items()))
        return Guess(words, changed.with_box(self.box))

    def islands(self, way: int) -> Guess:
        board = [
            replace(
                square,
                foes=_exchanged(square.foes, self._other_cards(square.foes, way, [coordinates(at), square.name])),
            )
            for at, square in enumerate(self.box.board)
        ]
        return self._guess(_tier(way), replace(self.box, board=board))

    def enemy_decks(self, way: int) -> Guess:
        """A crew that is drawn from a deck changes with it, and its own fighters stay in both."""
        decks, crews = dict(self.box.enemy_decks), list(self.box.crews)
        for name, deck in self.box.enemy_decks.items():
            if self._is_assumed(ISLANDS, name, parts.CHARACTERS):
                own = {member for crew in crews if crew.deck == name for member in own_members(crew)}
                other = self._other_cards(deck, way, [name], own)
                decks[name] = _exchanged(deck, other)
                crews = [self._redrawn(crew, other) if crew.deck == name else crew for crew in crews]
        return self._guess(_tier(way), replace(self.box, enemy_decks=decks, crews=crews))

    def _redrawn(self, crew: Crew, other: Mapping[str, str]) -> Crew:
        kept = int(crew.keeps_captain)
        members = [other.get(name, name) for name in crew.members]
        members[kept:] = sorted(members[kept:], key=self._initiative, reverse=True)
        return replace(crew, members=tuple(members), from_deck=tuple(other[name] for name in crew.from_deck))

    def missions(self, way: int) -> Guess:
        targets = {mission.square for mission in self.box.missions}
        missions = []
        for number, mission in enumerate(self.box.missions):
            squares = [each for each in self._half(mission.square, way) if each in targets]
            if squares and mission.square not in squares and self._is_assumed(MISSIONS, mission.name, parts.SQUARE):
                mission = replace(mission, square=squares[number % len(squares)])
            if self._is_assumed(MISSIONS, mission.name, parts.MISSION_POINTS):
                mission = replace(mission, points=_scaled(mission.points, way, parts.MISSION_POINTS))
            missions.append(mission)
        clauses = {"square": f"missions on {_ease(way)} islands", "points": f"{_times(way)} the points"}
        return self._guess(_told(clauses, self.box.missions, missions), replace(self.box, missions=missions))

    def tokens(self, way: int) -> Guess:
        tokens = [self._other_card(TOKENS, token, way) for token in self.box.tokens]
        for place, token in enumerate(tokens):
            if self._is_assumed(TOKENS, token.name, parts.TOKEN_POINTS):
                tokens[place] = replace(token, points=_scaled(token.points, way, parts.TOKEN_POINTS))
        clauses = {"points": f"{_times(way)} the points", **self._clauses_of_cards(way)}
        return self._guess(_told(clauses, self.box.tokens, tokens), replace(self.box, tokens=tokens))

    def events(self, way: int) -> Guess:
        events = [self._other_card(EVENTS, event, way) for event in self.box.events]
        for place, event in enumerate(events):
            if self._is_assumed(EVENTS, event.name, parts.EFFECT):
                events[place] = replace(event, effect=Effect(draws=1) if way == UP else Effect(cannonballs=1))
        clauses = self._clauses_of_cards(way)
        clauses["effect"] = f"each unknown event {'giving a card' if way == UP else 'a cannonball'}"
        return self._guess(_told(clauses, self.box.events, events), replace(self.box, events=events))

    def log_pose(self, way: int) -> Guess:
        board = [
            replace(square, log_pose=_scaled(square.log_pose, UP, parts.LOG_POSE_CARDS))
            if at in self._half(at, way) and self._is_assumed(BOARD, coordinates(at), parts.LOG_POSE_CARDS)
            else square
            for at, square in enumerate(self.box.board)
        ]
        return self._guess(f"twice the cards for {_ease(way)} islands", replace(self.box, board=board))

    def _guess(self, words: str, box: Box) -> Guess:
        return Guess(words, self.variant.with_box(box))

    def _is_assumed(self, part: Part, row: str, figure: Figure) -> bool:
        return part.setting(row, figure) in self.assumed

    def _two_sided(self, way: int, better: str, worse: str, box: Box) -> Guess:
        ours, theirs = (better, worse)[::way]
        if self.is_story:
            return self._guess(f"{ours} for the crew, {theirs} for its enemies", box)
        team = [crew.name for crew in self.team]
        rest = [crew.name for crew in self.crews if crew.name not in team]
        as_seen_by = {
            crew: f"{own} for {_with_others(crew, len(side) - 1)}, {other} for the rest"
            for side, own, other in ((team, ours, theirs), (rest, theirs, ours))
            for crew in side
        }
        return Guess(as_seen_by[team[0]], self.variant.with_box(box), as_seen_by)

    def _of_fighters(self, way: int, changed: Callable[[Form, int], Form], better: str, worse: str) -> Guess:
        fighters = {
            name: [changed(form, way if name in self.in_team else -way) for form in forms]
            for name, forms in self.box.fighters.items()
        }
        return self._two_sided(way, better, worse, replace(self.box, fighters=fighters))

    def _with_ability(self, form: Form, slots: Sequence[bool], phrase: str) -> Form:
        """In the first of these slots that is assumed."""
        for slot, is_open in enumerate(slots):
            if is_open and f"{form.label}.ability{slot + 1}" in self.assumed:
                abilities = (*form.abilities[:slot], parse_ability(phrase), *form.abilities[slot + 1 :])
                return replace(form, abilities=abilities)
        return form

    def _of_crews(self, way: int, changed: Callable[[Crew, int], Crew], better: str, worse: str) -> Guess:
        crews = [changed(crew, way if crew in self.team else -way) for crew in self.crews]
        if self.is_story:
            return self._guess(better if way == UP else worse, self._with_crews(crews))
        return self._two_sided(way, better, worse, self._with_crews(crews))

    def _with_crews(self, crews: Sequence[Crew]) -> Box:
        return replace(self.box, story_crews=(crews[0], crews[1])) if self.is_story else replace(self.box, crews=crews)

    def _initiative(self, name: str) -> int:
        return self.box.fighters[name][0].initiative

    def _a_tier_off(self, name: str, way: int) -> str:
        """Another of the box's fighters, if any lies that way. None is taken from the crews of Story mode."""
        heroes = {member for crew in self.box.story_crews for member in crew.members}
        steps = {
            other: way * (self._initiative(other) - self._initiative(name))
            for other in self.box.fighters
            if other not in heroes
        }
        return min((each for each in steps if steps[each] > 0), key=lambda each: abs(steps[each] - _TIER), default=name)

    def _other_cards(
        self, foes: Foes, way: int, row_names: Sequence[str], kept: Collection[str] = ()
    ) -> dict[str, str]:
        """Who takes the place of each. Whoever is named for certain as the boss, or as a Marine, stays too."""
        if not foes.is_assumed:
            return {name: name for name in foes.fighters}
        row = next(row for row in self.variant.box_sheets.rows(ISLANDS) if fold(row) in map(fold, row_names))
        cells = (ISLANDS.setting(row, figure) for figure in (parts.BOSS, parts.ARE_MARINES))
        texts = [str(self.variant.settings[cell]) for cell in cells if not self.variant.is_assumed(cell)]
        named = {fold(name) for text in texts for name in names_in(text, [*map(fold, foes.fighters)])}
        named.update(map(fold, kept))
        return {name: name if fold(name) in named else self._a_tier_off(name, way) for name in foes.fighters}

    def _half(self, square: int, way: int) -> list[int]:
        """The easier or the harder islands, of those on the same side of the Red Line."""
        side = range(NEW_WORLD) if square < NEW_WORLD else range(NEW_WORLD, SQUARES)
        piles = {at: self.box.board[at].foes.fighters for at in side}
        strengths = {at: mean(map(self._initiative, foes)) for at, foes in piles.items() if foes}
        return [at for at, each in strengths.items() if way * (median(strengths.values()) - each) >= 0]

    def _other_card(self, part: Part, card: Card, way: int) -> Card:
        """Fewer and lighter blows on the way up."""
        count, attribute = (parts.STORY_COUNT, "in_story") if self.is_story else (parts.CREWS_COUNT, "in_battle")
        effect = card.effect
        if (effect.fight or effect.cannonballs or effect.davy_back) and self._is_assumed(part, card.name, count):
            copies = _scaled(getattr(card, attribute), -way, count)
            card = replace(card, in_story=copies) if self.is_story else replace(card, in_battle=copies)
        if self._is_assumed(part, card.name, parts.EFFECT):
            blow = _scaled(effect.cannonballs, -way, parts.CANNONBALLS)
            card = replace(card, effect=replace(effect, cannonballs=blow))
        return card

    def _clauses_of_cards(self, way: int) -> dict[str, str]:
        count = "in_story" if self.is_story else "in_battle"
        return {count: f"{_times(-way)} as many that harm", "effect": f"{_times(-way)} the cannonballs"}


def _exchanged(foes: Foes, other: Mapping[str, str]) -> Foes:
    return replace(
        foes,
        fighters=tuple(other[name] for name in foes.fighters),
        boss=foes.boss and other[foes.boss],
        marines=frozenset(other[name] for name in foes.marines),
    )


def _with_others(crew: str, others: int) -> str:
    return f"{crew} and {counted(others, 'other crew')}" if others else crew


def _scaled(amount: int, way: int, figure: Figure) -> int:
    """Twice or half, rounded up, and no more than its cell may hold."""
    assert isinstance(figure.allowed, Whole)
    return min(2 * amount, figure.allowed.high) if way == UP else (amount + 1) // 2


def _told(clauses: dict[str, str], before: Sequence[object], after: Sequence[object]) -> str:
    """Only the clauses about fields that changed."""
    pairs = list(zip(before, after, strict=True))
    return ", ".join(words for name, words in clauses.items() if any(vars(a)[name] != vars(b)[name] for a, b in pairs))


def _tier(way: int) -> str:
    return f"each card a tier {'stronger' if way == UP else 'weaker'}"


def _ease(way: int) -> str:
    return "the easier" if way == UP else "the harder"


def _times(way: int) -> str:
    return "twice" if way == UP else "half"
