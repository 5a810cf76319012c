"""A whole game, from set-up to scoring, and the kernels that Python calls: one for runs, and one for replays."""

from bentosim.bots.weighing import take_seat
from bentosim.kernel.bag import pour_into_bag
from bentosim.kernel.decisions import let_bots_look
from bentosim.kernel.round import play_round
from bentosim.kernel.state import STALLED, STILL_PLAYING, Game, Outcome, TapedGame
from bentosim.rules import MAX_POINTS, ONE_EACH
from bentosim.table.plates import FOODS, JUICY, MEAT, add, clear, copy
from bentosim.table.seats import first_seats, only, seat_powers
from bentosim.table.view import LEFT, RIGHT, Table, favourite, neighbour, score
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array
from simcore.jit.streams import below, start
from simcore.run.tally import WHOLE_WIN

_LINE_UP, _BAG, _FIRST_BOT = range(3)  # the sources of luck


@kernel
def play_games(game: Game, key: int, first: int, outcomes: Array) -> None:
    """Plays games `first`, `first + 1`, ... on the luck of `key`, and fills one `Outcome` for each."""
    lay_table(game)
    for played in range(len(outcomes)):
        start_game(game, key, first + played)
        play_on(game, game.table.rules.stall_rounds, outcomes[played])


@kernel
def play_taped(game: TapedGame, key: int, number: int, last_round: int, outcome: Outcome) -> None:
    """Plays up to `last_round`. With 0 it sets game `number` up, so that a script can arrange the table first."""
    if not last_round:
        lay_table(game)
        start_game(game, key, number)
    play_on(game, last_round, outcome)


@inlined
def lay_table(game: Game) -> None:
    """What every game at this table starts from."""
    table, rules = game.table, game.table.rules
    table.everyone = first_seats(table.players)
    game.scratch.weighers = game.mind.seats = 0
    for seat in range(table.players):
        table.neighbours[seat, LEFT] = (seat + 1) % table.players
        table.neighbours[seat, RIGHT] = (seat - 1) % table.players
        clear(game.opening_plates[seat])
        take_seat(game.scratch, seat, game.bots[seat])
        game.mind.seats |= only(seat) * (game.bots[seat].trust != 0)
    clear(game.opening_bag)
    for food in range(FOODS):
        table.prices.points[food] = rules.food_points
        add(game.opening_bag, food, rules.food_tokens)
    table.prices.points[MEAT] = rules.meat_points
    add(game.opening_bag, MEAT, rules.meat_tokens)
    add(game.opening_bag, JUICY, rules.juicy_tokens)

    # Each pirate takes some favourites, and gives some of them to each neighbour.
    given = traded_tokens(rules.setup_trade)
    for seat in range(table.players):
        add(game.opening_bag, favourite(seat), -rules.starting_tokens)
        add(game.opening_plates[seat], favourite(seat), rules.starting_tokens - 2 * given)
        add(game.opening_plates[neighbour(table, seat, LEFT)], favourite(seat), given)
        add(game.opening_plates[neighbour(table, seat, RIGHT)], favourite(seat), given)
    if not game.line_up_is_drawn:
        _seat_characters(game)


@inlined
def traded_tokens(setup_trade: int) -> int:
    """The favourites that a pirate gives to each neighbour at set-up, under that ruling."""
    return 1 if setup_trade == ONE_EACH else 2


@inlined
def start_game(game: Game, key: int, number: int) -> None:
    """Sets up game `number` on the luck of `key`. `lay_table` must have come first."""
    table = game.table
    if game.line_up_is_drawn:
        start(game.line_up_luck, key, number, _LINE_UP)
        _draw_line_up(game)
        _seat_characters(game)
    start(game.bag_luck, key, number, _BAG)
    for seat in range(table.players):
        start(game.bot_luck[seat], key, number, _FIRST_BOT + seat)
        copy(table.plates[seat], game.opening_plates[seat])
        clear(table.boxes[seat])
        table.bonus_points[seat] = game.characters[game.line_up[seat]].bonus_points
    table.bag_size = 0
    pour_into_bag(game, game.opening_bag)
    table.tracker = table.tracker_start
    table.ready = table.powers.starts_ready & table.powers.special
    table.round_number = table.attacks = game.scratch.rounds_seen = 0
    table.left_hands = table.right_hands = table.frozen_left = table.frozen_right = 0
    table.asleep_left = table.asleep_right = 0


@inlined
def _draw_line_up(game: Game) -> None:
    line_up = game.line_up
    for character in range(game.cast_size):
        line_up[character] = character
    for seat in range(game.table.players):
        other = seat + below(game.line_up_luck, game.cast_size - seat)
        line_up[seat], line_up[other] = line_up[other], line_up[seat]


@inlined
def _seat_characters(game: Game) -> None:
    table = game.table
    for seat in range(table.players):
        seat_powers(table.powers, game.characters[game.line_up[seat]].powers, seat)
    if not table.rules.specials:
        table.powers.special = 0


@inlined
def play_on(game: Game, last_round: int, outcome: Outcome) -> None:
    """Plays rounds until the game ends or `last_round` is over, and scores it into `outcome`."""
    table = game.table
    ending = STILL_PLAYING
    while ending == STILL_PLAYING and table.round_number < last_round:
        let_bots_look(game, game.networks, game.thoughts)
        ending = play_round(game)
    outcome.rounds = table.round_number
    outcome.attacks = table.attacks
    outcome.ended_by[STALLED if ending == STILL_PLAYING else ending] = 1
    score_game(table, outcome)


@inlined
def score_game(table: Table, outcome: Outcome) -> None:
    """The highest score wins. Tied winners share the win."""
    best, winners = -MAX_POINTS, 0  # no bonus is lower
    for seat in range(table.players):
        outcome.scores[seat] = score(table, seat)
        best = max(best, outcome.scores[seat])
    for seat in range(table.players):
        winners += outcome.scores[seat] == best
    share = WHOLE_WIN // winners
    for seat in range(table.players):
        outcome.wins[seat] = share * (outcome.scores[seat] == best)
