"""What can be done: an entry for each effect, then idioms that mean the same as other words, then a card's own."""

from islandsim.abilities import MAX_ROUNDS, MAX_THROWN, MAX_TOKENS, CardEffect, Do, Duration, Effect, Span, When
from islandsim.content.language.notation import Caught, Phrase
from islandsim.content.language.terms import Mark, Terms, Unclear
from islandsim.fights import records
from islandsim.fights.records import FACES, MAX_DAMAGE, MAX_DICE, MAX_ENERGIES, SLOTS

MAX_DEFENCE = 99
MAX_SKIPS = 9


def effect(do: Do, said: str, most: int, meaning: str, *wordings: str) -> tuple[Do, Phrase]:
    def means(caught: Caught) -> Terms:
        amount = caught.amount()
        if not 1 <= amount.most <= most or amount.dice > MAX_THROWN or "0d" in caught.get("amount", "")[:2]:
            raise Unclear(f"The number must be from 1 to {most}, not {amount.most}, and of {MAX_THROWN} dice at most.")
        return Terms((Effect(do, amount, caught.faces()),)) + _of_which_attack(caught.get("which", ""))

    return do, Phrase(means, wordings, said, meaning, most)


def _of_which_attack(which: str) -> Terms:
    """Of the enemy's: the next, the first, the one at hand, or all."""
    if which in ("next", "first"):
        return Terms(lasts=Duration(Span.ENEMY_ATTACK), when=When.FIGHT_START if which == "first" else None)
    return Terms(marks=Mark.THIS if which else Mark.NONE)


def idiom(means: str, *wordings: str, marks: Mark = Mark.NONE, usual: When | None = None) -> Phrase:
    return Phrase(means, wordings, also=Terms(marks=marks, usual=usual))


_BLOW = (
    "(enemy [{which}] attack|[{which}] incoming attack|[{which}] attack [make] (against|on) you|{which} enemy attack)"
)
_ANY_BLOW = f"({_BLOW}|[{{which}}|all|each] [whole|entire] attack [you take|that (hit|target) you|[that] enemy make])"
_FROM = "[(from|of|on|against) " + _ANY_BLOW + "] <from_blows>"

# fmt: off
EFFECTS = dict((
    effect(
        Do.DAMAGE, "{3} damage on {4+}", MAX_DAMAGE, "Each such die deals so much, whatever the defence. Faces may be listed: 1/3/6.",
        "[<deal>] {n} damage on {faces}",
        "[each|any|your] [natural] ({faces}|die <showing> {faces}) (count as|be worth|be) {n} (hit|damage)",
    ),
    effect(
        Do.ADD_TO_DICE, "add {1} to dice", FACES - 1, "Raises each face, up to 6.",
        "(add|[<gain>] plus) {n} (to|on) <dice>",
        "increase <dice> by {n}",
        "<dice> (<gain> plus {n}|(count|be) [as] {n} higher|[be] increase by {n})",
        "treat <dice> as {n} higher",
    ),
    effect(
        Do.MORE_DICE, "roll {1} more dice", MAX_DICE - 1, "",
        "(roll|<gain>|use|add|attack with) {n} more die [than (usual|normal)]",
        "[roll|<gain>|attack with] plus {n} (die|[to] attack)",
        "(add|gain) {n} die [to ([your] (pool|die pool|roll)|attack)]",
        "(give|grant) you ({n} more|plus {n}) die",
        "gain {n} attack",
        "[be (roll|make) with] {n} more die",
        "increase your attack by {n} [die]",
        "your attack [be] increase by {n} [die]",
    ),
    effect(
        Do.REROLL_ALL, "reroll all", 1, "Rerolls a poor roll.",
        "reroll (all [your] [die]|[your] die|[your] [whole|entire] (attack roll|attack|roll))",
        "roll (all [your] die|your die|your [whole|entire] attack) (again|a second time)",
    ),
    effect(
        Do.REROLL, "reroll {2} dice", MAX_DICE, "Rerolls poor dice.",
        "reroll [up to|any] {n} [more] die <best>",
        "roll [up to] {n} die <best> again",
        "roll again [up to] {n} die",
        "reroll your [{n}] (lowest|worst) [{n}] die",
        "<gain> {n} [free] reroll",
    ),
    effect(
        Do.ENEMY_REROLLS_ALL, "enemy rerolls all", 1, "Has the enemy reroll a good roll.",
        "enemy reroll (all [enemy] [die]|[enemy] die|enemy [whole|entire] (attack roll|attack|roll))",
        "enemy roll (all [enemy]|enemy) die again",
        "reroll all enemy die",
    ),
    effect(
        Do.ENEMY_REROLLS_ANY, "enemy rerolls any", 1, "Has the enemy reroll good dice.",
        "enemy reroll any [number of] [enemy] [die] <best>",
        "enemy reroll [enemy] die (of your choice|you choose)",
        "reroll any [number of] enemy die",
    ),
    effect(
        Do.ENEMY_LOSES_DICE, "enemy loses {1} dice", MAX_DICE, "The enemy rolls fewer dice.",
        "enemy (lose {n} [enemy] die|lose {n} attack die|(roll|have|get|use|attack with) ({n} less die|minus {n} die|minus {n} attack))",
        f"{_BLOW} (roll|have|get|use|be make with) ({{n}} less|minus {{n}}) die",
        f"{_BLOW} lose {{n}} die",
        "(reduce|lower) (<enemy_attack>|enemy die) by {n} die",
        "(reduce|lower) <enemy_attack> by {n}",
        "<enemy_attack> [be] reduce by {n} [die]",
        "(remove|take) {n} die from enemy [pool|die pool]",
        "(enemy [:] minus {n} die|minus {n} enemy die)",
    ),
    effect(
        Do.ENEMY_LOSES_DEFENCE, "enemy loses {2} defence", MAX_DEFENCE, "The enemy is easier to hit.",
        "enemy (lose {n}|(have|get|take) (minus {n} [to]|{n} less)) defence",
        "(reduce|lower) <enemy_defence> by {n}",
        "<enemy_defence> ([be] reduce|drop|fall|go down) by {n}",
        "<enemy_defence> (be|count [as]) {n} (lower|less)",
        "(treat|count) <enemy_defence> as {n} (lower|less)",
        "(ignore {n} [point] [of]|subtract {n} from|minus {n} [to]) <enemy_defence>",
        "ignore {n} defence",
        "enemy (defence minus {n}|minus {n} defence)",
    ),
    effect(
        Do.DODGE, "dodge {2} dice", MAX_DICE, "Ignores the enemy's best dice.",
        "dodge [up to] {n} die <from_blows>",
        "(<stop>|discard) [up to] {n} (<enemy_die>|[enemy|incoming] hit) <from_blows> <best>",
        "<stop> [up to] {n} (die|incoming die) <from_blows>",
        "(<stop>|discard|remove) enemy [{n}] (best|highest) [{n}] (die|hit)",
        "(<stop>|discard|remove) (best|highest) (enemy die|die (of|from|in) [each] enemy (attack|roll))",
        "enemy discard enemy [{n}] (best|highest) die",
        "<stop> first [{n}] hit (of|from|in) each [enemy] attack [against you]",
        "enemy (best|highest) die be (ignore|cancel|discarded)",
    ),
    effect(
        Do.LESS_DAMAGE, "take {2} less damage", MAX_DAMAGE, "From each roll.",
        f"(take {{amount}} less damage|lose {{amount}} less energy|take minus {{amount}} damage) {_FROM}",
        f"reduce (<damage_taken>|[all] damage|that damage|it) {_FROM} by {{amount}}",
        f"<damage_taken> {_FROM} [be] reduce by {{amount}}",
        "<stop> first damage (of|from|in) each [enemy] attack",
        f"first {{amount}} damage {_FROM} be (ignore|cancel|blocked|absorbed|prevented)",
        f"<stop> [up to] {{amount}} damage [you take] {_FROM}",
        "<stop> first {amount} damage [you take|deal to you] [from|of|in|by] (each|per|any) [enemy] (attack|round|turn)",
        f"(enemy|[each|all] {_BLOW}) <deal> ({{amount}} less|minus {{amount}}) damage [to you]",
    ),
    effect(
        Do.BLOCKS, "block ability {1}", SLOTS, "Turns off that ability of the enemy.",
        "(block|disable|cancel|negate|nullify|ignore|turn off|switch off|shut down|seal) [enemy] (ability {n}|{nth} ability)",
        "(enemy cannot use|(stop|prevent) enemy [from] use) [enemy] (ability {n}|{nth} ability)",
        "enemy (ability {n}|{nth} ability) (be (blocked|disabled|cancel|negated|nullified|[turned|switched] off)|do not work|have no effect)",
        "enemy lose [enemy] (ability {n}|{nth} ability)",
    ),
    effect(
        Do.STEAL, "steal {5} points", 999, "In Battle Crews, from a crew whose character it beats.",
        "steal {n} [victory] point [from (1 more|a|enemy|that|other) (team|crew|player)|from enemy]",
    ),
    effect(
        Do.FEWER_DICE, "roll {1} fewer dice", MAX_DICE, "",
        "(roll|<gain>|attack with) ({n} less|minus {n}) die",
        "lose {n} die",
    ),
    effect(
        Do.REROLL_FACES, "reroll {1s}", 1, "",
        "reroll [all|any|each] [your] {plural} [you roll]",
        "reroll [all|any|each] [your] [attack] (die|result|roll) <showing> {faces}",
        "reroll (any|each) {faces} [you roll]",
        "roll [all|any|each] [your] ({plural}|die <showing> {faces}) again",
        "[all|any|each] [your] ({plural}|die <showing> {faces}) (be reroll|be roll again|get a second roll)",
    ),
    effect(
        Do.REROLL_MISSES, "reroll misses", 1, "",
        "reroll [all|any|each] [your] ((miss|failed) [die|roll]|die <missed>)",
        "roll [all|any|each] [your] (miss [die]|die <missed>) again",
        "roll again [all|any|each] [your] (miss [die]|die <missed>)",
    ),
    effect(
        Do.REROLL_SOME_MISSES, "reroll {2} misses", MAX_DICE, "",
        "reroll [up to|any] {n} ((miss|failed) [die]|die <missed>)",
        "roll [up to] {n} (miss [die]|die <missed>) again",
    ),
    effect(
        Do.REROLL_ANY, "reroll any", 1, "Rerolls every poor die.",
        "reroll (any [number of|or all] [your] [die] <best>|as many [of] [your] die as you (like|want|wish)|die of your choice)",
        "reroll any [your] die you (like|want|wish)",
        "roll any [number of] [your] die again",
    ),
    effect(
        Do.TURN_DICE, "turn {1} dice to {6}", MAX_DICE, "The poorest.",
        "(turn|change|set|flip|convert) [up to|any] {n} die <best> (to|into) [show] {face}",
        "(turn|change|set|flip|convert) your (lowest|worst) die (to|into) {face}",
        "(treat|count) {n} die as {face}",
        "({n}|your (lowest|worst)) die (become|count as) {face}",
    ),
    effect(
        Do.TURN_FACES, "count {1s} as {6}", FACES, "",
        "(treat|count|turn|change|convert) [all|any|each] [your] ({plural}|die <showing> {faces}|(any|each) {faces}) [you roll] (as|to|into) {becomes}",
        "([all|any] [your] {plural}|(any|each) {faces}|[your] die <showing> {faces}) [you roll] (count as|become|be treated as) {becomes}",
    ),
    effect(
        Do.MISS_TO_HIT, "turn {1} misses into a hit", MAX_DICE, "",
        "(turn|change|convert|flip) [up to] {n} (miss [die]|die <missed>) (to|into) [a] hit",
        "(treat|count) {n} miss [die] as [a] hit",
        "{n} (miss [die]|die <missed>) (become|count as) [a] hit",
    ),
    effect(
        Do.NEAR_MISS_TO_HIT, "turn {1} near misses into a hit", MAX_DICE, "A die that misses by 1.",
        "(turn|change|convert) {n} (near miss|die that miss by [exactly] 1) (to|into) [a] hit",
        "{n} (near miss|die that miss by [exactly] 1) (become|count as) [a] hit",
    ),
    effect(
        Do.EXPLODE, "{6s} explode", 1, "Each adds a die, which may explode too.",
        "[all|each|any] [your] {faces} [you roll] explode",
        "[your] die explode on {faces}",
        "exploding {plural}",
        "[each|any] [your] {faces} [you roll] (add|grant|give [you]|you roll|gain [you]) 1 more die",
    ),
    effect(
        Do.EXTRA_DAMAGE, "{2} extra damage", MAX_DAMAGE, "If the roll deals any, or each time that a pattern counts.",
        "[<deal>|add|gain] ({amount} more|plus {amount}) damage [to enemy]",
        "<deal> {amount} more",
        "add {amount} (damage [to total]|to (<damage_dealt>|damage))",
        "enemy (lose {amount} more [energy]|take ({amount} more|plus {amount}) damage)",
        "increase (<damage_dealt>|damage) by {amount}",
        "<damage_dealt> [be] increase by {amount}",
    ),
    effect(
        Do.DOUBLE_DAMAGE, "double damage", 1, "",
        "[<deal>] (double|twice [as much]|2 (x|×)) damage [to enemy]",
        "double (<damage_dealt>|all damage|that damage|its damage|total damage)",
        "(<damage_dealt>|[all] damage) be doubled",
        "enemy (take double damage|lose (double|twice as many) energy)",
    ),
    effect(
        Do.TRIPLE_DAMAGE, "triple damage", 1, "",
        "[<deal>] (triple|3 (x|×|time)) damage [to enemy]",
        "triple (<damage_dealt>|all damage|that damage|total damage)",
        "(<damage_dealt>|[all] damage) be tripled",
    ),
    effect(
        Do.ENEMY_REROLLS, "enemy rerolls {2} dice", MAX_DICE, "",
        "enemy reroll [up to] {n} ([enemy] [best|highest] die|[enemy] hit|successful die) <best>",
        "enemy reroll enemy [{n}] (best|highest) [{n}] die",
        "enemy roll [up to] {n} [enemy] die <best> again",
        "reroll [up to] {n} enemy die <best>",
    ),
    effect(
        Do.ENEMY_REROLLS_FACES, "enemy rerolls {6s}", 1, "",
        "enemy reroll [all|any|each] [enemy] ({plural}|die <showing> {faces}) [enemy roll]",
        "enemy reroll (any|each) {faces} [enemy roll]",
        "enemy {plural} be reroll",
    ),
    effect(
        Do.ENEMY_REROLLS_HITS, "enemy rerolls hits", 1, "",
        "enemy reroll [all|each] [enemy] (hit|die [that|which] hit)",
    ),
    effect(
        Do.TURN_ENEMY_DICE, "turn {1} enemy dice to {1}", MAX_DICE, "The best.",
        "(turn|change|set|flip) ([up to] {n} enemy die <best>|enemy [{n}] (best|highest) die) (to|into) {face}",
        "enemy (best|highest) die (become|count as) {face}",
    ),
    effect(
        Do.FACES_MISS, "enemy {6s} miss", 1, "",
        "[all] enemy ({plural}|die <showing> {faces}) (miss [you]|(count as|be) [a] miss|do not (hit [you]|count)|deal no damage)",
    ),
    effect(
        Do.SUBTRACT_FROM_DICE, "subtract {1} from enemy dice", FACES - 1, "Lowers each face, down to 1.",
        "(subtract {n} from|minus {n} (to|on|from)) <enemy_dice>",
        "(reduce|lower) <enemy_dice> by {n}",
        "<enemy_dice> (<gain> minus {n}|(count|be) [as] {n} lower|[be] reduce by {n})",
        "enemy (subtract {n} from|<gain> minus {n} (to|on)) (<enemy_dice>|[each|all] (die|roll))",
    ),
    effect(
        Do.GAIN_DEFENCE, "gain {1} defence", MAX_DEFENCE, "",
        "(gain {n}|[<gain>] (plus {n} [to [your]]|{n} more)|add {n} to [your]) defence",
        "increase [your] defence by {n}",
        "[your] defence (([be] increase|rise|go up) by {n}|(be|count [as]) {n} higher|plus {n})",
    ),
    effect(
        Do.LOSE_DEFENCE, "lose {1} defence", MAX_DEFENCE, "",
        "(lose {n}|[<gain>] (minus {n} [to [your]]|{n} less)) defence",
        "(reduce|lower) your defence by {n}",
        "your defence (([be] reduce|drop|fall|go down) by {n}|(be|count [as]) {n} lower)",
    ),
    effect(
        Do.WEAKER_DICE, "enemy dice deal {1} less damage", MAX_DAMAGE, "",
        "([each|all] enemy (die|hit)|each (die|hit) ([roll] against you|you take)) <deal> {n} less [damage] [to you]",
        "take {n} less damage (from each|per) [enemy] (die|hit)",
        "reduce damage (of|from) each [enemy] (die|hit) by {n}",
    ),
    effect(
        Do.CANCEL_HITS, "cancel each hit on {5+}", 1, "A die for each hit.",
        "<stop> each [enemy|incoming] hit [against you|you take] on [a roll of] {faces}",
        "save [on] {faces} (against|for) each hit",
        "each [enemy|incoming] hit [against you] be (cancel|ignore) on [a roll of] {faces}",
        "(roll {thrown} (for each|per) [enemy|incoming] hit [against you|[you] take]|for each [enemy|incoming] hit [against you|[you] take] [,] [you] roll {thrown}) [:|,|.|;] [and] "
        "(on [a roll of] {faces} [,] [you] (<stop> (it|that hit|hit)|(it|that hit|hit) (be (cancel|ignore|blocked|negated|dodged)|miss))"
        "|<stop> (it|that hit|hit) on {faces}|[each] {faces} <stop> (it|that hit|{n} hit))",
    ),
    effect(
        Do.HALF_DAMAGE, "take half damage", 1, "Rounded up.",
        f"(take [only] half [of] [all] damage|lose [only] half as many energy) {_FROM}",
        f"halve (<damage_taken>|[all|that] damage|it) {_FROM}",
        f"(<damage_taken>|damage) {_FROM} be halve",
        f"(enemy|[each|all] {_BLOW}) <deal> [only] half damage [to you]",
        "reduce <damage_taken> by half",
    ),
    effect(Do.HALF_ROUNDED_DOWN, "take half damage rounded down", 1, ""),
    effect(
        Do.DAMAGE_CAP, "take at most {5} damage", MAX_DAMAGE, "From each roll.",
        "(take {most} damage|lose {most} energy|(never|cannot) (take|lose) over {n} (damage|energy)) "
        "[(from|in|to|per) [a|any|each] [1] [enemy] (attack|roll)|at once|at a time]",
        "no [1] [enemy] attack (deal|take|cost|you lose) [you] over {n} (damage|energy) [(to|from) you]",
        f"[each|all] {_BLOW} (<deal> {{most}}|(cannot|never) <deal> over {{n}}) damage [to you]",
        "<damage_taken> [(from|per) [a|any|each] [1] attack] be (capped at|limited to) {n} [per attack]",
    ),
    effect(
        Do.IGNORE_UP_TO, "ignore attacks of {2} damage or less", MAX_DAMAGE, "",
        "(ignore|take no damage from) [a|any|each|all] [enemy] attack (of|that [would] deal|deal) {most} damage",
        "[a|any] [enemy] attack (of|that [would] deal|deal) {most} damage [to you] (be ignore|(deal|do) (none|nothing|no damage) [to you]|have no effect)",
    ),
    effect(
        Do.IGNORE_FROM, "ignore attacks of {6} damage or more", MAX_DAMAGE, "",
        "(<stop>|take no damage from) [a|any|each|all] [enemy] attack (of|that [would] deal|deal) {least} damage",
    ),
    effect(
        Do.NO_DAMAGE, "take no damage", 1, "From a roll.",
        f"(take no damage|lose no energy|cannot (take damage|lose energy|be (hurt|damaged|hit))|[be|become] (immune to [all] (damage|attack)|invulnerable|untouchable|intangible)) {_FROM}",
        f"<stop> ({_ANY_BLOW}|<damage_taken> {_FROM}|[all] [of] [that] damage {_FROM}) [completely|entirely]",
        f"(completely|entirely) <stop> {_ANY_BLOW}",
        f"{_BLOW} (<deal> (no damage|nothing) [to you]|miss [you] [completely|entirely]|be (cancel|ignore|negated|dodged|blocked)|have no effect)",
        "(attack|that attack) (miss [you] [completely|entirely]|be (cancel|ignore|negated|dodged|blocked))",
        "enemy <deal> no damage [to you]",
    ),
    effect(
        Do.SAVE, "save on {5+}", 1, "A die for each energy that would be lost.",
        "(save [each (energy|damage)] on|<stop> each (damage|energy [you would] lose) on) [a roll of] {faces}",
        "[<gain>] {faces} save",
        "(roll {thrown} (for each|per) (energy|damage) [[you [would]] (lose|take)]|(for each (energy|damage) [you [would]]|whenever you would) (lose|take) [(a|1) (energy|damage)] [,] [you] roll {thrown}) [:|,|.|;] [and] "
        "(on [a roll of] {faces} [,] [you] ((<stop>|save|keep|do not lose) (it|that energy|that damage)|(it|that energy|that damage) be (saved|ignore|prevented|not lose))"
        "|(<stop>|save|keep) it on {faces}|[each] {faces} (<stop>|save) (it|1 [damage|energy]))",
    ),
    effect(
        Do.STRIKE_FIRST, "strike first", 1, "Whatever the initiative.",
        "(strike|attack|go|act|move) (first|before enemy)",
        "enemy (strike|attack|go|act) (second|last)",
        "([<gain>] first strike|(win|take|have|seize) initiative)",
    ),
    effect(
        Do.DEAL, "deal {3} damage", MAX_DAMAGE, "No attack: nothing reduces it.",
        "(<deal>|reflect|return) [enemy] {amount} [direct|unblockable] damage <to_enemy>",
        "{amount} (direct|unblockable) damage <to_enemy>",
        "(strike|hit) back for {amount} [damage]",
        "(counter attack|counterattack|counter|retaliate) for {amount} [damage]",
    ),
    effect(
        Do.LOSE, "lose {3} energies", MAX_ENERGIES, "",
        "((lose|cost you) {amount} energy|take {amount} [recoil] damage|[deal] {amount} damage to you) [you|too|as well]",
    ),
    effect(
        Do.HEAL, "heal {2}", MAX_ENERGIES, "Up to the printed energies.",
        "heal [you] [for|by|up to] {amount} [[lose] energy|damage|wound]",
        "(gain|get back) {amount} energy [back]",
        "get {amount} energy back",
    ),
    effect(
        Do.SURVIVE, "survive with {1} energies", MAX_ENERGIES, "When knocked out.",
        "(survive [a knocked_out [blow]|a (lethal|fatal|killing) (blow|attack|hit)]|stay [in fight|standing|up|alive]|remain [standing]|be left|<back>|keep fighting|hang on) "
        "[instead] (with|at|on) {amount} [energy] [left|remaining]",
        "(drop to|go to|keep|set your energy to) {amount} [energy] instead",
    ),
    effect(
        Do.POISON, "poison {1}", MAX_DAMAGE, "Lost as each of the enemy's turns starts. Poisons add up.",
        "[apply|deal|add] poison [enemy] [for] {amount} [to enemy]",
        "(apply|deal|add|give [enemy]|put|place|enemy (gain|get|take)) {amount} poison [token|counter] [(to|on) enemy]",
        "enemy (gain|get|take) poison {amount}",
        "enemy (be|become) poisoned [for] {amount}",
        "(poison enemy|enemy (be|become) poisoned) [:|,|.|;] [and|so|against poisoned enemy ,] [enemy] [then] (lose {amount} energy|take {amount} damage) "
        "(at start of each [enemy] turn|at start of enemy turn|(each|per|a) [enemy] (turn|round))",
        "(poison enemy|enemy (be|become) poisoned) (:|for) {amount} (energy|damage) (each|per|a) (turn|round)",
    ),
    effect(
        Do.ATTACK_AGAIN, "attack again", 1, "A further attack gives no third.",
        "(attack|strike) (again|a second time|twice [in a row]|once more)",
        "(make|take|get|gain|have) (1 more|a second|a free) (attack|turn) [[right] after this (1|attack)]",
        "(make|get|have) 2 attack",
    ),
    effect(
        Do.ENEMY_SKIPS, "enemy skips {1} attacks", MAX_SKIPS, "",
        "enemy (skip|lose|miss|forfeit) ({n}|enemy [next [{n}]]|next) (attack|turn)",
        "enemy (cannot|do not) attack ([on|during] [enemy] next turn|next round|for {n} turn)",
        "skip enemy next (attack|turn)",
    ),
    effect(
        Do.SKIP, "skip {1} attacks", MAX_SKIPS, "At the start of your turn, this turn's.",
        "(skip|forfeit) {n} (attack|turn)",
    ),
    effect(
        Do.GAIN_TOKENS, "gain {1} tokens", MAX_TOKENS, "",
        "(gain|get|take|add|collect|store|heal|(give|grant) you) {n} [more] token",
        "(put|place) {n} token on (you|this card|your card)",
    ),
))

STARTS_WITH = Phrase(
    lambda caught: Terms(tokens=caught.within(MAX_TOKENS)),
    ("(start|enter) [[each|a] fight] with {n} token", "have {n} token [at start of [each] fight]"),
    "start with {3} tokens", "A fighter has one heap of them.", MAX_TOKENS,
)


def _refused(advice: str, *wordings: str) -> Phrase:
    def means(_: Caught) -> Terms:
        raise Unclear(advice)

    return Phrase(means, wordings)


IDIOMS = (
    STARTS_WITH,
    idiom(
        "deal {amount} damage",
        "enemy (lose {amount} energy|take {amount} damage) [too|as well|in return|back]",
        "{amount} damage [to enemy]",
        "cost enemy {amount} energy",
        "(hit|strike|attack|blast|smash|slash|punch|kick|shoot) [enemy] for {amount} damage",
        marks=Mark.BLOW,
    ),
    idiom("poison 1", "poison enemy", "enemy (be|become) poisoned", marks=Mark.VAGUE),
    idiom("lose {amount} energy", "(pay|sacrifice|give up|burn) {amount} [your] energy", marks=Mark.COST),
    idiom("deal {n} damage and heal {n}", "(steal|drain|absorb) {n} energy [from enemy]"),
    idiom("when hurt deal {amount} damage", "(whoever|anyone who|[a|any|each] enemy (who|that)) (hit|hurt|wound|damage) you [with a attack] (lose {amount} energy|take {amount} damage) [too|as well|in return]"),
    idiom("{amount} more damage", "[a|any|each] [your] attack [of your] that (hit|deal [any] damage) deal {amount} more [damage]"),
    idiom("when hurt lose {amount} energy", "[a|any|each] attack that (hit|hurt|damage|wound) you (cost you {amount} more energy|deal {amount} more damage)", "(take {amount} more [damage]|lose {amount} more energy) (from [each|all|any] [enemy] attack [that hit you]|<when> [you be] (hit|hurt|damaged))"),
    idiom(f"deal {MAX_DAMAGE} damage", "enemy be knocked_out", "(knocked_out|defeat|finish off) enemy", "knock enemy out", "win fight"),
    idiom("take no damage on enemy next {n} attack", "<stop> (next {n} [enemy]|enemy next {n}) attack [[make] against you]"),
    idiom("skip 1 attack", "(skip|lose|miss|forfeit) your next (attack|turn)", "cannot attack ([on|during] [your] next turn|next round)", marks=Mark.LATER),
    idiom("2 damage on {faces}", "[each|any] [your] {faces} [you roll] count (twice|double)"),
    idiom("2 damage on 6", "[each|any] [your] (6|6s) [you roll] deal double damage"),
    idiom("1 damage on {faces}", "[your] [die|attack] hit on {faces}", "[your] {plural} (hit|count as hit)"),
    idiom(f"enemy lose {MAX_DEFENCE} defence", "ignore <enemy_defence>", "(each|all) [your] die hit"),
    idiom("deal {amount} damage and lose {amount} energy", "(both (fighter|player|character|side)|each (fighter|player)|[both] you and enemy [each|both]) (lose {amount} energy|take {amount} damage)"),
    idiom("1 time per fight survive with {amount} energy", "survive [your] first (knocked_out [blow]|(lethal|fatal|killing) (blow|attack|hit)) (with|at|on) {amount} energy [left]"),
    idiom("subtract {n} from enemy die", "enemy die be (at|roll at) minus {n}"),
    idiom("gain {n} defence", "enemy need ({n} (higher|more)|plus {n}) to hit [you]"),
    idiom(
        "block ability 1 and block ability 2",
        "(block|disable|cancel|negate|nullify|ignore|turn off|switch off|shut down|seal) ([both|all] [of] enemy [2] ability|both ability|[enemy] ability 1 and [ability] 2)",
        "enemy (cannot use|lose) [either|any|both|all] [of] [enemy] (ability 1 (and|or) [ability] 2|ability)",
        "[both|all] [of] enemy ability (be (blocked|disabled|cancel|negated|nullified|[turned|switched] off)|do not work|have no effect)",
    ),
    idiom("{n} time per fight take no damage", "<stop> {n} [enemy] attack (per|each|a|in each) fight"),
    idiom("in first {n} round take no damage", "<stop> (first {n} [enemy]|enemy first {n}) attack [[make] against you]"),
    idiom("at start of fight enemy skip 1 attack", "enemy (skip|lose|miss) enemy first (attack|turn)", "enemy cannot attack (in|during) (first round|round 1)"),
    idiom("ignore attack of 1- damage", "a attack that would take exactly 1 energy from you take none"),
    idiom(f"heal {MAX_ENERGIES}", "heal (all [your] [lose] (energy|damage)|[back] to full [energy]|fully|completely)", "fully heal"),
    idiom(f"survive with {MAX_ENERGIES} energy", "(survive|<back>) (with|at) (all [your]|full) energy"),
    idiom("strike first", "(strike|attack|go) first [in] each round", marks=Mark.WHOLE_ON_A_CARD),
    _refused('Say how many, as in "reroll 2 dice".', "reroll (several|some) die", "roll (several|some) die again"),
    _refused('Say how many, as in "enemy loses 1 die".', "reduce <enemy_attack>"),
    _refused('Say how many, as in "steal 5 points".', "steal [victory] point [from (1 more|a) (team|crew)]"),
    idiom("take no damage on this attack", "<stop> [all of] it [completely|entirely]", "take none"),
)


def _card(kind: int, said: str, most: int, meaning: str, *wordings: str) -> tuple[int, Phrase]:
    def means(caught: Caught) -> Terms:
        return Terms(card=CardEffect(kind, caught.within(most), caught.get("weakness", "")))

    return kind, Phrase(means, wordings, said, meaning, most)


CARD_KINDS = dict((
    _card(records.DAMAGE, "{10} damage", MAX_DAMAGE, "The attack, dealt whatever the defence."),
    _card(
        records.ARMAMENT, "{11} armament damage", MAX_DAMAGE, "Damage, or an answer to a lower Armament Haki.",
        "[deal] {n} armament [haki] damage",
    ),
    _card(
        records.COUNTER, "cancel an attack card", 1, "Answers a card of the attack deck, as Counter does.",
        "(cancel|counter|negate) [a|1|any] [enemy] attack card [[that] enemy [have] play|play (by enemy|against you)]",
    ),
    _card(
        records.OBSERVATION, "cancel anything", 1, "Answers a roll or a card, as Observation Haki does.",
        "(cancel|counter|negate|dodge) (anything|[a|1|any] [enemy] ((attack|roll|die) or [a|any] card [attack]|card or [a|any] (attack|roll|die) [attack]))",
    ),
    _card(
        records.WEAKNESS, "exploit {fear} for {1} rounds", MAX_ROUNDS, "Turns off the abilities of an enemy with that weakness.",
        "exploit [enemy] {weakness} [weakness] for {n} round",
    ),
    _card(records.MORE_DICE, "roll {2} more dice", records.MAX_BOOST_DICE, "Boosts one roll."),
    _card(records.ADD_TO_DICE, "add {1} to dice", FACES - 1, "Raises each face of one roll."),
    _card(records.HEAL, "heal {5}", MAX_ENERGIES, "Gives back energies."),
    _card(records.FLEE, "flee", 1, "Ends the fight in a draw.", "(flee|escape|run away|retreat) [[from] [this] fight] [(:|.|and) (fight|it) (end in|be) a draw]"),
))
# fmt: on
