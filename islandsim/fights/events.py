"""What a fight writes on the tape, and what it may read from it."""

(
    TRANSFORMS,  # the die, the form
    STARTS,  # whether a coin decided
    DRAWS_WEAKNESS,  # which of the six
    HOLDS,  # the card, whether it is usable
    ROUND,  # its number
    DIE,  # the face; the dice of a throw come before the step that threw them
    ROLLS,  # this and the five steps below: the number of dice, the total worth afterwards
    REROLLS_ALL,
    REROLLS_SOME,
    MUST_REROLL_ALL,
    MUST_REROLL_SOME,
    IS_DODGED,
    IS_SOFTENED,  # by how much, the damage afterwards
    PLAYS,  # the card
    ANSWERS,  # the card
    IS_WEAKENED,  # for how many rounds
    HEALS,  # by how much, the wounds afterwards
    IS_HIT,  # for how much, the wounds afterwards
    IS_POISONED,  # as a turn starts; the loss follows
    STRIKES_FIRST,  # in this round, against the initiatives
    SKIPS,  # an attack
    # Of scripts. All but the first have the effect's slot as their fourth number.
    CASTS,  # the face of a die that is no attack; such dice come before what they were cast for
    SPENDS,  # the price, the tokens afterwards, the uses that are left if they are limited
    TRIES,  # how many tries, how many succeeded
    TAKES_STEP,  # the kind, the dice or the damage that it changed, the damage afterwards
    ACTS,  # the kind, the amount, the place in the kit
    APPLIES,  # 0, 0, the place in the kit: its conditions hold for the coming roll
) = range(27)

# Channels of scripted outcomes. The last two have one for each side: `DICE + side`.
OPENING = 0  # both transformation dice, from 1 to 6, then the side that wins a tie
DICE = 1  # faces, from 1 to 6
CHOICES = 3  # at each chance to play a card: its place in the hand, or any other number for none
