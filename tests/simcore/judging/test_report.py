"""Which findings open a report."""

from simcore.judging.report import Chapter, KeyFinding, foremost
from simcore.result import NextStep
from simcore.run.budget import Budget


def lead(name, games=None, **kind):
    return KeyFinding(name, "", "", NextStep("run"), games=games, **kind)


def chosen(**by_game):
    return [each.sentence for _, each in foremost(by_game)]


def test_firm_faults_come_first_then_the_soonest_noticed_and_good_news_last():
    chapters = [lead("good", is_fault=False)], [lead("doubtful", 5, is_firm=False)], [lead("slow", 90), lead("soon", 9)]
    assert chosen(one=chapters) == ["soon", "slow", "doubtful", "good"]


def test_a_chapter_gives_its_best_two():
    assert chosen(one=[[lead("c", 30), lead("a", 10), lead("b", 20)], [lead("d", 40)]]) == ["a", "b", "d"]


def test_a_fighter_leads_once_with_their_worst_fault():
    strongest, bargain = lead("strongest", 9, names=("Ace",)), lead("bargain", 20, names=["Ace"])
    chapters = [strongest, lead("foregone", 30)], [bargain, lead("trap", 40, names=["Law"])]
    assert chosen(one=chapters) == ["strongest", "foregone", "trap"]


def test_six_are_shown_and_each_game_has_one():
    many = [[lead(str(games), games)] for games in range(1, 9)]
    assert chosen(one=many, other=[[lead("good", is_fault=False)]]) == ["1", "2", "3", "4", "5", "good"]


def test_a_chapter_of_many_cases_takes_its_share_of_what_is_asked():
    whole, tenth = (Chapter("", print, 0, "", 500, 50, 1, share) for share in (1, 0.1))
    assert [tenth.budget(Budget(), quick).games for quick in (False, True)] == [500, 50]
    assert [each.budget(Budget(2000), True).games for each in (whole, tenth)] == [2000, 200]
    assert whole.budget(Budget(precision=0.125), False) == Budget(precision=0.125)
    assert tenth.budget(Budget(precision=0.125), False) == Budget(7)  # 64 games give a half to ±1/8
