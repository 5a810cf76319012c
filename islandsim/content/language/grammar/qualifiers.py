"""When, by what chance, how often and for how long; and the reminders that a card prints beside its rule."""

from collections.abc import Callable

from islandsim.abilities import (
    DEEDS,
    MAX_ROUNDS,
    MAX_THROWN,
    MAX_TOKENS,
    MAX_USES,
    ON_ENEMY_ROLL,
    Chance,
    Do,
    Duration,
    Pattern,
    Played,
    Shape,
    Span,
    When,
)
from islandsim.content.language.grammar.conditions import CONDITIONS, CROSSINGS
from islandsim.content.language.grammar.effects import idiom
from islandsim.content.language.notation import Caught, Phrase
from islandsim.content.language.terms import OWN, THEIRS, Mark, Terms, Unclear
from islandsim.fights.records import FACES, MAX_DAMAGE, MAX_DICE, MAX_ENERGIES

MAX_LUCKY_DICE = 4  # whose total is a chance
_MOST_OF = {Shape.ALIKE: MAX_DICE, Shape.RUN: FACES, Shape.SOME: MAX_DICE, Shape.SOME_HITS: MAX_DICE, Shape.TOTAL: 120}


def fixed(terms: Terms, *wordings: str, said: str = "", meaning: str = "") -> Phrase:
    return Phrase(lambda _: terms, wordings, said, meaning)


def moment(when: When, said: str, *wordings: str) -> tuple[When, Phrase]:
    def means(caught: Caught) -> Terms:
        return Terms(when=when, marks=Mark.RECURS if "each" in caught else Mark.NONE)

    return when, Phrase(means, wordings, said)


def _always(terms: Terms, *wordings: str) -> Phrase:
    """On a card, `whenever` and `each` make it last."""
    return Phrase(lambda caught: terms + Terms(marks=Mark.WHOLE_ON_A_CARD) if "each" in caught else terms, wordings)


def _coming_turns(caught: Caught) -> Terms:
    when = When.ENEMY_TURN_START if "enemy" in caught else When.TURN_START
    return Terms(when=when, waits=Duration(Span.FIGHT), per_fight=caught.within(MAX_USES), marks=Mark.CARD)


def _attacks(side: Span, *wordings: str) -> Phrase:
    """Until `meaning` counts them in rounds, their number stands in the place of one."""
    return Phrase(
        lambda caught: Terms(lasts=Duration(side, 0 if caught.number() == 1 else caught.within(MAX_USES))), wordings
    )


def _counted(
    shape: Shape, when: When | None = None, size: int = 0, marks: Mark = Mark.NONE
) -> Callable[[Caught], Terms]:
    def means(caught: Caught) -> Terms:
        count = size or (caught.within(_MOST_OF[shape], _slot(caught)) if shape in _MOST_OF else 0)
        if shape in (Shape.ALIKE, Shape.RUN) and count < 2:
            raise Unclear("That takes at least 2 dice.")
        whose = When.ENEMY_DICE if "enemy" in caught else when
        return Terms(when=whose, on=Pattern(shape, count, caught.faces()), marks=marks)

    return means


def _slot(caught: Caught) -> str:
    return "least" if "least" in caught else "n"


def _thrown(caught: Caught, most: int) -> int:
    return Caught(n=caught.get("thrown", "").partition("d")[0].strip().partition(" ")[0] or "1").within(most)


def _chance(caught: Caught) -> Terms:
    dice = _thrown(caught, MAX_LUCKY_DICE)
    return Terms(chance=Chance(caught.faces() or Caught.numbers(caught["totals"], FACES * dice), dice))


def _rounds(caught: Caught, is_ahead: bool = False) -> Terms:
    return Terms(lasts=Duration(Span.ROUNDS, caught.within(MAX_ROUNDS - is_ahead), is_ahead))


_WHEN = "({each_time}|when|if|after)"
_ROLLS = "(<when> (you|{enemy}) (roll|get)|<when> (your|{enemy}) (die|roll|attack [roll]) (show|include|contain|have))"
_ON = f"(on [a roll of]|with|for|<when> roll|{_ROLLS})"
_A_FACE = "[natural] [your] ([die|result|roll] <showing> {faces}|die [that|which] be {faces}|[die|result] {faces}) [result] [[that] you roll|roll]"
_A_HIT = "die ([that|which] (hit|reach <enemy_defence>)|[that|which] [be] (equal to or (over|higher than)|at or over) <enemy_defence>)"
_STRUCK = "(hit|hurt|damaged|injured|struck)"

# fmt: off
MOMENTS = dict((
    moment(
        When.FIGHT_START, "at the start of the fight",
        "(at|on) start of [a|each|any] fight", "(as|when|before) [a|each] fight start", "before ([a|each] fight|first round|round 1)", "start of fight",
    ),
    moment(When.ROUND_START, "at the start of each round", "[at] start of [{each}|a] round", "(as|when) [{each}|a] round start", "before {each} round"),
    moment(When.ROUND_END, "at the end of each round", "[at] end of [{each}|a] round", "(as|when) [{each}|a] round end", "after {each} round"),
    moment(When.TURN_START, "at the start of your turn", "[at] start of [{each}] [your] turn [you take]", "(as|when) your turn start", "before [{each}] your turn"),
    moment(When.TURN_END, "at the end of your turn", "[at] end of [{each}|a] [your] turn", "(as|when) your turn end", "after [{each}] your turn"),
    moment(When.ENEMY_TURN_START, "at the start of the enemy's turn", "[at] start of [{each}] enemy turn", "(as|when) enemy turn start"),
    moment(When.ENEMY_TURN_END, "at the end of the enemy's turn", "[at] end of [{each}] enemy turn", "(as|when) enemy turn end"),
    moment(
        When.HIT, "when you hit",
        f"{_WHEN} (you [have]|[1] your attack|a attack [of your]) ((hit|damage|damaged|wound|wounded|hurt) [[a] enemy]|(deal [any]|deal 1+) damage [to [a] enemy]"
        "|(land|score) (a|1+) (hit|blow|attack)|land|connect) [at least once|with a attack]",
        "(on|after|upon) [a] hit", "(after|with|on) (a|any|{each}) attack that (hit|deal damage)", f"{_WHEN} you hit [enemy] with a attack", f"{_WHEN} you make enemy lose energy", "after ([a|{each}] successful attack|hitting [enemy]|deal damage|damaging enemy)",
        f"{_WHEN} enemy (take damage|be {_STRUCK}) (from|by) (you|your attack)",
    ),
    moment(
        When.MISS, "when you miss",
        f"{_WHEN} (you|[1] your attack) (miss [completely|entirely|a attack|with (a attack|(all|each) [your] die)]|deal (no damage|nothing)|fail to (hit|deal [any] damage|damage enemy)"
        "|do not (hit|deal [any] damage)|(roll|score) no hit)",
        "(on|after) a miss [attack]", f"{_WHEN} (all your die miss|none of your die hit)",
    ),
    moment(
        When.HURT, "when hurt",
        f"{_WHEN} [you] [be|get] {_STRUCK} [by (a [enemy] attack|[a] enemy [attack])]",
        f"{_WHEN} [you] (take [any] damage|take a hit|lose energy) [(from|to) (a [enemy] attack|[a] enemy [attack])]",
        f"{_WHEN} ([a] enemy [attack]|a attack) ((hit|hurt|damage|wound) you|deal damage to you)",
        f"{_WHEN} [a] enemy (hit|land a (hit|blow)|deal damage) [(on|against) you]",
        "({each_time}|after) [you] (be|get) wounded",
    ),
    moment(
        When.ENEMY_MISS, "when the enemy misses",
        f"{_WHEN} ([a] enemy [attack]|a attack (against|on) you) (miss [you] [completely|entirely]|deal (no damage|nothing) [to you]|(score|roll) no hit|fail to (hit|damage|hurt) [you])",
        f"{_WHEN} a attack miss you", f"{_WHEN} [a] enemy miss [a|enemy] attack", f"{_WHEN} you (take no|do not take [any]) damage from [a] [enemy] attack",
    ),
    moment(
        When.KNOCKED_OUT, "when knocked out",
        f"{_WHEN} [you] [would|be] [be|get] knocked_out",
        f"{_WHEN} [you|your energy] [would] ([be] reduce to|drop to|fall to|reach|hit|go to) 0 [energy]",
        f"{_WHEN} you [would] (lose (your last energy|fight|all your energy)|run out of energy|fall|die|go down)",
        f"{_WHEN} (a attack|a blow|a hit|damage|enemy) [would] (knock you out|knocked_out you|defeat you|(reduce|bring|drop|take) you to 0 [energy])",
        f"{_WHEN} you [would] take (lethal|fatal) damage",
        "(on|upon) (knocked_out|defeat|death)", "at 0 energy",
    ),
))

PATTERNS = {
    Shape.FACES: Phrase(
        _counted(Shape.FACES),
        (
            f"(for each|per|on each) {_A_FACE}",
        ),
        "for each {6}", "Counts for each such die.",
    ),
    Shape.HITS: Phrase(
        _counted(Shape.HITS),
        (f"(on each|for each|with each|per) [your] (hit [you (score|land|deal|roll)|scored]|{_A_HIT})", "(for each|per|on each) ({enemy} hit|hit {enemy} (score|land))"),
        "on each hit",
    ),
    Shape.ALIKE: Phrase(
        _counted(Shape.ALIKE),
        (
            f"{_ON} ({{n}}|{{least}}) (of a kind|(matching|identical) (die|number|result|face)|of same (number|face|result)|die (with|show|of) same (number|face|result|value))",
            "<when> [any] ({n}|{least}) [your] die (match|(show|have) same (number|face|result|value))",
        ),
        "on {4} of a kind", "Also doubles and triples. Counts once.",
    ),
    Shape.RUN: Phrase(
        _counted(Shape.RUN),
        (f"{_ON} (a (run|straight|sequence) of ({{n}}|{{least}}) [die|number]|({{n}}|{{least}}) (consecutive (number|die|result)|(number|die) in (a row|sequence))|{{n}} die (run|straight))",),
        "on a run of {4}",
    ),
    Shape.SOME: Phrase(
        _counted(Shape.SOME),
        (f"{_ON} ({{n}}|{{least}}) {{plural}}", "<when> ({n}|{least}) [your|{enemy}] die show {faces}", f"{_ROLLS} ({{least}}|{{n}}) (die <showing> {{faces}}|{{face}})"),
        "when {2} dice show {6}",
    ),
    Shape.MISSES: Phrase(_counted(Shape.MISSES), ("(on each|for each|per|each) [your|{enemy}] (miss [die]|die <missed>)",), "on each miss"),
    Shape.TOTAL: Phrase(
        _counted(Shape.TOTAL),
        ("<when> ((your|{enemy}) (die|roll) (total|add up to)|(total|sum) of (your|{enemy}) (die|roll) (be|reach)|(you|{enemy}) roll a total of) {least}",),
        "when your dice total {20}+",
    ),
    Shape.PAIRS: Phrase(_counted(Shape.PAIRS), ("(on each|for each|per|each) [{enemy}] (pair|matching pair) [(among|in) your (die|roll)|you roll]",), "on each pair"),
    Shape.SOME_HITS: Phrase(
        _counted(Shape.SOME_HITS),
        (f"({_ON}|<when> (you|{{enemy}}) (score|land)) {{least}} hit [in a attack]", "<when> (you|{enemy}) hit with {least} die", "<when> {least} [your|{enemy}] die hit"),
        "on {3} or more hits",
    ),
    Shape.ALL_HIT: Phrase(
        _counted(Shape.ALL_HIT),
        ("<when> ((all|each) [1] [your|{enemy}] die hit|(you|{enemy}) hit with (all|each) [your] die|none of your die miss|you roll no miss)",),
        "when all your dice hit",
    ),
}
EACH_OWN_DIE = Phrase(_counted(Shape.FACES, When.OWN_DICE), ("(when|whenever) you roll [natural] {faces}", "(whenever [a|1]|when a) [your] die show {faces}"), "whenever you roll {6}")
EACH_ENEMY_DIE = Phrase(
    _counted(Shape.FACES, When.ENEMY_DICE),
    (
        "(for each|per|on each|each) enemy [die] [<showing>] {faces}",
        "(for each|per|each) [die <showing>] {faces} ([that] enemy roll|roll (by enemy|against you)|in enemy (roll|attack))",
        "(when|whenever) [a] enemy (roll|die show) {faces} [against you]",
    ),
    "for each enemy {1}",
)
_OTHER_PATTERNS = (
    idiom("for each enemy hit", "(for each|per|on each) hit (you take|against you)"),
    idiom("on {n} of a kind", "{n} of a kind", "roll {n} of a kind (and|to)"),
    idiom("on a run of {n}", "[roll] [a] (run|straight|sequence) of {n} [consecutive] [number|die]", "{n} (consecutive number|number in a row)"),
    idiom("on {least} {plural}", "roll {least} {plural} (and|to)", "{least} {plural}"),
    idiom("on {least} hit", "{least} hit"),
    idiom("when all your die hit", "all [your] die hit :"),
    idiom("when your die total {least}", "[die] total [of] {least} :"),
    Phrase(_counted(Shape.ALIKE, size=2), (f"{_ON} [a|any] (double|pair|matching (pair|die))", "[on each] double")),
    Phrase(_counted(Shape.ALIKE, size=3), (f"{_ON} [a|any] triple", "triple")),
    Phrase(_counted(Shape.SOME, size=1), ("if (you|{enemy}) roll [any] {faces}", "<when> any [your] die show {faces}", "if (your|{enemy}) (roll|attack) (include|contain) {faces}")),
    Phrase(_counted(Shape.SOME, size=2), (f"{_ON} (double|a pair of) {{faces}}",)),
    Phrase(_counted(Shape.FACES, marks=Mark.WORTH), (f"(each|any) {_A_FACE}", "[all] [your] {plural} [you roll] [each]", "natural {faces}", "roll {face}", "[your] (die|roll|result) <showing> {faces}")),
    Phrase(_counted(Shape.HITS, marks=Mark.WORTH), (f"each [your] (hit [you (score|land)|(from|by) you]|{_A_HIT})", "[all] your hit [each]")),
    Phrase(lambda caught: Terms(faces=caught.faces()), ("on [natural|a result of] {faces}", "if (it|result|die) (be|show) {faces}")),
)

# Words that say whose roll is meant. A deed takes its moment from them.
_TIMINGS = (
    _always(Terms(side=OWN, usual=When.TURN_START), "(when|{each_time}|as|while) (you attack|attacking|you roll [your] die|you make a attack)", "(on|for|with|during|in) [{each}|all] your attack [roll]", "(on|during) [{each}] your turn"),
    fixed(Terms(side=OWN), "[to|of] [each|all] your attack [roll]", "to (each|all) attack", "each attack you make"),
    fixed(Terms(), "(on|for|with|during|in) (each|all) (attack|roll) [roll]", "(per|each) (attack|roll)"),
    fixed(Terms(side=OWN, usual=When.TURN_START, played=Played.BEFORE_OWN_ROLL), "before (you (attack|roll) [[your] die]|attacking|roll [[your] die]|[each] your (attack|roll)|each attack)", "play at start of your turn"),
    fixed(Terms(side=OWN, usual=When.TURN_END, played=Played.AFTER_OWN_ROLL), "after (you [have] roll [[your] die]|roll [[your] die]|your roll|seeing your roll)"),
    fixed(Terms(usual=When.TURN_END, played=Played.TURN_END), "after (you attack|attacking|[each] your attack|this attack|each attack [you make])", "play at end of your turn"),
    _always(Terms(side=THEIRS, usual=When.ENEMY_TURN_END), "({each_time}|<if>) ([you] [be] attacked|defending|you defend|you would (take damage|lose energy|be hit))", f"{_WHEN} [a] enemy attack [you]", "(on|for|against|from|during|per) [{each}|all] (enemy|incoming) attack", "(on|during) [{each}] enemy turn", "(against|from) (each|all|any) attack", "<if> you would lose a energy"),
    fixed(Terms(side=THEIRS, usual=When.ENEMY_TURN_START, played=Played.BEFORE_ENEMY_ROLL), "before ([each] enemy (attack [you]|roll [[enemy] die])|you be attacked)"),
    fixed(Terms(side=THEIRS, usual=When.ENEMY_TURN_END, played=Played.AFTER_ENEMY_ROLL), "after ([each] enemy [have] ((attack|attacked) [you]|roll [[enemy] die])|[you] be attacked|seeing enemy roll)", "in (response|reply|answer) to [a] [enemy] (attack|roll)"),
    fixed(Terms(usual=When.FIGHT_START, played=Played.FIGHT_START), "play (at start of [a] fight|before [a] fight [start])"),
    fixed(Terms(usual=When.ROUND_START, played=Played.ROUND_START), "play at start of [a|any] round"),
    fixed(
        Terms(marks=Mark.NO_ROLL),
        "(instead of|in place of|rather than) (roll [your] [die]|[your|a] [normal|usual] (roll|attack|die)|attacking)",
        "[you] (skip|give up|forfeit|forgo|sacrifice) (your|this) (attack|roll|turn) [this (turn|round)] [,] [to|and]",
        "(this card|this|it) replace your (attack|roll)",
    ),
    fixed(Terms(usual=When.ROUND_END, marks=Mark.EACH), "[in|on|during] (each|per) round"),
    fixed(Terms(usual=When.TURN_START, marks=Mark.EACH), "(each|per) turn"),
    fixed(Terms(marks=Mark.THIS), "[on|for|in|of|to|during|against|from] (this|that|same) (attack|roll|turn)", "(on|for|during|of|to|from|against) (1|a) (attack|roll)", "for 1 turn", "from it", "until end of [this|your] turn", "it"),
    fixed(Terms(when=When.HIT, side=OWN, waits=Duration(OWN), per_fight=1, marks=Mark.CARD), "if (this attack|that attack|it) (hit [enemy]|deal [any] damage)"),
    fixed(Terms(when=When.MISS, side=OWN, waits=Duration(OWN), per_fight=1, marks=Mark.CARD), "if (this attack|that attack|it) (miss|deal no damage)"),
    Phrase(_coming_turns, ("at start of [each] (your|{enemy}) next [{n}] turn",)),
    Phrase(
        lambda caught: Terms(when=When.ROUND_END, waits=Duration(Span.ROUNDS, caught.within(MAX_ROUNDS)), marks=Mark.CARD),
        ("at end of each [of] next {n} round",),
    ),
    fixed(Terms(when=When.FIGHT_START, lasts=Duration(OWN)), "[on|for|in|of|to|during|with] (your first|first your) (attack|roll) [roll]", "(on|for|with) first attack", "first attack :", "first attack you make"),
    fixed(Terms(when=When.FIGHT_START, lasts=Duration(THEIRS)), "(on|for|in|from|during|against) (enemy first|first enemy) (attack|roll)"),
)
PLAYED = {
    Played.BEFORE_OWN_ROLL: "play before your roll",
    Played.AFTER_OWN_ROLL: "play after your roll",
    Played.BEFORE_ENEMY_ROLL: "play before the enemy's roll",
    Played.AFTER_ENEMY_ROLL: "play after the enemy's roll",
    Played.TURN_END: "play at the end of your turn",
    Played.FIGHT_START: "play at the start of the fight",
    Played.ROUND_START: "play at the start of a round",
}

PER_FIGHT = Phrase(
    lambda caught: Terms(per_fight=caught.within(MAX_USES)),
    ("[up to|limit|max] {n} (time|use) (per|a|each|in a|in each|during [a|each]) fight", "once only", "{n} use [only]", "for first time [[in] (each|a) fight]"),
    "{3} times per fight", "", MAX_USES,
)
PER_ROUND = Phrase(
    lambda caught: Terms(per_round=caught.within(MAX_USES)),
    ("[up to|limit|max] {n} (time|use) (per|a|each|in a|in each) (round|turn)",),
    "{2} times per round", "", MAX_USES,
)
PRICE = Phrase(
    lambda caught: Terms(price=caught.within(MAX_TOKENS, _slot(caught))),
    ("[you|by] (pay|use|discard|remove) {n} token [from (this card|you)] [to|and]", "<if> you have ({n}|{least}) token [,] [you] (pay|discard|remove) (them|enemy) [to|and]", "(cost [:]|for|at a cost of) {n} token"),
    "pay {1} tokens", "", MAX_TOKENS,
)
CHANCE = Phrase(_chance, ("on a roll of {faces}", "on a die of {faces}"), "on a roll of {4+}", "A die is thrown for it.")
TOTAL = Phrase(_chance, ("on a (roll|total) of {totals} (on|with) {thrown}", "on {thrown} roll of {totals}"), "on a roll of {8+} on {2}d6")
THROW = Phrase(lambda caught: Terms(thrown=_thrown(caught, MAX_THROWN)), ("[you] roll {thrown} [:|.|;]",), "roll {3} dice:")
_LUCK = (
    Phrase(lambda caught: Terms(totals=Caught.numbers(caught["totals"], FACES * MAX_LUCKY_DICE)), ("(if (they total|they add up to|total be|sum be)|on a total of) {totals}",)),
    idiom("on a roll of 4+", "[with] [a] half chance [to]", "half of time", "flip a coin [:|,|.|;] (on|if) head"),
    fixed(Terms(marks=Mark.PER_FIGHT), "[in|of|during] (each|a) fight", "per fight", "of [this] fight"),
    fixed(Terms(marks=Mark.ONCE), "1 time per attack"),
    Phrase(
        lambda caught: Terms(side=THEIRS, from_damage=caught.within(MAX_DAMAGE, "least")),
        ("<when> (you would (take {least} damage|lose {least} energy) [from a [enemy] attack]|a [enemy] attack would deal [you] {least} damage [to you])",),
    ),
    Phrase(lambda caught: Terms(cap=caught.within(MAX_ENERGIES)), ("([up] to [a] (maximum|max) [of]|maximum [of]|max|up to|capped at) [plus] {n} [token|more die]",)),
)

DURATIONS = {
    OWN: fixed(
        Terms(lasts=Duration(OWN)),
        "[on|for|in|of|to|during|with|against] your (next|following) (attack [roll]|roll|turn|1)", "next time you (attack|roll)", "[on|to|for] next attack",
        said="on your next attack",
    ),
    THEIRS: fixed(
        Terms(lasts=Duration(THEIRS)),
        "(on|for|in|of|from|during|against) (enemy next|next enemy) (attack [roll]|roll|turn|1)", "next time (enemy (attack|roll)|you be attacked)",
        "(against|from) next attack", "until [start of] your next turn",
        said="on the enemy's next attack",
    ),
    Span.ROUNDS: Phrase(_rounds, ("(for|during|last) {n} (round|turn)", "[for|in|during] (this|that) round", "(for rest of|until end of|for) [this] round"), "for {2} rounds", "This one included.", MAX_ROUNDS),
    Span.FIGHT: fixed(
        Terms(lasts=Duration(Span.FIGHT)),
        "((for|during) (rest|remainder) of|until end of) [this] fight", "until fight end", "from (then|now) on", "permanently", "thereafter",
        said="for the rest of the fight",
    ),
}
AHEAD = Phrase(lambda caught: _rounds(caught, is_ahead=True), ("(for|during|in|over) [your] next {n} (round|turn)", "for next round"), "for the next {2} rounds")
_NEXT_ROUND = (
    fixed(Terms(lasts=Duration(Span.ROUNDS, 1, is_ahead=True), marks=Mark.NEXT_ROUND), "[in|during|on] (next|following) round", "for following round", "next turn"),
    fixed(Terms(lasts=Duration(Span.ROUNDS, 2), marks=Mark.NEXT_ROUND), "(until end of|through) next round", "[for|in] this round and next [round]"),
)
_SEVERAL_ATTACKS = (
    _attacks(OWN, "[on|for|in|of|to|during|with] [each] your next {n} (attack|roll)"),
    _attacks(THEIRS, "(on|for|in|from|during|against) [each] (enemy next {n}|next {n} enemy) (attack|roll|turn)", "(against|from) next {n} attack"),
)


def reminder(fits: set[Do], *wordings: str) -> Phrase:
    return Phrase(lambda caught: Terms(fits=frozenset(fits), repeats=caught.faces()), wordings)


_REROLLS = {do for do in Do if "REROLL" in do.name}
REMINDERS = (
    reminder({Do.DAMAGE, Do.DEAL, Do.EXTRA_DAMAGE, Do.POISON}, "(no matter [what]|whatever|regardless of|ignore) [enemy] defence [be]", "[that|which] (ignore defence|cannot be (reduce|blocked|prevented))"),
    reminder({Do.DAMAGE, Do.EXTRA_DAMAGE}, "instead of 1 [damage|energy]"),
    reminder({Do.STRIKE_FIRST}, "(no matter|whatever|regardless of|ignore) [enemy] initiative"),
    reminder({Do.STEAL}, "<when> you (win [a fight]|beat [a] enemy)"),
    reminder({Do.HALF_DAMAGE}, "(rounded|rounding|round) up"),
    fixed(Terms(fits=frozenset({Do.HALF_DAMAGE}), marks=Mark.ROUNDS_DOWN), "(rounded|rounding|round) down"),
    reminder({Do.ENEMY_LOSES_DICE, Do.FEWER_DICE, Do.ENEMY_LOSES_DEFENCE, Do.LOSE_DEFENCE, Do.SUBTRACT_FROM_DICE}, "([down] to a minimum of|minimum [of]|min [.]|down to) 1 [die]"),
    reminder({Do.LESS_DAMAGE, Do.WEAKER_DICE}, "([down] to a minimum of|minimum [of]|min [.]) 0"),
    reminder({Do.HEAL}, "(up to|[but] [you|this] (never|not|cannot) ([go|heal|take you] (over|beyond)|exceed)) your (maximum|max|start|printed|full) [energy] [total]"),
    reminder(_REROLLS, "once [each]", "[and|but] [you] [have to] (keep|accept) (new|second) (result|roll)", "(new|second) (result|roll) (stand|be final)"),
    reminder({Do.EXPLODE}, "(new|more|these|those) [{plural}|die] (do|explode) (too|as well|again)", "and so on"),
    reminder({Do.POISON}, "at start of [each] enemy turn [,] enemy lose 1 energy (per|for each) [poison] token [on enemy]", "enemy lose 1 energy (per|for each) [poison] token [on enemy] at start of [each] enemy turn"),
    reminder({Do.POISON, Do.MORE_DICE, Do.ADD_TO_DICE, Do.GAIN_DEFENCE, Do.ENEMY_LOSES_DEFENCE, Do.ENEMY_LOSES_DICE, Do.EXTRA_DAMAGE}, "[this|poison] [effect] (stack|be cumulative)", "cumulative"),
    reminder(set(Do) - DEEDS, "at all time", "passive"),
    fixed(Terms(fits=frozenset(Do) - DEEDS, marks=Mark.WHOLE), "(during|for|throughout) [whole|entire|each|this] fight", "(this|all) fight"),
    fixed(Terms(marks=Mark.CARD), "discard this card [to]"),
    reminder(set(Do), "in exchange", "in addition", "at once", "now", "instantly", "(straight|right) away", "either", "[you] choose [1 [of following]]", "your choice"),
    reminder({Do.DAMAGE, Do.EXTRA_DAMAGE}, "each", "apiece"),
    reminder(set(ON_ENEMY_ROLL), "against you", "to you"),
    fixed(Terms(marks=Mark.INSTEAD), "instead"),
)

QUALIFIERS = (
    *MOMENTS.values(), EACH_OWN_DIE, EACH_ENEMY_DIE, *PATTERNS.values(), *_OTHER_PATTERNS, *_TIMINGS,
    PER_FIGHT, PER_ROUND, PRICE, CHANCE, TOTAL, THROW, *_LUCK, *DURATIONS.values(), AHEAD, *_NEXT_ROUND, *_SEVERAL_ATTACKS, *CONDITIONS, *CROSSINGS,
)
# fmt: on
