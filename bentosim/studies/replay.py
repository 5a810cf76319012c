"""Show me one game, move by move."""

from typing import Any

from bentosim.kernel.game import play_taped
from bentosim.kernel.state import ENDINGS, Outcome, TapedGame
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.narration import Narrator
from simcore.jit.streams import luck_key
from simcore.jit.tape import events
from simcore.result import Result, Table
from simcore.run.tally import WHOLE_WIN
from simcore.words import counted, listed

_ENDED = {"luffy": "Luffy's last attack ended the game", "bag": "The bag ran out", "stalled": "The game stalled"}


def replay(seating: Seating, variant: Variant, seed: int, number: int) -> Result:
    """Game `number` of the run with the same seating, variant and seed."""
    game, outcome, key = TapedGame.new(), Outcome.new(), luck_key(seed, seating.luck)
    seating.pack(game, variant)
    play_taped(game, key, number, 0, Outcome.new())
    cast = seating.cast(variant)
    seated = [cast[character] for character in game.line_up[: seating.players]]
    narrator = Narrator(seated, [name for name in variant.characters if name not in seated], game.table)
    story = narrator.opening()
    play_taped(game, key, number, variant.number("stall_rounds"), outcome)
    log = events(game.tape)
    story += narrator.tell(log)
    if game.tape.noted > len(log):
        story.append("The rest of this game is too long to tell.")

    seats: list[dict[str, Any]] = [
        {"seat": seat, "character": name, "bot": bot, "score": int(score), "win": int(shares) / WHOLE_WIN}
        for seat, (name, bot, score, shares) in enumerate(
            zip(seated, seating.bots, outcome.scores, outcome.wins, strict=False)
        )
    ]
    winners = [spoken(name) for name, shares in zip(seated, outcome.wins, strict=False) if shares]
    best, ending = int(outcome.scores[outcome.wins.argmax()]), ENDINGS[outcome.ended_by.argmax()]
    summary: list[dict[str, Any]] = [
        {"Seat": seat, "Character": spoken(seated[seat]), "Bot": bot, "Score": int(outcome.scores[seat])}
        for seat, bot in enumerate(seating.bots)
    ]
    return Result(
        title=f"Bento Panic: game {number:,} of seed {seed}",
        answer=[
            f"{listed(winners)} {'won' if len(winners) == 1 else 'shared the win'} with {counted(best, 'point')}. "
            f"{_ENDED[ending]} in round {outcome.rounds}."
        ],
        summaries=[Table("Final scores", summary)],
        story=story,
        tables=[Table("scores", seats)],
        keys={
            "game": number,
            "rounds": int(outcome.rounds),
            "attacks": int(outcome.attacks),
            "ended_by": ending,
            "seats": seats,
        },
        changes=variant.settings.told_changes(),
        seed=seed,
        settings={"command": "bento replay", "game": number, **seating.as_json(), **variant.as_json()},
    )
