"""The rulebook's two example rounds, and each smaller figure that it gives for a whole game."""

import pytest

from island_game import BASE, battle, story
from island_table import card, fighter, rows_of, variant_of
from islandsim.content.box.components import coordinates
from islandsim.content.box.parts import square_of
from islandsim.content.roster import BUNDLED_ROSTER
from islandsim.fights import events as in_fight
from islandsim.modes import events
from islandsim.modes.board import around
from islandsim.modes.players.choices import DUEL, ROLL
from islandsim.modes.rules import SQUARES
from islandsim.modes.story import VERDICTS

LUFFY, ZORO, THIRD = range(3)  # Sanji in the first crew; in the New World, the card that stands in for Brook
NO_CARD = 99


@pytest.fixture(scope="module")
def book():
    """With the cards that only the examples name, and with no hands or missions dealt."""
    roster = [{key: cell for key, cell in row.items() if key != "notes"} for row in rows_of(BUNDLED_ROSTER)]
    cards = [card("King Haki", "attack", "20 damage", 1, needs="king"), card("Awakening", "attack", "20 damage", 1)]
    settings = {"game.starting_cards": 0, "story.missions": 0, "crews.missions": 0}
    return variant_of(*roster, fighter("Hogback", initiative=6, energies=7), more_cards=cards, **settings)


def hits(sitting):
    return [(event.who, event.a) for event in sitting.noted(in_fight.IS_HIT)]


def test_the_round_at_thriller_bark(book):
    game = story(variant=book.changed([("island.D-6.characters", "Hogback/Moria")]))
    game.give_missions("D-6")
    game.moor_marines("F-1", "F-1", "F-1")
    game.round(
        places=["A-1", "D-6", "A-2", "B-2", "C-3"],
        foes=[0, 1],
        fighters=[THIRD, LUFFY],
        decks=["attack", "defence", "defence", "attack", "weakness"],
        cards=["Akainu", "Observation Haki", "Counter", "3 Sword Technique", "Vanity"],
        opening=[1, 1, 0, 4, 1, 0],
        dice=[[4, 5, 5, 6, 1, 4, 5, 6, 4, 5, 6, 6]],
    )
    assert (game.where(), game.fights) == ("D-6", [("Sanji", "Hogback"), ("Luffy", "Moria")])
    assert hits(game) == [(1, 8), (1, 6), (1, 9)]
    assert (game.missions_done, game.hand(), game.wounds()) == (["D-6"], ["Akainu", "Vanity"], [0] * 9)
    discards = [name for name, copies in zip(game.card_names, game.game.discarded, strict=False) if copies]
    assert sorted(discards) == ["3 Sword Technique", "Counter", "Observation Haki"]
    assert (len(game.noted(events.DRAWS_EVENT)), game.noted(events.MEETS_MARINES)) == (1, [])
    assert (
        "Luffy (3+ form, 13 energies) fights Moria (13 energies), who draws 3 Sword Technique. "
        "Moria plays 3 Sword Technique; Luffy answers with Counter. Luffy wins in round 2, with 13 left."
    ) in game.told


def test_the_round_at_dressrosa(book):
    # In the book the cannonball strikes, though this ship could dodge it.
    variant = book.changed([("ship.Thousand Sunny.dodges", 0), ("crews.last_event_round", 0)])
    variant = variant.changed([("island.E-6.characters", "Doflamingo/Fujitora")])
    game = battle(crews=("Straw Hat (New World)", "CP9"), variant=variant)
    game.moor("A-1", "D-3")
    game.moor_marines("E-5")
    game.give_missions("E-6")
    game.give_cards("Seastone")
    game.lay_token("Cannonball", "E-6")
    game.crew.members[ZORO].wounds, game.crew.members[LUFFY].wounds = 13 - 9, 18 - 12
    game.turn(
        moves=[ROLL, "E-6", THIRD],
        places=["E-5"],
        foes=[1, 0],
        fighters=[ZORO, LUFFY],
        decks=["defence", "attack", "weakness", "attack"],  # Fujitora's Haki leave no choice
        cards=["Counter", "King Haki", "Observation Haki", "Awakening", "Fear", "Akainu"],
        opening=[1, 1, 0, 4, 1, 0],
        dice=[[1, 3, 3, 4, 6, 1, 3, 4, 5, 5, 6, 3, 3, 4, 5, 5, 5], [1, 2, 3, 5, 5, 6, 1, 1, 3, 4, 6, 6]],
        plays=[[], [NO_CARD]],
    )
    assert game.fights == [("Zoro (New World)", "Fujitora"), ("Luffy (New World)", "Doflamingo")]
    assert hits(game) == [(0, 3), (0, 14), (1, 18)]
    assert (game.crew.in_prison, game.crew.guarding, game.flags) == (1 << ZORO, 1 << THIRD, {"E-6": 0})
    assert (game.hand(), game.crew.cannonballs) == (["Counter", "Akainu"], 1)
    assert "Zoro (New World) plays Seastone; Fujitora answers a roll with Observation Haki." in game.told
    # The book has two cards kept, but Fujitora won his fight.
    assert game.points() == {"fights": 13, "missions": 10}
    assert game.round().points()["flags"] == 10


@pytest.mark.parametrize(("face_down", "in_prison", "verdict"), [(3, 1, "behind"), (2, 1, "behind"), (2, 0, "ahead")])
def test_three_missions_must_outnumber_those_who_are_down(book, face_down, in_prison, verdict):
    game = story(variant=book.changed([("story.entry_round", 21)]))
    game.game.round_number, game.crew.missions_done, game.crew.cannonballs = 7, 0b111, 6
    game.put("face_down", *range(face_down))
    game.put("in_prison", *range(8, 8 - in_prison, -1))
    row = game.round().row
    assert (VERDICTS[row.verdicts.argmax()], row.crew_wins) == (verdict, verdict == "ahead")
    assert (row.rounds, row.missions, row.face_down, row.in_prison) == (8, 3, face_down, in_prison)


def test_whoever_is_beaten_in_round_one_is_back_in_round_five():
    game = story()
    game.crew.members[0].wounds = 7
    down = [game.round(foes=["Brute", "Pup"], fighters=[0, 1], places=["A-1", "A-1"]).who("face_down")]
    down += [game.round(foes=["Pup", "Pup"], places=["A-1", "A-1"]).who("face_down") for _ in range(4)]
    assert (down, game.wounds()[0]) == ([["Ace"]] * 4 + [[]], 0)


def test_beating_luffy_gives_sixteen_points(book):
    game = battle(crews=("Whitebeard", "Straw Hat (New World)"), variant=book.changed([("cards_per_fight", 0)]))
    game.moor("D-3", "D-4")
    game.round(moves=["D-4", DUEL, "D-3"], fighters=[0, LUFFY], opening=[1, 1, 0], dice=[[6] * 14])
    assert (game.fights, game.points()) == ([("Whitebeard", "Luffy (New World)")], {"fights": 16})


@pytest.mark.parametrize(("ship", "cannonballs"), [(0, 1), (1, 2), (2, 3)])
def test_each_marine_ship_deals_its_number(book, ship, cannonballs):
    game = story(variant=book)
    game.moor_marines(*("A-1" if each == ship else "F-1" for each in range(3)))
    assert game.round(places=["A-1", "A-1", "F-1", "F-1", "F-1"]).crew.cannonballs == cannonballs


def test_a_step_reaches_the_squares_that_the_book_lists_and_the_two_that_it_forgets():
    def near(square):
        return {coordinates(other) for other in range(SQUARES) if around(square_of(square)) >> other & 1} - {square}

    assert near(BASE) == {"C-1", "B-1", "B-2", "B-3", "D-1", "D-2"} | {"C-3", "D-3"}
    assert "E-6" in near("E-5")
    assert (near("A-6"), near("F-1")) == ({"A-5", "B-5", "B-6"}, {"E-1", "E-2", "F-2"})


@pytest.mark.parametrize("offered", [("C-2", "B-3"), ("B-3", "C-2")])
def test_with_no_mission_a_sensible_crew_takes_alabasta_over_enies_lobby(book, offered):
    assert story(variant=book).round(places=offered).where() == "B-3"
