"""The ratings' answer on an expansion: each added fighter beside the printed cards, and all of them together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from islandsim.studies.fight_words import GUESS, MOST_DRAWN, TOO_CLOSE, marked_if_added, percent, sentences
from islandsim.studies.ratings.measure import BARGAIN, FAIR, FAIR_WITHIN, TRAP, Rated, RatingFacts
from islandsim.studies.round_robin import PRINTED
from simcore.result import Bars, Entry, Table
from simcore.stats.estimates import Estimate, mean_of, verdict
from simcore.words import listed

# A whole expansion can be told from the base game by less than one card can.
_LEVEL_WITHIN = FAIR_WITHIN / 2


def side_of(rated: Rated) -> int | None:
    """1 if the added cards are stronger than printed ones of their initiatives, -1 if weaker; None if it is unsure."""
    found = verdict(rated.mean_excess(rated.standings.added), -_LEVEL_WITHIN, _LEVEL_WITHIN, among=1)
    return found.side if found.side or found.within else None


@dataclass(frozen=True)
class Judged:
    rated: Rated
    names: Sequence[str]  # the added fighters: the too strong, the too weak, and then the rest
    outclassed: Mapping[str, Sequence[str]]  # the printed cards that each outclasses, the strongest first

    @classmethod
    def of(cls, facts: RatingFacts) -> Self:
        rated, standings = facts.rated, facts.rated.standings
        order = dict.fromkeys([*rated.judged(BARGAIN), *rated.judged(TRAP), *rated.ranking])
        names = [name for name in order if name in standings.added]
        printed = [name for name in rated.ranking if name in standings.field]
        return cls(
            rated, names, {name: [each for each in printed if name in facts.outclassed_by[each]] for name in names}
        )

    def with_verdict(self, bounty: str) -> list[str]:
        return [name for name in self.names if self.rated.bounty[name] == bounty]

    @property
    def out_of_line(self) -> list[str]:
        return [*self.with_verdict(BARGAIN), *self.with_verdict(TRAP)]

    @property
    def side(self) -> int | None:
        return side_of(self.rated)

    @property
    def wins(self) -> Estimate:
        return mean_of([self.rated.score[name] for name in self.names])

    @property
    def suggested(self) -> float:
        return sum(self.rated.suggested[name] for name in self.names) / len(self.names)

    def displaced_by(self, name: str) -> list[str]:
        """Those that it outclasses although they give away no fewer victory points. Nobody would pick them again."""
        return [each for each in self.outclassed[name] if self.rated.initiative[each] >= self.rated.initiative[name]]

    def peers(self, name: str) -> list[str]:
        """The printed cards of its initiative, or else of the nearest."""
        initiative = self.rated.initiative
        gaps = {each: abs(initiative[each] - initiative[name]) for each in self.rated.standings.field}
        return [each for each in self.rated.ranking if gaps.get(each) == min(gaps.values())]

    def as_json(self) -> dict[str, Any]:
        rated = self.rated
        return {
            "strength": {1: "stronger", -1: "weaker", 0: "level", None: "undecided"}[self.side],
            "rating_above_line": rated.mean_excess(self.names),
            "mean_score": self.wins,
            "fighters": [
                {
                    "name": name,
                    "fitting_initiative": rated.fitting_initiative(name),
                    "peers": self.peers(name),
                    "outclasses": self.outclassed[name],
                }
                for name in self.names
            ],
        }


def advice(judged: Judged) -> str:
    if len(judged.with_verdict(FAIR)) == len(judged.names):
        return f"{'Each of your cards' if judged.names[1:] else judged.names[0]} suits its initiative."
    faults = {"weaken": judged.with_verdict(BARGAIN), "strengthen": judged.with_verdict(TRAP)}
    told = "; ".join(f"{verb} {listed(names, most=3)}" for verb, names in faults.items() if names)
    return f"{told[0].upper()}{told[1:]}." if told else "None of your cards is clearly too strong or too weak."


def as_a_whole(judged: Judged) -> str:
    how = {1: "is stronger than", -1: "is weaker than", 0: "is level with", None: "may be level with"}[judged.side]
    wins = f"it wins {percent(judged.wins)} of fights where its initiatives suggest {judged.suggested:.0%}"
    return f"The expansion {how} the base game: {wins}."


def outclassing(judged: Judged) -> str:
    names = sorted(filter(judged.displaced_by, judged.names), key=lambda name: -len(judged.displaced_by(name)))
    if not names:
        return "It outclasses no printed card of the same or a higher initiative."
    displaced = judged.displaced_by(names[0])
    cost = f"cost{'' if displaced[1:] else 's'} as much or more"
    also = f"; {len(names) - 1:,} more of yours outclass{'' if names[2:] else 'es'} some" if names[1:] else ""
    return f"{names[0]} outclasses {listed(displaced, most=3)}, who {cost}{also}."


def verdicts(judged: Judged, names: Sequence[str], verdict_of: Callable[[str], str]) -> Table:
    rated = judged.rated
    rows: list[dict[str, Entry]] = [
        {
            "Card": marked_if_added(name, rated.standings),
            "Initiative": rated.initiative[name],
            "Wins": percent(rated.score[name]),
            "Usual": f"{rated.suggested[name]:.0%}",
            "Verdict": verdict_of(name),
            "Would suit": rated.fitting_initiative(name),
        }
        for name in names
    ]
    marks = "".join(map(verdict_of, names))
    note = sentences(
        "Usual is what a printed card of that initiative wins.",
        f"{GUESS} another of our guesses could change the verdict." if GUESS in marks else "",
        f"{TOO_CLOSE} too close to call." if TOO_CLOSE in marks else "",
        f"{len(judged.names) - len(names):,} more are in the details." if judged.names[len(names) :] else "",
    )
    return Table(f"Wins against {PRINTED}, and the initiative that would suit", rows, " ".join(note))


def beside_the_printed(judged: Judged) -> Table:
    rated = judged.rated
    rows: list[dict[str, Entry]] = [
        {
            "Card": marked_if_added(name, rated.standings),
            "Wins": percent(rated.score[name]),
            "Would suit": rated.fitting_initiative(name),
            "Printed cards of its initiative": ", ".join(
                f"{each} {rated.score[each].brief(0)}" for each in judged.peers(name)[:4]
            ),
            "Outclasses": listed(judged.displaced_by(name), most=5),
        }
        for name in judged.names
    ]
    note = "The nearest initiative stands in, if none is the same. Outclassed cards of a lower one are left out."
    return Table("Your cards beside the printed ones", rows, note)


def chart(judged: Judged, basis: str) -> Bars:
    rated = judged.rated
    names = sorted(judged.names[:MOST_DRAWN], key=lambda name: -rated.initiative[name])
    return Bars(
        name="island-expansion-verdicts",
        title="Does each of your cards suit its initiative?",
        caption=f"The green band is fair for the card's initiative, which is in brackets. {basis}",
        x_title=f"Wins against {PRINTED}",
        labels=[f"{marked_if_added(name, rated.standings)} ({rated.initiative[name]})" for name in names],
        values=[rated.score[name] for name in names],
        bands=[rated.fair_wins(name) for name in names],
        decimals=0,
    )
