"""All that a game works in: the table, and what the pirates cannot see."""

from collections.abc import Sequence

import numpy as np

from bentosim.bots.network import Mind, Network, Thoughts
from bentosim.bots.records import Bot, Scratch
from bentosim.rules import MAX_CHARACTERS, MAX_PILE, MAX_PLAYERS, Character
from bentosim.table.plates import FOODS, LANES, Plate
from bentosim.table.view import Table
from simcore.jit.records import Array, Record, Row, gap_after, stored
from simcore.jit.streams import Stream
from simcore.jit.tape import Tape

ENDINGS = ("luffy", "bag", "stalled")
BY_LUFFY, BY_BAG, STALLED, STILL_PLAYING = range(4)


class Bag(Record):
    tokens: Array = stored(np.uint8, (FOODS + 1) * MAX_PILE + LANES)


class _Game(Record):
    table: Table
    scratch: Scratch  # here its rows lie on whole vectors
    bag: Bag
    just_drawn: Sequence[Plate] = stored(Plate, MAX_PLAYERS)  # kept only under `nami_takes=grabbed`
    borrowed: Sequence[Plate] = stored(Plate, MAX_PLAYERS)  # Robin's loot, or a gift, on its way
    luffys_helping: Plate  # on its way to the bag
    roused: int  # the seats that go READY as this round ends

    bots: Sequence[Bot] = stored(Bot, MAX_PLAYERS)
    bot_luck: Sequence[Stream] = stored(Stream, MAX_PLAYERS)
    bag_luck: Stream
    line_up_luck: Stream

    opening_plates: Sequence[Plate] = stored(Plate, MAX_PLAYERS)
    opening_bag: Plate
    characters: Sequence[Character] = stored(Character, MAX_CHARACTERS)
    cast_size: int
    line_up: Array = stored(np.uint8, MAX_CHARACTERS)  # the character of each seat, then those who sit out
    line_up_is_drawn: int


class Game(_Game):
    gap: Array = gap_after(_Game)
    networks: Sequence[Network] = stored(Network, 1)
    thoughts: Thoughts
    mind: Mind


class TapedGame(Game):
    tape: Tape


class Outcome(Row):
    rounds: int
    attacks: int
    ended_by: Array = stored(np.int32, len(ENDINGS))
    wins: Array = stored(np.int32, MAX_PLAYERS)  # in shares, by seat
    scores: Array = stored(np.int32, MAX_PLAYERS)
