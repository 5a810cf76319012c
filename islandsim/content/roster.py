"""The roster: a row for each form of each fighter."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from islandsim.abilities import Ability, Rule, Test
from islandsim.content.abilities import AnAbility, parse_ability
from islandsim.content.cells import HAKI, NONE, NOTES, UNKNOWN, AName, Figure, SomeOf, crew_key, name_column
from islandsim.content.language.grammar.effects import MAX_DEFENCE
from islandsim.fights.records import FACES, MAX_DICE, MAX_ENERGIES, WEAKNESSES
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.settings import Setting, Settings, Whole
from simcore.inputs.sheets import Column, Holds, Layout, Sheet, SheetRow
from simcore.inputs.sheets.cells import is_nothing
from simcore.words import listed, quoted

BUNDLED_ROSTER = Path(__file__).parents[1] / "data" / "roster.csv"
FIGHTERS = "Fighters"
MAX_FIGHTERS = 1000
ABILITY_COLUMNS = ("ability 1", "ability 2")


class _Threshold:
    def __str__(self) -> str:
        return "2+ to 6+"

    def read(self, text: str) -> int:
        if re.fullmatch(r"[2-6] ?\+?", text.strip()):
            return int(text.strip()[0])
        raise InputError(f"It must be from {self}. The base form has none.")


_POINTS = ("pt", "pts", "point", "points")
_DICE = ("d6", "d", "dice", "die")
_ENERGIES = ("energy", "hp", "health", "life", "hit points")
_TRANSFORMATION = Figure(
    "transformation", _Threshold(), "The lowest roll that gives this form.", ("transform", "form"), ("t", "+")
)
_NEEDED = (
    Figure("initiative", Whole(0, 999), "The higher one attacks first.", ("init", "ini"), _POINTS),
    Figure("attack", Whole(1, MAX_DICE), "The number of dice.", ("dice", "attack dice", "atk", "att"), _DICE),
    Figure(
        "defence",
        Whole(1, MAX_DEFENCE),
        "The face that an enemy's die must reach.",
        ("defense", "def"),
        ("+",),
        usual_most=FACES,
    ),
    Figure(
        "energies",
        Whole(1, MAX_ENERGIES),
        "The damage that puts the fighter out.",
        _ENERGIES,
        ("energies", *_ENERGIES, *_POINTS),
    ),
)
_OPTIONAL = (
    Figure("crew", AName(), "For abilities and cards that name a crew.", ("team", "faction"), holds=Holds.GROUP),
    Figure("haki", SomeOf(HAKI), "For abilities and cards that name Haki.", ("hakis",), holds=Holds.LIST),
    Figure(
        "ability 1",
        AnAbility(),
        "The first ability.",
        ("ability", "abilities", "first ability", "skill 1"),
        holds=Holds.LIST,
        allowed_of=AnAbility,
    ),
    Figure(
        "ability 2",
        AnAbility(),
        "The second ability.",
        ("second ability", "skill 2"),
        holds=Holds.LIST,
        allowed_of=AnAbility,
    ),
    Figure(
        "weaknesses",
        SomeOf(WEAKNESSES, (NONE, UNKNOWN)),
        "With ?, one is drawn for each fight.",
        ("weakness",),
        if_unknown=UNKNOWN,
        holds=Holds.LIST,
    ),
)


def _form_number(cell: str) -> int:
    is_base = is_nothing(cell) or fold(cell) in ("base", "base form", "no", "0")
    return 0 if is_base else int(_TRANSFORMATION.read(cell))


ROSTER_LAYOUT = Layout(
    "fighters",
    [
        name_column("fighter", "character", "fighter name", "character name", "card name"),
        Column(_TRANSFORMATION.column, _form_number, _TRANSFORMATION.other_names),
        *(figure.as_column(needed=True) for figure in _NEEDED),
        *(figure.as_column() for figure in _OPTIONAL),
        NOTES,
    ],
    MAX_FIGHTERS,
)


def figures_of(is_base: bool) -> tuple[Figure, ...]:
    return (*_NEEDED, *_OPTIONAL) if is_base else (_TRANSFORMATION, *_NEEDED, *_OPTIONAL)


@dataclass(frozen=True)
class Form:
    """One card of a fighter, with the figures now in force."""

    label: str  # as settings name it: `Luffy` or `Luffy@3+`
    transformation: int  # 0 for the base form
    initiative: int
    attack: int
    defence: int
    energies: int
    crew: str
    haki: str
    weaknesses: str
    abilities: tuple[Ability, ...]

    @classmethod
    def of(cls, label: str, is_base: bool, settings: Settings) -> "Form":
        initiative, attack, defence, energies = (int(settings[f"{label}.{figure.key}"]) for figure in _NEEDED)
        crew, haki, first, second, weaknesses = (str(settings[f"{label}.{figure.key}"]) for figure in _OPTIONAL)
        number = 0 if is_base else int(settings[f"{label}.transformation"])
        abilities = parse_ability(first), parse_ability(second)
        return cls(label, number, initiative, attack, defence, energies, crew, haki, weaknesses, abilities)

    @property
    def most_dice(self) -> int:
        return _most_dice(self.attack, self.abilities)


@dataclass(frozen=True)
class Roster:
    sheets: Sequence[Sheet]  # the one in force, and then those that are added to it
    labels: Mapping[str, Sequence[str]]  # of each fighter's forms, the base form first; in order of name
    rows: Mapping[str, SheetRow]  # by label

    @classmethod
    def of(cls, *sheets: Sheet) -> "Roster":
        """A later sheet's row takes the place of the same form's. What is wrong is added to its sheet's problems."""
        labels: dict[str, list[str]] = {}
        rows: dict[str, SheetRow] = {}
        homes = {str(sheet): sheet for sheet in sheets}
        for _, forms in sorted(_rows_by_fighter(sheets).items()):
            base = forms[min(forms)]
            for number, row in sorted(forms.items()):
                sheet, label = homes[row.sheet], f"{base['name']}@{number}+" if number else base["name"]
                if label in rows:
                    sheet.complain(
                        row, "name", f"Settings could not tell it from row {rows[label].number}. Rename one."
                    )
                rows[label] = row
                labels.setdefault(base["name"], []).append(label)
                _check_dice(sheet, row, label)
                _notice_blanks(row, base)
            _notice_kept_forms(list(forms.values()))
        if len(labels) > MAX_FIGHTERS:
            raise InputError(f"With {sheets[-1]} there are {len(labels):,} fighters. The most is {MAX_FIGHTERS:,}.")
        _check_crews(homes, rows.values())
        return cls(sheets, labels, rows)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[0]

    def in_order(self) -> list[tuple[str, SheetRow]]:
        """Each label with its row, as the sheets have them."""
        names = list(map(str, self.sheets))
        return sorted(self.rows.items(), key=lambda each: (names.index(each[1].sheet), each[1].number))

    def settings(self) -> Iterator[Setting]:
        for label, row in self.rows.items():
            yield from (figure.setting(row, label, FIGHTERS) for figure in figures_of(label in self.labels))

    def forms(self, name: str, settings: Settings) -> list[Form]:
        """By rising transformation number."""
        forms = [Form.of(label, label == name, settings) for label in self.labels[name]]
        if len({form.transformation for form in forms}) < len(forms):
            raise InputError(f"Two forms of {name} would have the same transformation number. Each needs its own.")
        for form in forms:
            if form.most_dice > MAX_DICE:
                raise InputError(_too_many_dice(form.label, form.most_dice))
        return sorted(forms, key=lambda form: form.transformation)


def _most_dice(attack: int, abilities: Iterable[Ability]) -> int:
    return attack + sum(ability.effects.get("more_dice", 0) for ability in abilities)


def _too_many_dice(label: str, dice: int) -> str:
    return f"{label} would roll {dice} dice, counting those that abilities add. The most is {MAX_DICE}."


def _check_dice(sheet: Sheet, row: SheetRow, label: str) -> None:
    abilities = (parse_ability(row.values.get(column, NONE)) for column in ABILITY_COLUMNS)
    if (dice := _most_dice(row.values.get("attack", 0), abilities)) > MAX_DICE:
        sheet.problems.append((row.number, f"{row.place('attack')}: {_too_many_dice(label, dice)}"))


def crews_named(rules: Iterable[Rule]) -> list[str]:
    return [each.name for rule in rules for each in rule.all_conditions if each.test == Test.CREW]


def _check_crews(sheets: Mapping[str, Sheet], rows: Collection[SheetRow]) -> None:
    """A crew may be yet to come. But `against swordsmen` and `against Luffy` name none."""
    crews, fighters = ({crew_key(str(row.values.get(column))) for row in rows} for column in ("crew", "name"))
    for row, column in itertools.product(rows, ABILITY_COLUMNS):
        for name in crews_named(parse_ability(row.values.get(column, NONE)).rules):
            if crew_key(name) not in crews and (name.islower() or crew_key(name) in fighters):
                advice = f"Only a crew can be named, and no fighter is in the crew {quoted(name)}."
                sheets[row.sheet].complain(row, column, advice)


def _rows_by_fighter(sheets: Sequence[Sheet]) -> dict[str, dict[int, SheetRow]]:
    """By folded name, then by transformation number."""
    fighters: dict[str, dict[int, SheetRow]] = {}
    unsure = set()  # of those who may have a base form in a row that could not be read
    for sheet in sheets:
        own: dict[str, dict[int, SheetRow]] = {}
        for row in sheet.rows:
            if "name" not in row.values or "transformation" not in row.values:
                unsure.add(fold(row["name"]))
                continue
            first = own.setdefault(fold(row["name"]), {}).setdefault(row.values["transformation"], row)
            if first is not row:
                advice = "Give it another name, or a transformation number of its own."
                sheet.complain(row, "name", f"Row {first.number} has the same name and form. {advice}")
        for name, forms in own.items():
            fighters.setdefault(name, {}).update(forms)
            if 0 not in fighters[name] and name not in unsure:
                advice = "It has no base form: add a row with no transformation number."
                sheet.complain(forms[min(forms)], "name", advice)
    return fighters


def _notice_kept_forms(forms: Sequence[SheetRow]) -> None:
    if len(sheets := dict.fromkeys(row.sheet for row in forms)) > 1:
        notices.warning(f"The forms of {forms[0]['name']} come from {listed(sheets)}: a row replaces one form only.")


def _notice_blanks(row: SheetRow, base: SheetRow) -> None:
    filled = [figure.column for figure in _OPTIONAL if base.values.get(figure.column, NONE) != NONE]
    if blank := [column for column in filled if not row[column]]:
        notices.warning(
            f"{row.sheet}, row {row.number}: This form of {base['name']} has no {listed(blank, 'or')}, "
            'though the base form has. Forms inherit nothing; write "none" if that is meant.'
        )
