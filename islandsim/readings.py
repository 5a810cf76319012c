"""Each reading of each unclear rule, in words that can follow "if"."""

READINGS = {
    "knockout=at_zero": "a fighter with no energies left is out",
    "knockout=below_zero": "a fighter with no energies left stays in until hit again",
    "initiative_from=form": "a transformed fighter has the new form's initiative",
    "initiative_from=base": "a transformed fighter keeps the base card's initiative",
    "damage_card=instead_of_dice": "a damage card replaces the roll",
    "damage_card=with_dice": "the dice are rolled after a damage card",
    "weakness_window=any_round": "a weakness card may be played in any round",
    "weakness_window=first_round": "a weakness card may be played only in the first round",
    "card_limit=each": "the limit on cards in a fight is for each side",
    "card_limit=shared": "the limit on cards in a fight is for both sides together",
    "counter_stops=cards": "Counter cancels only cards",
    "counter_stops=cards_and_dice": "Counter can also cancel a roll",
}
