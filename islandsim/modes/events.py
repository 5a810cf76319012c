"""What a whole game writes on the tape, and what it may read from it, after those of the fight.

`who` is a crew's seat. A character is given as a fighter, then its place in the crew.
"""

(
    ROUND_BEGINS,  # its number
    TURN_BEGINS,
    GAMEMASTER_PLAYS,
    TAKES_MISSION,  # the mission
    DRAWS_CARD,  # the card
    DISCARDS,  # the card
    HEALS_AT_SEA,  # the character, the card, the wounds afterwards
    COMES_BACK,  # the character
    FOE_DRAWS_CARD,  # the card
    FIGHTS_FOE,  # the character, the enemy's fighter, the pile; the fight's own notes follow, with the crew as side 0
    FIGHTS_RIVAL,  # the character, the enemy's fighter, the rival's seat
    FIGHT_ENDS,  # the winning side or `NOBODY`, the wounds of each side, the rounds
    GOES_FACE_DOWN,  # the character, the round of its return
    GOES_TO_PRISON,  # the character
    IS_CAPTURED,  # the character
    IS_HALVED,  # the character, the energies left
    IS_RECRUITED,  # the character, the seat of its new crew
    SCORES,  # the source, the points
    DRAWS_LOG_POSE,  # the square
    ROLLS_SQUARE,  # the square
    SAILS,  # the square, the one before
    SHIP_IS_HIT,  # the cannonballs taken, those dodged, those aboard afterwards
    REPAIRS,  # whether it is cut off from Water Seven
    TRIES_RESCUE,  # the character
    FREES_PRISONERS,  # how many
    MARINES_SAIL,  # the ship, the square, whether it was beaten; of no crew
    MEETS_MARINES,  # the ship
    COMPLETES_MISSION,  # the mission
    HIDES_TOKEN,  # the token, the square; of no crew
    REVEALS_TOKEN,  # the token
    TAKES_TOKEN,  # the token, from which seat
    DRAWS_EVENT,  # the event
    ENTERS_NEW_WORLD,
    PLANTS_FLAG,  # the character, the square
    LOSES_FLAG,  # the square
    CHALLENGES,  # the rival's seat, `DUEL` or `DAVY_BACK`
    WINS_COLOSSEUM,
    IS_DRIVEN_OFF,  # by a guard
) = range(32, 70)

# Channels of scripted outcomes.
(
    CARDS,  # each card that is drawn, by a crew or for its enemy
    FOES,  # each enemy that is drawn: its place in the pile
    PLACES,  # each square that is rolled, and each Log Pose card
    EVENTS,
    FIGHTERS,  # each character that a crew chooses for a fight or a rescue: its place
    DECKS,  # each deck that is chosen, by a crew or for its enemy
    MOVES,  # every other choice: see `players/choices.py`
) = range(5, 12)
