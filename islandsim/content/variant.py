"""One version of Adventure Island: a roster, the decks, the rest of the box, and the settings that may change them."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from islandsim.content.box.building import build_box
from islandsim.content.box.components import Box
from islandsim.content.box.parts import PARTS
from islandsim.content.box.sheets import BoxFile, BoxSheets
from islandsim.content.cells import NONE, UNKNOWN, crew_key
from islandsim.content.decks import BUNDLED_DECKS, DECKS_LAYOUT, Card, Decks
from islandsim.content.expansion import LAYOUTS, Expansion, added_sheets
from islandsim.content.exports import DECKS, ROSTER, files_in_force, notice_unnamed_files
from islandsim.content.packing import Packer
from islandsim.content.roster import BUNDLED_ROSTER, ROSTER_LAYOUT, Form, Roster, crews_named
from islandsim.fights.records import Rules
from islandsim.modes.rules import declared_rules
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import find, fold
from simcore.inputs.settings import RULINGS, Setting, Settings, Value, declared_in
from simcore.inputs.sheets import Sheet, read_sheets
from simcore.inputs.sheets.books import titles_among
from simcore.words import listed, quoted

# Each reading of each unclear rule, in words that can follow "if" and are few enough to label a chart's bar.
READINGS = {
    "knockout=at_zero": "a fighter at 0 energies is out",
    "knockout=below_zero": "a fighter at 0 energies fights on",
    "initiative_from=form": "a new form has its own initiative",
    "initiative_from=base": "a new form keeps the base initiative",
    "damage_card=instead_of_dice": "a damage card replaces the roll",
    "damage_card=with_dice": "the dice are rolled after a damage card",
    "weakness_window=any_round": "weakness cards are for any round",
    "weakness_window=first_round": "weakness cards are for round 1 only",
    "card_limit=each": "each side has its own limit on cards",
    "card_limit=shared": "both sides share one limit on cards",
    "counter_stops=cards": "Counter cancels only cards",
    "counter_stops=cards_and_dice": "Counter can also cancel a roll",
    "game.mission_needs=anyone": "a mission needs any win on its island",
    "game.mission_needs=the_boss": "a mission needs a win over the boss",
    "game.repair=when_damaged": "any damaged ship may go for repair",
    "game.repair=when_full": "only a fully damaged ship is repaired",
    "story.island_fights=by_crew_size": "a large crew fights once more",
    "story.island_fights=always_two": "every crew fights twice on an island",
    "story.new_world=optional": "the crew may stay out of the New World",
    "story.new_world=compulsory": "the crew must enter the New World",
    "story.new_world_crew=as_it_was": "wounds and prison last in the New World",
    "story.new_world_crew=fresh": "the New World clears wounds and prison",
    "story.new_world_rescue=allowed": "rescues go on in the New World",
    "story.new_world_rescue=barred": "there is no rescue from the New World",
    "story.same_fighter=must_rest": "nobody may fight twice running",
    "story.same_fighter=may_repeat": "a character may fight twice running",
    "crews.davy_back_loss=half_of_left": "a Davy Back loss halves what is left",
    "crews.davy_back_loss=half_of_printed": "a Davy Back loss costs half the card's",
    "crews.davy_back_points=none": "a Davy Back Fight gives no points",
    "crews.davy_back_points=as_usual": "a Davy Back Fight gives points",
}


@dataclass(frozen=True)
class Variant:
    roster: Roster
    decks: Decks
    box_sheets: BoxSheets
    settings: Settings
    expansion: Expansion = field(default_factory=Expansion)
    crews_first: Sequence[str] = ()  # in Battle Crews, these are counted in the first columns
    fighters: Mapping[str, Sequence[Form]] = field(init=False)  # in order of name
    cards: Sequence[Card] = field(init=False)

    readings = READINGS

    def __post_init__(self) -> None:
        fighters = {name: self.roster.forms(name, self.settings) for name in self.roster.labels}
        object.__setattr__(self, "fighters", fighters)
        object.__setattr__(self, "cards", self.decks.cards(self.settings))

    @classmethod
    def read(
        cls,
        roster: Path | None = None,
        decks: Path | None = None,
        sheets: Sequence[str] = (),
        box: Sequence[Path] = (),
        add: Sequence[Path] = (),
    ) -> Self:
        """From these files and those exported with them, or else the bundled ones. `sheets` chooses in workbooks."""
        files = files_in_force(roster, decks, box)
        notice_unnamed_files(files, roster, decks, box)
        wanted = (files.get(ROSTER, BUNDLED_ROSTER), ROSTER_LAYOUT), (files.get(DECKS, BUNDLED_DECKS), DECKS_LAYOUT)
        given, beside = [BoxFile.open(path) for path in box], BoxFile.giving(files)
        for_box = [title for file in (*given, *beside) for title in file.chosen(sheets)]
        more_fighters, more_cards = added_sheets(add, sheets)
        for_more = titles_among(sheets, *((path, LAYOUTS) for path in add if path not in (roster, decks)))
        of_fighters, of_cards = read_sheets(wanted, [title for title in sheets if title not in (*for_box, *for_more)])
        fighters, cards = Roster.of(of_fighters, *more_fighters), Decks.of(of_cards, *more_cards)
        if complaints := [sheet.complaint() for sheet in (*fighters.sheets, *cards.sheets) if sheet.problems]:
            raise InputError("\n".join(complaints))
        box_sheets = BoxSheets.read(fighters, given, beside, sheets)
        declared = [*declared_in(Rules).values(), *declared_rules()]
        declared += [*cards.settings(), *fighters.settings(), *box_sheets.settings()]
        name, uses = Counter(fold(setting.name) for setting in declared).most_common(1)[0]
        if uses > 1:
            raise InputError(f"{fighters.sheets[-1]}: Two settings would be called {quoted(name)}. Rename the fighter.")
        settings = Settings.declaring("island", declared, fighters.labels)
        variant = cls(fighters, cards, box_sheets, settings, Expansion.of(fighters, cards))
        variant._notice_idle_figures(already=[])
        return variant

    def changed(self, changes: Iterable[tuple[str, Value]]) -> Self:
        """A new variant with these settings changed, each given as its name and value."""
        changes = [(name, self._unmarked(name, value)) for name, value in changes if not self._is_stand_in(name, value)]
        variant = replace(self, settings=self.settings.changed(changes))
        for name in dict.fromkeys(each.name for change in changes for each in self.settings.meant(*change)):
            if variant.settings[name] != self.settings[name]:
                variant._notice_other_forms(name)
        variant._notice_idle_figures(already=self._idle_figures())
        return variant

    def as_json(self) -> dict[str, Any]:
        sheets = {
            "roster": _as_json(self.roster.sheet, BUNDLED_ROSTER),
            "decks": _as_json(self.decks.sheet, BUNDLED_DECKS),
        }
        own = [part for part in PARTS if self.box_sheets.is_own(part)]
        box = {part.name: _as_json(self.box_sheets.sheets[part], part.bundled) for part in own}
        further = {"box": box, "add": [_as_json(each, BUNDLED_ROSTER) for each in self.expansion.sheets]}
        return {**self.settings.as_json(), **sheets, **{key: each for key, each in further.items() if each}}

    def fighter_named(self, name: str) -> str:
        """As the roster spells it."""
        return find(name, self.fighters, "fighter", "`simulate island settings` lists the fighters.")

    def is_assumed(self, setting: str) -> bool:
        """A figure that the designer has set is no longer a stand-in."""
        return self.settings.declared[setting].assumed and setting not in self.settings.changes

    def marked(self, setting: str) -> Value:
        """Its value as a sheet would have it, with `?` if it is assumed."""
        value = self.settings[setting]
        return str(value).removesuffix(UNKNOWN) + UNKNOWN if self.is_assumed(setting) else value

    @functools.cached_property
    def packer(self) -> Packer:
        return Packer(self.settings, self.fighters, self.cards)

    @functools.cached_property
    def box(self) -> Box:
        """Only whole games ask for it, so nothing that is wrong with it stops a single fight."""
        return build_box(self.box_sheets, self.settings, self.fighters)

    @functools.cached_property
    def packings(self) -> dict[tuple[str, ...] | None, Any]:
        """Where the studies of whole games keep what they have packed of it, for as long as it lives."""
        return {}

    def with_box(self, box: Box) -> Self:
        """For trying contents that no sheet holds. A later `changed` goes back to the sheets."""
        variant = replace(self)
        vars(variant)["box"] = box
        return variant

    def _is_stand_in(self, name: str, value: Value) -> bool:
        """An assumed figure that is given back with its `?`, as an exported scenario has it, stays assumed."""
        return str(value).endswith(UNKNOWN) and all(
            value == self.marked(setting.name) for setting in self.settings.meant(name, value)
        )

    def _unmarked(self, name: str, value: Value) -> Value:
        """A scenario may hold another stand-in for a cell of the box than the sheet has. It is played as written."""
        is_of_the_box = fold(name).startswith(tuple(f"{part.noun}." for part in PARTS))
        return str(value).removesuffix(UNKNOWN) if is_of_the_box and str(value)[1:].endswith(UNKNOWN) else value

    def _notice_other_forms(self, setting: str) -> None:
        name, _, figure = setting.rpartition(".")
        others = [f"{label}.{figure}" for label in self.roster.labels.get(name, ())[1:]]
        if unchanged := [other for other in others if other not in self.settings.changes]:
            notices.warning(f"{setting} changes the base form only. To change the others, set {listed(unchanged)}.")

    def _notice_idle_figures(self, already: Sequence[str]) -> None:
        for sentence in self._idle_figures():
            if sentence not in already:
                notices.warning(sentence)

    def _idle_figures(self) -> list[str]:
        forms = [form for forms in self.fighters.values() for form in forms]
        crews = {fold(form.crew) for form in forms} | {NONE}
        sentences = [
            f"Nobody can play {card.name}: no fighter is in the crew {quoted(card.crew)}."
            for card in self.cards
            if fold(card.crew) not in crews
        ]
        scripts = {form.label: [rule for each in form.abilities for rule in each.rules] for form in forms}
        scripts |= {card.name: list(card.effect.rules) for card in self.cards}
        keys = set(map(crew_key, crews))
        sentences += [
            f"{owner} names the crew {quoted(name)}, but no fighter of the roster is in it."
            for owner, rules in scripts.items()
            for name in crews_named(rules)
            if crew_key(name) not in keys
        ]
        if thieves := [form.label for form in forms if any(ability.steals for ability in form.abilities)]:
            sentences.append(f"Stealing points ({listed(thieves, most=5)}) counts in Battle Crews, not in a fight.")
        return sentences


def fight_rulings() -> list[Setting]:
    """Without those of the whole games, which cannot touch a single fight."""
    return [setting for setting in declared_in(Rules).values() if setting.group == RULINGS]


def _as_json(sheet: Sheet, bundled: Path) -> dict[str, Any]:
    """The lines themselves, since the file may be edited before the run is repeated."""
    return {"file": None if sheet.path == bundled else str(sheet.path), "sheet": sheet.title, "lines": sheet.lines()}
