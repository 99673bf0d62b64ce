"""Audits of small games, one of them with faults that we planted."""

import contextlib
import pickle
import re

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.reports import budget, rules
from ghoulash_lab.studies.design import design_for
from ghoulash_lab.studies.worker import Dealer
from ghoulash_lab.workers import Pool

NAME = "<i>$x^$</i>"
SHORT = gl.game("house-hunter", ghouls=2, goal=2, kits=0, holes=0, debris=0)
TINY = {"bots": "greedy", "games": 100, "seed": 3, "workers": 1}


def rigged():
    """Lake starts two points ahead, and the Value 9 cards win any battle."""
    usual = gl.game("last-game").options
    no_cards = {n: 0 for n in usual if re.fullmatch(r"characters\.(lake|gray)\.cards\..*", n)}
    no_cards |= {f"deck.{card}": 0 for card in ("hole", "debris", "steal", "parry", "inaction")}
    planted = {"characters.lake.points": 2, "characters.lake.name": NAME}
    planted |= {"deck.9": 2, "deck.1": 24, "deck.3": 0, "deck.first-aid": 0}
    planted |= {"characters.gray.marked.3": 0}
    return gl.game("last-game", players=2, seats=["lake", "gray"], goal=3, **no_cards | planted)


@pytest.fixture(scope="module")
def audit():
    return gl.report(rigged(), "greedy", 3600, styles=["friendly"], seed=0, workers=1)


def about(audit, topic):
    return audit.findings.filter(topic=topic).row(0, named=True)


def test_it_finds_the_planted_fault_its_cause_and_its_mend(audit):
    assert about(audit, "characters")["headline"].startswith(f"{NAME} has an advantage")
    assert "2 (not 0)" in about(audit, "why")["headline"]
    mend = about(audit, "best small change")
    assert mend["headline"].startswith(("Raise Gray", f"Lower {NAME}"))
    assert "may remain" in mend["statement"]
    assert re.match("Value . is (a|too) strong", about(audit, "cards")["headline"])
    topics = {"seats", "length", "deaths", "comebacks"}
    assert topics < set(audit.findings["topic"])


def test_every_finding_is_tried_under_each_style_and_across_the_stand_ins(audit):
    for _, trials in audit.to_polars().group_by("finding"):
        assert {"main", "style", "mix", "all mixes"} <= set(trials["kind"])
        assert trials.select(pl.col("estimate").is_between("low", "high").all()).item()
    for statement in audit.findings["statement"]:
        assert "greedy" in statement
        assert re.search(r"\(\S+ to \S+\)", statement)


@pytest.mark.parametrize("block", [1, 5])
def test_a_larger_budget_never_takes_games_from_a_stage(block):
    stages = [budget.Stage("", print, weight) for weight in (5, 7)]
    stages += [budget.Stage("", print, 12.75, 8)]
    stages += [budget.Stage("", print, weight, 16, 16) for weight in (28, 16, 62)]
    before = []
    for games in range(100, 30_000, 37):
        units = budget.units(stages, games, block)
        assert sum(u * s.weight for u, s in zip(units, stages, strict=False)) < games + 1e-6
        count, deals = budget.mixes_for(10 * sum(units[2:3]) / block)
        now = [count, deals, *units]
        assert all(old <= new + 1e-9 for old, new in zip(before, now[: len(before)], strict=True))
        before = now
    assert units == pytest.approx([units[0]] * 6)
    for count in range(3, 7):
        least = budget.needed(stages[:count], block)
        assert len(budget.units(stages, least, block)) == count
        assert len(budget.units(stages, least - 1, block)) == count - 1


def test_it_speaks_first_of_the_users_character_or_of_the_one_asked_about():
    own = {"characters.gray.points": 1, "characters.gray.name": "Ruiz", "goal": 2}
    own["house_rules"] = [{"when": "battle-lost", "do": "draw"}]
    game = gl.game("last-game", players=3, seats=["lake", "gray", "zone"], **own)
    assert rules.own_characters(game) == {"gray"}
    few = TINY | {"games": 240, "styles": []}
    report = gl.report(game, **few)
    page = report._repr_html_()
    assert report.findings["headline"][0] == "Ruiz has an advantage"
    assert re.search(r"In short[^<]*: Ruiz has an advantage\. \w+ is at a disadvantage", page)
    assert re.search("not the usual box[^<]*the house rule “when a player loses", page)
    assert "battle-lost" not in page.partition("To repeat it")[0]
    aimed = gl.report(game, **few | {"games": 100}, character="Lake")
    assert aimed.findings["headline"].str.starts_with("Lake is").any()
    assert "character='lake'" in aimed.code


def test_it_keeps_to_its_budget(audit):
    played = int(re.search(r"([\d,]+) simulated", audit.summary())[1].replace(",", ""))
    assert 2400 < played < 3900


def test_the_page_is_in_order_and_a_name_stays_text(audit, tmp_path):
    page = audit.save(tmp_path / "report.html").read_text("utf-8")
    places = [page.index(f"<h2>{heading}</h2>") for heading in ("Findings", "Evidence", "Method")]
    assert places == sorted(places)
    assert NAME not in page
    assert "&lt;i&gt;$x^$" in page
    seeds = re.findall(r"(?:searches|each style)</td><td[^>]*>(\d+)", page)
    assert len(set(seeds)) == 3
    assert pickle.loads(pickle.dumps(audit)).summary() == audit.summary()


def test_a_users_own_values_are_not_varied():
    usual = rules.stand_ins(design_for("last-game", "greedy", 0))
    mine = gl.game("last-game", characters={"zone": {"movement": 4}})
    assert set(usual) - set(rules.stand_ins(design_for(mine, "greedy", 0))) == {
        "characters.zone.movement"
    }


def test_the_code_gives_the_same_figures_and_a_checkpoint_changes_none(tmp_path, monkeypatch):
    gl.report(SHORT, **TINY | {"games": 150}, checkpoint=tmp_path)
    played, play = [], Dealer.play
    monkeypatch.setattr(
        Dealer, "play", lambda self, games: played.extend(games) or play(self, games)
    )
    first = gl.report(SHORT, **TINY, checkpoint=tmp_path)
    assert len(played) < 20
    monkeypatch.undo()
    names = {}
    exec(first.code.replace("seed=", "workers=1, seed="), names)
    assert names["report"].to_polars().equals(first.to_polars())
    assert names["report"].summary() == first.summary()


@pytest.mark.parametrize("game", [*gl.list_games(), rigged(), gl.game("house-hunter", map="open")])
def test_the_code_gives_the_same_rules(game):
    game = gl.game(game)
    assert eval(rules.game_code(game), {"gl": gl}).options == game.options


def test_the_code_needs_none_of_the_users_files(tmp_path):
    box = tmp_path / "box.toml"
    box.write_text(
        'game = "last-game"\ndeck.3 = 6\n[[house_rules]]\nwhen = "battle-lost"\nwho = "fighter"\n'
        'do = "draw"\namount = 1\n'
    )
    game = gl.game(box)
    code = rules.game_code(game)
    box.unlink()
    assert eval(code, {"gl": gl}) == game


def test_there_is_one_bar(monkeypatch):
    bars = []

    @contextlib.contextmanager
    def bar(self, total, done=0, label=""):
        steps = []
        bars.extend([(total, steps)] * bool(self.progress))
        yield steps.append

    monkeypatch.setattr(Pool, "bar", bar)
    gl.report(SHORT, **TINY, progress=True)
    ((total, steps),) = bars
    assert total == 100
    assert 95 <= sum(steps) <= 100


@pytest.mark.parametrize(("after", "first_missing"), [(30, "the main bot"), (70, "the other")])
def test_an_interrupt_gives_the_report_so_far(monkeypatch, after, first_missing):
    games, play = iter(range(after)), Dealer._play_one

    def interrupted(self, number, rows):
        if next(games, None) is None:
            raise KeyboardInterrupt
        return play(self, number, rows)

    monkeypatch.setattr(Dealer, "_play_one", interrupted)
    with pytest.warns(UserWarning, match="cut short"):
        report = gl.report(SHORT, **TINY)
    assert report.stopped == "interrupted"
    assert f"interrupted. Unfinished or missing: {first_missing}" in report.summary()
    assert set(report.findings["label"]) == {"not yet known"}


def test_a_solo_game_has_no_seats_and_a_small_budget_says_what_it_left_out():
    report = gl.report("vast-vile-ghoul", **TINY, styles=[])
    assert list(report.findings["topic"]) == ["difficulty", "length", "deaths"]
    assert re.search(r"too small for: the stand-ins \(needs\sgames=\d+00\)", report.summary())
    assert "holds throughout" not in report.findings["label"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 5}, "games must be"),
        ({"bots": ["greedy", "random"]}, "styles="),
        ({"styles": "random"}, "must be a list"),
        ({"styles": ["gredy"]}, "greedy"),
        ({"styles": [lambda view, actions: actions[0], lambda view, actions: actions[-1]]}, "Two"),
        ({"character": "lkae"}, "lake"),
        ({"margin": 3}, "margin must be"),
        ({"title": 3}, "title must be text"),
        ({"game": 100}, "games"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.report("last-game", **options)
