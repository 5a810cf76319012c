"""Small results with every kind of chart and table, for the tests of pages and workbooks."""

from simcore.result import Bars, Headline, Heatmap, Line, Lines, Page, Point, Result, Scatter, Table
from simcore.stats.estimates import Estimate

AWKWARD = ["<script>alert(1)</script>", "</script><!--", "=1+1", "$x$", "[red]", "ルフィ", '"O\'Hara" &amp;', "{{x}}"]
WORDS = {"name": "chart", "title": "A title", "caption": "How to read it.", "x_title": "Opponent", "y_title": "Fighter"}


def rate(value, margin=0.01):
    return Estimate(value, value - margin, value + margin, is_rate=True)


def fighters(count):
    return [f"Tony Chopper no. {number}" for number in range(count)]


def heatmap(names, crews=("Marine", "Straw Hat")):
    """Each fighter beats the next 50.2% of the time, the one after 50.4%, and so on. The crews take turns."""
    places = range(len(names))
    return Heatmap(
        rows=names,
        columns=names,
        values=[[None if a == b else rate(0.5 + (b - a) / 500) for b in places] for a in places],
        scale_title="Chance to win",
        centre=0.5,
        crews={name: crews[place % len(crews)] for place, name in enumerate(names)},
        **WORDS,
    )


def other_charts(names):
    values = [rate(0.1 + place / 100) for place in range(len(names))]
    lines = [Line(name, [1, 2, 3], [value] * 3, ringed=[2]) for name, value in zip(names, values, strict=True)][:8]
    points = [Point(name, place, values[place]) for place, name in enumerate(names)]
    return [
        Bars(labels=names, values=values, reference=(0.1, "fair share"), **WORDS),
        Lines(lines=lines, **WORDS),
        Lines(lines=lines, apart=True, **WORDS),
        Scatter(points=points, line=(0.1, 0.01), **WORDS),
    ]


def full_page(names, crews=("Marine", "Straw Hat")):
    """With the names in every place where a page has words."""
    said = " ".join(names[:8])
    rows = [{"Fighter": name, **{f"With {n} players": rate(0.5) for n in range(1, 13)}} for name in names[:8]]
    section = Result(
        said,
        answer=[said, "--set " + "x" * 150],
        charts=[heatmap(names, crews), *other_charts(names)],
        summaries=[Table(said, rows, said)],
        tables=[Table("fighters", rows)],
        assumed=[f"{name} is a guess." for name in names[:8]],
        details=["By the way."],
        method=said,
    )
    sections = [section, *[Result("Another", ["Found."])] * 4]
    return Page("report", said, said, sections, [Headline(said, said, said, said, said, said, 1)], said)


def brief_page(count=6):
    """As a report's, with six headlines, two pictures and ten parts."""
    folded = Table("Long", [{"Name": f"Row {number}"} for number in range(60)])
    table = Table("Short", [{"Name": "Nami", "Wins": "13"}])
    parts = [Result(f"Part {n}", ["Found."], table, ["Unsure."], summaries=[folded] * (n == 1)) for n in range(1, 11)]
    sentence = "Of 130 fights, 13 " + " ".join(["wordy"] * 22)
    headlines = [
        Headline(sentence, "", "", "", f"simulate fight 'it' --seed {n}", "Topic", n + 2, "13") for n in range(1, 7)
    ]
    pictures = [heatmap(fighters(count)), heatmap(list("3456789"), [""])]
    return Page("report", "Title", "Lead.", parts, headlines, pictures=pictures, is_brief=True)


def page_of(*charts, summaries=()):
    return Page("report", "Title", "Lead.", [Result("Part", charts=charts, summaries=summaries)])
