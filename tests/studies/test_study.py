import pickle
import random
from collections import Counter

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.studies import tables
from ghoulash_lab.studies.design import Design
from tests.studies.dice import dice


def simulate(*arguments, **options):
    return gl.simulate(*arguments, **{"seed": 0, "workers": 1, **options})


@pytest.fixture(scope="module", params=gl.list_games())
def study(request):
    return simulate(request.param, games=10)


@pytest.fixture(scope="module")
def last_games():
    return simulate(gl.game("last-game", goal=14), ["greedy"] * 3 + ["random"], games=16)


def test_a_row_for_each_game_and_seat(study):
    assert study.games.schema == pl.Schema(tables.PLAYER | tables.column_types("games"))
    seats = range(study.game.players)
    assert study.games["game", "seat"].rows() == [(n, seat) for n in range(10) for seat in seats]


def test_a_game_opens_as_a_replay_with_its_result(study):
    for number in (0, 7):
        replay, rows = study.replay(number), study.games.filter(game=number)
        assert replay.result == gl.Result(
            tuple(rows.filter("won")["seat"]), *rows["reason", "turns"].row(0)
        )
        assert len(replay) == rows["steps"][0]


def test_every_table_has_its_schema_and_agrees_with_the_games(study):
    for name in tables.TABLES:
        schema = pl.Schema(tables.PLAYER | tables.column_types(name))
        assert getattr(study, name).schema == schema
    columns = ["game", "seat", "points", "wounds", "dead"]
    last_turns = study.turns.filter(pl.col("turn") == pl.col("turn").max().over("game"))
    assert last_turns[columns].equals(study.games[columns])
    dead = study.games.filter("dead")["game", "seat"]
    assert study.deaths["game", "seat"].sort("game", "seat").equals(dead)


def test_a_plain_run_makes_no_other_table():
    study = simulate("house-hunter", games=2)
    study.summary()
    assert not study.data.tables._made


def test_battles_add_up_to_the_points_of_the_living(last_games):
    worth = pl.col("strength") - 3
    won = last_games.battles.filter("won").group_by("game", "seat").agg(total=worth.sum())
    living = last_games.games.filter(~pl.col("dead")).join(won, on=["game", "seat"], how="left")
    assert living["total"].fill_null(0).to_list() == living["points"].to_list()
    assert last_games.battles.filter("won")["wounds"].max() == 0


def test_the_cards_that_came_and_went_leave_each_last_hand(last_games):
    assert set(last_games.cards["event"]) == {"drawn", "stolen", "played", "discarded", "lost"}
    for number in range(0, 16, 3):
        replay = last_games.replay(number)
        hands = [Counter() for _ in range(4)]
        for seat, card, event in last_games.cards.filter(game=number)[
            "seat", "card", "event"
        ].rows():
            hands[seat][card] += 1 if event in ("drawn", "stolen") else -1
            assert hands[seat][card] >= 0
        assert hands == [Counter(p.hand) for p in replay.view(len(replay), "all").players]


def test_a_death_names_its_cause_and_the_battles_fought():
    by_ghouls = simulate(gl.game("house-hunter", debris=0, kits=0), games=5)
    assert set(by_ghouls.deaths["cause"]) == {"ghoul"}
    fatal = by_ghouls.battles.filter(~pl.col("won"))["game", "seat", "battle", "square"]
    assert fatal.rows() == by_ghouls.deaths["game", "seat", "battles", "square"].rows()
    by_debris = simulate(gl.game("house-hunter", wounds_per_miss=0, debris_wounds=15), games=5)
    assert set(by_debris.deaths["cause"]) == {"debris"}


def test_visits_cover_the_rooms_that_were_charted():
    study = simulate("house-hunter", games=1)
    replay = study.replay(0)
    for seat, hunter in enumerate(replay.view(len(replay)).hunters):
        assert set(study.visits.filter(seat=seat)["square"]) == set(map(str, hunter.chart))


def test_a_block_puts_each_bot_with_each_character_in_each_seat():
    design = Design(gl.game("last-game"), ("a", "b", "c", "d"), 0)
    for deal in (0, 1, 17):
        line_ups = [design.line_up(number) for number in range(16 * deal, 16 * deal + 16)]
        assert {line_up[0] for line_up in line_ups} == {deal}
        met = {(seat, bots[seat], cast[seat]) for _, bots, cast in line_ups for seat in range(4)}
        assert len(met) == 64


def test_every_order_of_the_characters_comes_round():
    design = Design(gl.game("last-game"), ("greedy",) * 4, 0)
    assert len({design.line_up(number)[2] for number in range(24)}) == 24


def test_a_short_last_block_is_as_even_as_it_can_be():
    design = Design(gl.game("last-game"), ("a", "b", "c", "d"), 0)
    for games in range(1, 40):
        for part in (1, 2):
            firsts = Counter(design.line_up(number)[part][0] for number in range(games))
            assert max(firsts.values()) == -(-games // 4)


def test_the_games_of_a_block_share_their_tokens(last_games):
    def tokens(number):
        return last_games.replay(number).line[0].chance[:2]

    assert tokens(0) == tokens(5) != simulate("last-game", games=5).replay(4).line[0].chance[:2]


def test_without_rotation_everyone_keeps_a_seat():
    games = simulate(dice(), ["greedy", "random"], games=6, rotate=False).games
    assert set(games["seat", "bot", "character"].rows()) == {
        (0, "greedy", "ann"),
        (1, "random", "bob"),
    }
    assert games["deal"].equals(games["game"])


def test_two_of_one_character_are_one_character():
    study = simulate(gl.game("last-game", seats="lake lake gray"), games=3)
    assert study.win_rates("character")["character", "games"].rows() == [("gray", 3), ("lake", 6)]
    assert study.replay(2).result.reason == study.games["reason"][-1]


def test_ties_deaths_and_truncated_games_are_counted():
    study = simulate(dice(ties=5, stalls=5, losses=10), games=2000)
    first = study.win_rates().row(0, named=True)
    outcomes = Counter(study.games.filter(seat=0)["outcome"])
    assert (first["games"], first["deals"]) == (2000, 1000)
    assert [first[c] for c in ("wins", "ties", "truncated")] == [
        outcomes[o] for o in ("win", "tie", "truncated")
    ]
    assert min(first["ties"], first["deaths"], first["truncated"]) > 150
    assert first["win_rate"] == pytest.approx((first["wins"] + first["ties"] / 2) / 2000)
    assert first["low"] < 12.5 / 40 < first["high"]
    # Games that nobody wins must not make everybody look disfavoured.
    assert first["edge_low"] < 0 < first["edge_high"]
    assert f"truncated {first['truncated']}" in study.summary()


def test_a_solo_game_has_a_win_rate_and_no_verdict():
    study = simulate(dice(players=1, losses=30), games=400)
    (row,) = study.win_rates().rows(named=True)
    assert row["low"] < 0.25 < row["high"]
    assert row["verdict"] is None
    assert study.verdict().startswith(f"The player wins {row['win_rate']:.1%} (")
    assert "favoured" not in study.summary()
    assert study.plot().axes[0].lines[0].get_xdata()[0] == row["win_rate"]


def test_the_list_of_bots_says_how_many_play():
    assert simulate("last-game", ["greedy"] * 2, games=1).game.players == 2


def test_different_bots_get_different_names():
    def greedy(view, actions):
        return actions[0]

    bots = [greedy, "greedy", lambda view, actions: actions[0]]
    assert simulate(dice(players=3), bots, games=1).bots == ("greedy-2", "greedy", "bot")


def test_a_bot_may_use_random_and_the_callers_stream_is_left_alone():
    def fickle(view, actions):
        return random.choice(actions)

    random.seed(5)
    before = random.getstate()
    once = simulate(dice(), fickle, games=40).games
    assert random.getstate() == before
    random.random()
    assert simulate(dice(), fickle, games=40).games.equals(once)


def test_a_fresh_seed_is_kept():
    study = simulate(dice(), games=50, seed=None)
    assert simulate(dice(), games=50, seed=study.seed).games.equals(study.games)


def test_a_study_pickles_without_its_bots():
    study = simulate(dice(), lambda view, actions: "show", games=4)
    assert pickle.loads(pickle.dumps(study)).games.equals(study.games)


def test_the_chart_draws_each_rate_where_the_table_has_it(last_games):
    (ax,) = last_games.plot("character").axes
    table = last_games.win_rates("character")
    assert [label.get_text() for label in ax.get_yticklabels()] == table["character"].to_list()
    assert [line.get_xdata()[0] for line in ax.lines[1:]] == table["win_rate"].to_list()


def test_a_bots_name_stays_text():
    def bot(view, actions):
        return "show"

    bot.__name__ = r"<b>$\frac$"
    study = simulate(dice(), [bot, "greedy"], games=4)
    assert "<b>" not in study._repr_html_()
    assert study.plot()._repr_mimebundle_()[0]["image/png"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "house-hunter", "bots": ["greedy"] * 3}, "bots lists 3, and this game seats 2"),
        ({"game": gl.game("last-game", players=3), "bots": ["greedy"] * 2}, "seats 3"),
        ({"bots": "gredy"}, "Did you mean 'greedy'"),
        ({"bots": []}, "one a seat"),
        ({"games": 0}, "games must be a whole number"),
        ({"worker": 2}, "Did you mean 'workers'"),
        ({"workers": 0}, "None uses every core"),
        ({"goal": 8}, r"no option 'goal'.*gl\.game\("),
        ({"precision": 2}, "2% is written 0.02"),
        ({"precision": float("nan")}, "precision must be a share"),
        ({"precision": 0.1, "until": "seat"}, "Keep one"),
        ({"until": "bot"}, "only one to compare"),
        ({"until": "seats"}, "Unknown until 'seats'"),
        ({"game": "house-hunter", "until": "character"}, "has no characters"),
        ({"rotate": "no"}, "True or False"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(gl.OptionError, match=message):
        simulate(**{"game": "last-game", **options})


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda s: s.replay(16), "from 0 to 15"),
        (lambda s: s.win_rates(by="charcter"), "Did you mean 'character'"),
        (lambda s: s.estimate("turn"), "Did you mean 'turns'"),
        (lambda s: s.estimate("reason"), "it gives String"),
        (lambda s: s.estimate(pl.col("nothing")), "Cannot take the mean"),
        (lambda s: s.estimate("won", table=s.games.drop("deal")), "no column 'deal'"),
        (lambda s: s.games_needed(edge=0.02), "A pilot needs 160 games"),
        (lambda s: s.games_needed(), "either edge= or precision="),
    ],
)
def test_bad_questions(last_games, ask, message):
    with pytest.raises(gl.OptionError, match=message):
        ask(last_games)
