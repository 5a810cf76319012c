"""Two fighters made ready to fight. Working out a duel takes longer than fighting it, so duels are remembered."""

from islandsim.kernel.pairing import duel_of, prepare_duel, prepare_forms
from islandsim.modes.state import DUELS_KEPT, Game
from simcore.jit.bits import never_negative
from simcore.jit.decorators import inlined


@inlined
def pair_up(game: Game, pair: tuple[int, int]) -> None:
    pairing, pieces = game.pairing, game.pieces
    for side in range(2):
        printed, placed = pieces.fighters[pair[side]], pairing.fighters[side]
        placed.form_count = printed.form_count
        for form in range(printed.form_count):
            placed.forms[form] = printed.forms[form]
    prepare_forms(pairing)
    first, first_other = pieces.characters[pair[0]].first_form, pieces.characters[pair[1]].first_form
    for form in range(pairing.fighters[0].form_count):
        for other in range(pairing.fighters[1].form_count):
            wanted = 1 + (first_other + other) * pieces.form_count + first + form
            place = never_negative(wanted & DUELS_KEPT - 1)
            if game.kept_for[place] != wanted:
                game.kept_for[place] = wanted
                prepare_duel(game.kept_duels[place], pairing, (form, other), game.rules)
            pairing.duels[duel_of(form, other)] = game.kept_duels[place]
