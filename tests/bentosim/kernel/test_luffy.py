"""Luffy's attacks, Last Call, the endings and the score, by the rulebook."""

from bento_table import BentoTable
from simcore.run.tally import WHOLE_WIN


def tempted(game, **hands):
    """A round in which Zoro's two juicy meat run the tracker out."""
    game.table.tracker = 1
    return game.play(zoro="grab", draws="juicy juicy " + hands.pop("draws", ""), **hands)


def test_luffy_returns_the_meatiest_plate_to_the_bag_and_the_others_eat():
    game = BentoTable().serve(nami={"meat": 2, "juicy": 1, "brook": 6}, zoro={"robin": 2}, usopp={"meat": 1})
    bag = game.table.bag_size
    tempted(game)
    assert (game.plate("nami"), game.box("nami")) == ({}, {})
    assert (game.plate("zoro"), game.box("zoro")) == ({"juicy": 2}, {"robin": 2})
    assert (game.plate("usopp"), game.box("usopp")) == ({"meat": 1}, {})  # the meat minimum still holds
    assert game.table.bag_size == bag - 2 + 9
    assert game.game.bag.tokens[: game.table.bag_size].tolist().count(game.kinds.index("juicy")) == 20 - 2 + 1
    assert (game.table.tracker, game.outcome.attacks, game.ready) == (5, 1, set())


def test_all_who_tie_for_the_most_meat_are_attacked():
    game = tempted(BentoTable().serve(nami={"meat": 2, "brook": 1}, usopp={"meat": 1, "brook": 1}))
    assert [game.plate(name) for name in game.names] == [{}, {}, {"meat": 1}]


def test_luffy_waits_until_everyone_has_grabbed():
    game = tempted(BentoTable().serve(usopp={"meat": 1}), usopp="grab", draws="meat meat")
    assert (game.plate("zoro"), game.plate("usopp")) == ({"juicy": 2}, {})


def test_luffy_cannot_take_what_was_eaten():
    game = tempted(BentoTable().serve(nami={"meat": 6}), nami="eat")
    assert (game.box("nami"), game.plate("zoro")) == ({"meat": 6}, {})


def test_luffy_does_not_attack_above_zero():
    game = BentoTable(tracker__3=3).serve().play(zoro="grab", draws="juicy juicy")
    assert (game.table.tracker, game.outcome.attacks) == (1, 0)


def test_last_call_doubles_the_step_only_after_the_second_attack():
    game = BentoTable().serve()
    assert tempted(game).play(nami="grab", draws="juicy meat").table.tracker == 4
    assert tempted(game).play(nami="grab", draws="juicy meat").table.tracker == 3


def test_the_third_attack_ends_the_game_after_the_free_eat():
    game = BentoTable().serve()
    assert tempted(tempted(game)).ending is None
    tempted(game.serve(nami={"brook": 2}))
    assert (game.ending, game.outcome.rounds, game.outcome.attacks, game.score("nami")) == ("luffy", 3, 3, 4)


def test_the_last_token_ends_the_game_at_once_with_no_attack_and_no_last_eat():
    game = BentoTable().serve(nami={"brook": 2}, usopp={"robin": 1})
    game.table.bag_size, game.table.tracker = 3, 1
    game.game.bag.tokens[:3] = game.kinds.index("juicy")
    game.play(zoro="grab grab", usopp="eat grab")
    assert (game.ending, game.outcome.rounds, game.outcome.attacks) == ("bag", 1, 0)
    assert [game.score(name) for name in game.names] == [0, 0, 2]


def test_a_bag_with_one_token_left_does_not_end_the_game():
    game = BentoTable().serve()
    game.table.bag_size = 3
    assert game.play(zoro="grab").ending is None


def test_the_highest_score_wins_and_a_tie_shares_the_win():
    game = BentoTable().serve(zoro={"meat": 4, "juicy": 2}, nami={"brook": 9}, usopp={"robin": 8})
    game.play(zoro="eat", nami="eat", usopp="eat")
    assert game.outcome.scores[:3].tolist() == [18, 18, 16]
    assert game.outcome.wins[:3].tolist() == [WHOLE_WIN / 2, WHOLE_WIN / 2, 0]


def test_bonus_points_count_towards_the_win():
    game = BentoTable(zoro__bonus_points=-99, nami__bonus_points=-99, usopp__bonus_points=-98).serve().play()
    assert game.outcome.wins[:3].tolist() == [0, 0, WHOLE_WIN]
