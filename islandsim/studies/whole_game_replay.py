"""One whole game of a run, turn by turn."""

from dataclasses import dataclass
from typing import Any

from islandsim.content.variant import Variant
from islandsim.modes.games import BattleRow, StoryRow, play_taped_battle, play_taped_story
from islandsim.modes.rules import MAX_ROUNDS
from islandsim.modes.state import POINT_SOURCES, TapedGame
from islandsim.modes.story import AHEAD, BY_MISSIONS, VERDICTS, WIPED_OUT
from islandsim.studies.battle.study import Battle
from islandsim.studies.game_narration import GameNarrator
from islandsim.studies.whole_game import WholeGame
from simcore.jit.streams import luck_key
from simcore.result import Result, Table
from simcore.words import counted, listed


@dataclass(frozen=True)
class _Told:
    title: str
    outcome: str
    ended_by: str
    seats: list[dict[str, Any]]
    story: list[str]
    summaries: tuple[Table, ...] = ()


def replay(study: WholeGame, variant: Variant, seed: int, number: int) -> Result:
    """The very game that the study plays as this number, in the case that leads its answer."""
    cell = study.headline(variant)
    game, key = study.taped(cell, variant), luck_key(seed, cell.luck)
    told = (
        _battle(study, variant, game, key, number) if isinstance(study, Battle) else _story(variant, game, key, number)
    )
    case = listed(f"{count} {what}" if count != 1 else f"1 {what[:-1]}" for what, count in cell.labels.items())
    ending = {"rounds": int(game.round_number), "ended_by": told.ended_by}
    return Result(
        told.title,
        answer=[told.outcome],
        summaries=told.summaries,
        story=told.story,
        assumed=study.assumed(variant),
        keys={"game": number, "players": int(game.players), "seats": told.seats, **ending, "story": told.story},
        changes=variant.settings.told_changes(),
        method=f"Game {number:,} of seed {seed}, with {case}. {study.how_played}",
        seed=seed,
        settings={"command": "island replay", "study": study.mode, "game": number, **study.options()}
        | variant.as_json(),
    )


def _story(variant: Variant, game: TapedGame, key: int, number: int) -> _Told:
    rows = StoryRow.array(1)
    play_taped_story(game, key, number, MAX_ROUNDS, rows)
    row, crews = rows[0], variant.box.story_crews
    counts = {field: int(row[field]) for field in ("missions", "face_down", "in_prison")}
    seats = [
        {"name": crews[0].name, "won": bool(row.crew_wins), **counts},
        {"name": "Gamemaster", "won": not row.crew_wins},
    ]
    story = list(GameNarrator(variant, crews, game, is_story=True).story())
    return _Told("A game of Story mode", _verdict(game.verdict, row), VERDICTS[game.verdict], seats, story)


def _verdict(verdict: int, row: StoryRow) -> str:
    missions, down = counted(row.missions, "mission"), row.face_down + row.in_prison
    if verdict == BY_MISSIONS:
        return f"The crew wins in round {row.rounds}, by completing {missions}."
    if verdict == WIPED_OUT:
        return f"The Gamemaster wins in round {row.rounds}: nobody is left standing. The crew completed {missions}."
    count = f"{missions} completed against {counted(down, 'character')} face down or in prison"
    return f"The {'crew' if verdict == AHEAD else 'Gamemaster'} wins on the count after round {row.rounds}: {count}."


def _battle(study: Battle, variant: Variant, game: TapedGame, key: int, number: int) -> _Told:
    rows = BattleRow.array(1)
    play_taped_battle(game, key, number, MAX_ROUNDS, rows)
    known = {crew.name: crew for crew in variant.box.crews}
    chronicler = GameNarrator(variant, [known[name] for name in study.names(variant)], game, is_story=False)
    seats: list[dict[str, Any]] = [
        {
            "name": name,
            "won": bool(rows[0].seat_wins[crew.seat]),
            "points": int(crew.points.sum()),
            "points_from": dict(zip(POINT_SOURCES, crew.points.tolist(), strict=True)),
        }
        for name, crew in zip(chronicler.names, game.crews, strict=False)
    ]
    ranked = sorted(seats, key=lambda seat: -seat["points"])
    sources = [source for source in POINT_SOURCES if any(seat["points_from"][source] for seat in seats)]
    scores = [
        {
            "Crew": seat["name"],
            "Points": seat["points"],
            **{each.title(): seat["points_from"][each] for each in sources},
        }
        for seat in ranked
    ]
    story, summary = list(chronicler.story()), Table("The final score", scores)
    return _Told("A game of Battle Crews", _standing(ranked), "last_round", seats, story, (summary,))


def _standing(ranked: list[dict[str, Any]]) -> str:
    winners, points = [seat["name"] for seat in ranked if seat["won"]], counted(ranked[0]["points"], "point")
    if winners[1:]:
        return f"{listed(winners)} share the win, with {points} each."
    return f"{winners[0]} wins with {points}, ahead of {ranked[1]['name']} with {ranked[1]['points']:,}."
