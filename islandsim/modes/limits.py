"""The board's shape, and the most of everything that a game has room for."""

LINES, NUMBERS = "ABCDEF", 6
SQUARES = len(LINES) * NUMBERS  # numbered line by line, from A-1
NEW_WORLD = LINES.index("E") * NUMBERS  # its first square

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_ROUNDS = 20
MAX_POINTS = 200  # of one mission, token, event or flag
MAX_CANNONBALLS = 99  # of one blow, and the spaces of one ship
MAX_DRAWS = 9  # cards at one time, of any kind

MAX_CAST = 400  # the different fighters of all islands, decks and crews
MAX_CREWS = 24  # that a player of Battle Crews may choose from
MAX_MEMBERS = 20  # of one crew, before any is recruited
MAX_FOES = 32  # of one island, or of one deck of enemies
MAX_ENEMY_DECKS = 12
MAX_MISSIONS = 60
MAX_TOKENS = MAX_EVENTS = 60  # different ones
MAX_MARINE_SHIPS = 8
