"""If: what may be true of a fighter or of the round, for a rule to hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from islandsim.abilities import (
    MAX_ROUNDS,
    MAX_ROUNDS_APART,
    MAX_TOKENS,
    Condition,
    Test,
    When,
)
from islandsim.content.language.grammar.effects import idiom
from islandsim.content.language.notation import Caught, Phrase
from islandsim.content.language.terms import Mark, Terms
from islandsim.content.language.words import NAME
from islandsim.fights.records import MAX_ENERGIES


# fmt: off
@dataclass(frozen=True)
class State:
    """Something that may be true of either fighter."""

    test: Test
    holds: str  # as it is said back, after `when you are` or `when the enemy is`
    wordings: tuple[str, ...]  # each with `is` or `has` in the place of its verb
    opposites: tuple[str, ...] = ()
    most: int = 0

    def phrases(self, opener: str) -> Iterator[Phrase]:
        for is_opposite, wordings in enumerate((self.wordings, self.opposites)):
            for wording in wordings:
                yield Phrase(self._means(bool(is_opposite), wording), tuple(_about_anyone(wording, opener)))

    def _means(self, is_opposite: bool, wording: str) -> Callable[[Caught], Terms]:
        def means(caught: Caught) -> Terms:
            slot = next((each for each in ("most", "least", "n") if each in caught), "")
            number = caught.within(self.most, slot) if slot else int(self.test == Test.TOKENS_AT_LEAST)
            if self.test == Test.ENERGIES_AT_MOST and (slot == "least" or "below {n}" in wording):
                number = Caught(n=str(number - 1)).within(self.most)
            name = caught.get("haki") or caught.get("weakness") or _crew(caught.get("crew", ""))
            negated = is_opposite ^ ("not" in caught) ^ ("unless" in caught)
            return Terms(conditions=(Condition(self.test, "enemy" in caught or "against" in caught, number, name, negated),))

        return means


def _crew(word: str) -> str:
    return word.removeprefix(NAME).replace("_", " ") if word.startswith(NAME) else word.capitalize()


def _about_anyone(wording: str, opener: str) -> Iterator[str]:
    verb, _, rest = wording.partition(" ")
    if verb == "is":
        yield f"{opener} [you|{{enemy}}] [be] [{{not}}] {rest}" if opener != "and" else f"and (you|{{enemy}}) be [{{not}}] {rest}"
    elif verb == "has":
        yield f"{opener} (you|{{enemy}}) [do {{not}}] have [{{not}}] {rest}"
    else:
        yield f"{opener} (your|{{enemy}}) {wording}"
    if opener != "and" and verb in ("is", "has"):
        link = "([who|that] be [{not}]|at)" if verb == "is" else "(with|{not}|(who|that) [do {not}] have [{not}])"
        yield f"[{{unless}}] {{against}} [a|any] (enemy|fighter|character|anyone|those|pirate) [{link}] {rest}"


_LEFT = "[left|remaining]"
_HALF = f"half [of] <full> [energy] {_LEFT}"
STATES = {state.test: state for state in (
    State(
        Test.WOUNDED, "is wounded", ("is wounded", "is already (hurt|damaged|injured|wounded)", "has (lose [any] energy|take [any] damage)", "is below full energy"),
        ("is (unwounded|unhurt|undamaged|uninjured|unharmed|(at|on) (full|maximum|max) energy)", "has (full|all (your|enemy)) energy"),
    ),
    State(
        Test.BELOW_HALF, "is below half energies", (f"is [at] below {_HALF}", f"has below {_HALF}", f"energy be below {_HALF}"),
        (f"is (at least {_HALF}|at or over {_HALF}|at {_HALF} or (more|over))", f"has (at least {_HALF}|{_HALF} or more)"),
    ),
    State(
        Test.ABOVE_HALF, "is above half energies", (f"is [at] over {_HALF}", f"has over {_HALF}", f"energy be over {_HALF}"),
        (f"is (at or below {_HALF}|(at|on|down to) ({_HALF} or (less|below|lower)|half or less energy))", f"has ({_HALF} or less|half or less [of] <full> energy|lose (at least half|half|half or more) [of] <full> energy [or more])"),
    ),
    State(
        Test.ENERGIES_AT_MOST, "has {5} or fewer energies",
        (
            f"has {{most}} energy {_LEFT}", f"is (at|on|down to|left with) {{most}} energy {_LEFT}", "is (at or below|down to) {n} energy", "energy be [at] {most}",
            f"has below {{n}} energy {_LEFT}", f"is [at] below {{n}} energy {_LEFT}", "energy be below {n}",
        ),
        (f"has ({{least}}|over {{n}}) energy {_LEFT}", f"is ((at|on) {{least}}|over {{n}}) energy {_LEFT}", "energy be ({least}|over {n})"),
        MAX_ENERGIES,
    ),
    State(Test.POISONED, "is poisoned", ("is poisoned",)),
    State(Test.TOKENS_AT_LEAST, "has {3} or more tokens", (f"has ({{least}}|{{n}}) token {_LEFT}", f"has [any] token {_LEFT}"), most=MAX_TOKENS),
    State(Test.CREW, "is of {Marine}", ("is [a|of|in|from|a member of] [crew] {crew} [crew|member]", "has crew {crew}")),
    State(Test.HAKI, "has {king} haki", ("has ({haki} [haki]|[any] [kind of] haki)",)),
    State(Test.WEAKNESS, "has the {fear} weakness", ("has [a] ({weakness} [as a] weakness|weakness [to|of] {weakness})", "is (weak|vulnerable) to {weakness}")),
    State(Test.TRANSFORMED, "is transformed", ("is (transformed|in [a|your|enemy] transformed (form|state))", "has transformed"), ("is (untransformed|in [your|enemy] base form)",)),
)}


def _compared(test: Test, of_enemy: bool, *wordings: str) -> Phrase:
    return Phrase(lambda caught: Terms(conditions=(Condition(test, of_enemy, negated="unless" in caught),)), wordings)


def _in_rounds(test: Test, shift: int = 0, negated: bool = False) -> Callable[[Caught], Terms]:
    def means(caught: Caught) -> Terms:
        number = caught.within(MAX_ROUNDS - max(shift, 0), "nth" if "nth" in caught else "n") + shift
        return Terms(conditions=(Condition(test, number=number, negated=negated ^ ("unless" in caught)),))

    return means


def _recurring(negated: bool = False) -> Callable[[Caught], Terms]:
    def means(caught: Caught) -> Terms:
        slot = next((each for each in ("nth", "n") if each in caught), "")
        apart = caught.within(MAX_ROUNDS_APART, slot, least=2) if slot else 2
        return Terms(conditions=(Condition(Test.EVERY_NTH_ROUND, number=apart, negated=negated ^ ("unless" in caught)),))

    return means


_IF = "(<if>|once|{unless})"
_FOE = "({against}|from|to) [a|any] (enemy|fighter|character|anyone) (with|(who|that) have)"
_ROUND = "(round {n}|{nth} round|your {nth} turn|turn {n})"
CONDITIONS = (
    *(phrase for state in STATES.values() for phrase in state.phrases(_IF)),
    _compared(Test.HIGHER_INITIATIVE, True, f"({_IF} enemy have|{_FOE}|against) [a] (higher|more) initiative [enemy] [than (you [do]|your)]", f"{_IF} (enemy initiative be higher [than your]|your initiative be lower [than enemy]|you have [a] lower initiative [than enemy])", "against [a] (faster enemy|enemy whose initiative be higher [than your])"),
    _compared(Test.HIGHER_INITIATIVE, False, f"({_IF} enemy have|{_FOE}|against) [a] (lower|less) initiative [enemy] [than (you [do]|your)]", f"{_IF} (enemy initiative be lower [than your]|your initiative be higher [than enemy]|you have [a] higher initiative [than enemy])", "against [a] (slower enemy|enemy whose initiative be lower [than your])"),
    _compared(Test.FEWER_ENERGIES, False, f"{_IF} you have less energy {_LEFT} than enemy [do]", f"({_IF} enemy have|{_FOE}) more energy {_LEFT} than you [do|have]"),
    _compared(Test.FEWER_ENERGIES, True, f"{_IF} you have more energy {_LEFT} than enemy [do]", f"({_IF} enemy have|{_FOE}) less energy {_LEFT} than you [do|have]"),
    Phrase(_in_rounds(Test.IN_ROUND), (f"[{{unless}}] (in|on|during) {_ROUND}", "for first round", "round {n}")),
    Phrase(_in_rounds(Test.FROM_ROUND), (f"(from|start (in|from|with|on|at)) {_ROUND} [on|onward]", f"[in] {_ROUND} (onward|and (later|after|beyond)|or later)")),
    Phrase(_in_rounds(Test.FROM_ROUND, shift=1), (f"after ({_ROUND}|{{n}} round)",)),
    Phrase(_in_rounds(Test.FROM_ROUND, shift=1, negated=True), ("(in|for|during) [each] [of] [your] first {n} (round|turn)", "(in|during) round 1 to {n}", "until end of round {n}")),
    Phrase(_in_rounds(Test.FROM_ROUND, negated=True), ("before round {n}",)),
    Phrase(_recurring(), ("[{unless}] [in|on] each ({nth}|{n}) round", "[in|on|during] [each] even [numbered] round")),
    Phrase(_recurring(negated=True), ("[in|on|during] [each] odd [numbered] round",)),
    idiom("at start of each round each {nth} round", "at start of each {nth} round"),
    idiom("at end of each round each {nth} round", "at end of each {nth} round"),
    idiom("in first 2 round", "(in|during) round 1 and 2", "(on|for) your first 2 attack"),
    idiom("in first {n} round", "[on|for] your first {n} attack"),
    idiom("at start of each round in round {n}", "at start of round {n}"),
    idiom("at start of each round in {nth} round", "at start of {nth} round"),
    idiom("at end of each round in round {n}", "at end of round {n}"),
    idiom("at end of each round in {nth} round", "at end of {nth} round"),
    idiom("1 time per fight when you hit", "once you [have] (hit|damage|damaged|wound|wounded|hurt) enemy"),
    idiom("1 time per fight when knocked_out", "(on|upon) [your] first knocked_out"),
    idiom("when you hit in round 1", "<when> your first attack hit"),
    idiom("when enemy be wounded", "(while|once) enemy be (hurt|damaged|injured)", "if enemy be (damaged|injured)", "{against} [a] (hurt|damaged|injured) enemy"),
    idiom("unless enemy be wounded", "{against} [a] (unhurt|undamaged|uninjured|full energy) enemy"),
    idiom("when wounded", "if [you be] injured", "(while|once) [you] [be] (hurt|damaged|injured)", "wounded :"),
    idiom("when transformed", "in [your|a] transformed (form|state)", "transformed :"),
    idiom("when you have {most} energy", f"(with|at|on) {{most}} energy {_LEFT}"),
    idiom("when you have {least} energy", f"(with|at|on) {{least}} energy {_LEFT}"),
    idiom("when you have below {n} energy", f"[with|at] below {{n}} energy {_LEFT}"),
    idiom("when you have over {n} energy", f"[with] over {{n}} energy {_LEFT}"),
    idiom("when you have 1- energy", f"(<if> you (have|be (at|on))|with|at) [only|exactly] 1 energy {_LEFT}"),
    idiom("when you have {least} token", "with {least} token"),
    idiom("when below half", f"[with|at] below {_HALF}"),
    idiom("when over half", f"[with] over {_HALF}"),
    idiom("unless over half", f"(at|with) {_HALF} or (less|below)"),
    idiom("unless wounded", "(at|with|on) full energy"),
    idiom("when enemy be {crew}", "({against}|by|from|to) [a|any] [enemy|member] [of|from|in] [crew] {crew} [crew] [enemy|member|fighter|character|pirate]"),
    idiom("unless enemy be {crew}", "({unless} {against}|against [a] non) [a] {crew} [enemy]"),
    idiom("when enemy have {haki}", "({against}|from) [a|any] {haki} [haki] [user|enemy]"),
    idiom("unless enemy have {haki}", "{unless} {against} [a] {haki} [haki] [user]"),
    idiom("when you be {crew}", "{crew} only", "only [a] {crew} play [this card]"),
    idiom("when you have {haki}", "(with|require|need) {haki} haki", "(require|need) {haki}", "{haki} haki [user] only"),
    idiom("when enemy have haki", "({against}|from) [a|any] haki [user]"),
    idiom("when enemy be weak to seastone", "({against}|<if> enemy (be|have [eaten])) [a|any] (devil|demon) fruit [user|eater|power]"),
    idiom("when enemy be weak to {weakness}", "against {weakness} [weakness]"),
    *(idiom(f"when enemy be {state}", f"({{against}}|to|from) [a|any] {state} (enemy|fighter|character|form)") for state in ("wounded", "unwounded", "poisoned", "transformed", "untransformed")),
)
# A further condition needs no `if` of its own.
FURTHER = tuple(phrase for state in STATES.values() for phrase in state.phrases("and"))
_DROPS = "(<when>|once) (you|your energy) [first] (drop|fall|go|[be] reduce)"
CROSSINGS = tuple(idiom(means, f"{_DROPS} {wording}", marks=Mark.CROSSING, usual=When.HURT) for means, wording in (
    ("when below half", f"[to] below {_HALF}"),
    ("unless over half", f"to {_HALF} [or (less|below|lower)]"),
    ("with {most} energy", "to {most} [energy]"),
    ("below {n} energy", "[to] below {n} [energy]"),
))
# fmt: on
