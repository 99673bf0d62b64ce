"""The promised members of every result. `promised.py` has the names that the examples use."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of result: where a user gets one, an expression that gives one, and its members.

    It also has the members of the kind that it is `like`.
    """

    name: str
    source: str
    example: str
    members: str = ""
    like: str = ""


PLAY = [
    Kind("Game", "gl.game", "short", "id title players revision options assumptions"),
    Kind("LastGame", 'gl.game("last-game")', "duel", "write_template", "Game"),
    Kind("Assumption", "assumptions", "duel.assumptions[0]", "text provenance"),
    Kind(
        "Match",
        "gl.Match",
        "gl.Match(duel)",
        "game names actor step result replay actions play undo view log ask hint play_out"
        " from_replay",
    ),
    Kind("TrainedBot", "gl.train gl.bot", "gl.train(duel, 1, seed=0, workers=1)", "report save"),
    Kind("Hint", "match.hint", "gl.Match(duel).hint()", "action reason"),
    Kind("Result", "match.result", "replay.result", "winners winner reason turns truncated"),
    Kind(
        "Replay",
        "match.replay gl.Replay.load",
        "replay",
        "__len__ game names seed actions result times variations load from_transcript save"
        " transcript view log analysis comment mark arrow bookmark notes remove_note set_time"
        " add_variation remove_variation promote_variation undo redo correct",
    ),
    Kind(
        "Correction",
        "replay.correct",
        "gl.Replay.from_transcript('game: house-hunter\\nhide unknown').correct(1, 'hide kit 1')",
        "kept first_illegal reason",
    ),
    Kind(
        "SavedGame",
        "gl.recent",
        "(gl.play(short).play('hide ghoul 2'), gl.recent()[0])[1]",
        "path saved game names steps",
    ),
    Kind("Comment", "replay.notes", "noted['Comment']", "text view"),
    Kind("Mark", "replay.notes", "noted['Mark']", "verdict view"),
    Kind("Arrow", "replay.notes", "noted['Arrow']", "start end view"),
    Kind("Bookmark", "replay.notes", "noted['Bookmark']", "label view"),
    Kind(
        "Analysis",
        "replay.analysis",
        "replay.analysis()",
        "view moments steps verdicts ledger summary plot",
    ),
    Kind("Moment", "analysis.moments", "replay.analysis().moments[0]", "step line"),
    Kind(
        "TranscriptError",
        "gl.Replay.from_transcript",
        "caught(gl.Replay.from_transcript, 'game: city\\ndance')",
        "line replay",
    ),
]
WIDGETS = [
    Kind(
        "Board",
        "gl.play gl.watch",
        "gl.watch(replay)",
        "replay step variation spoilers theme actions play undo overlay close",
    ),
    Kind("Guide", "gl.how_to_play", "gl.how_to_play(short)", "title html save"),
    Kind("Overlay", "board.overlay", "closed(gl.play(short).overlay())", "url close"),
    Kind("Explorer", "gl.explore", "gl.explore('wounds')", "values answer set close"),
    Kind("Editor", "gl.edit_layout", "gl.edit_layout(layouts.at_random(short))", "layout close"),
    Kind(
        "Run",
        'gl.explore("trials")',
        "gl.explore('trials', trials=1).answer",
        "trials seed outcomes counts exact opened trial",
    ),
    Kind(
        "RunOfStudies",
        'experiment="studies"',
        "gl.explore('trials', experiment='studies', games=25, trials=1).answer",
        "coverage power",
        "Run",
    ),
    Kind(
        "Trial",
        "run.trial",
        "gl.explore('trials', trials=1).answer.trial(1)",
        "number outcome battles cards hunts",
    ),
    Kind(
        "TrialOfStudies",
        'experiment="studies"',
        "gl.explore('trials', experiment='studies', games=25, trials=1).answer.trial(1)",
        "number games wins interval",
    ),
    Kind("Meter", 'gl.explore("chain")', "gl.explore('chain').answer", "alive states"),
    Kind("Update", 'gl.explore("bayes")', "gl.explore('bayes').answer", "prior declined posterior"),
    Kind(
        "Duel",
        'gl.explore("duel")',
        "gl.explore('duel').answer",
        "battles choices code misses lead by_luck",
    ),
]
VIEWS = [
    Kind("View", "match.view replay.view", "replay.view(0)", "game viewer actor phase result"),
    Kind(
        "PaperView",
        "house-hunter ghoul-and-plenty food-run rescue",
        "replay.view(0)",
        "mover hunters layouts spot scenario",
        "View",
    ),
    Kind(
        "Hunter",
        "view.hunters",
        "replay.view(0).hunters[0]",
        "room wounds kills turns battles chart",
    ),
    Kind(
        "PaperBattle", "hunter.battles", "replay.view(len(replay)).hunters[0].battles[0]", "shots"
    ),
    Kind("Scenario", "view.scenario", "replay.view(0).scenario", "grid"),
    Kind("Grid", "scenario.grid", "replay.view(0).scenario.grid", "squares neighbours distances"),
    Kind(
        "LastGameView",
        "last-game",
        "gl.Match(duel).view(0)",
        "mover hand me players stacks battle attempt box player face unseen_tokens unseen_cards"
        " destinations route",
        "View",
    ),
    Kind(
        "LastGamePlayer",
        "view.me view.players",
        "gl.Match(duel).view(0).me",
        "character square points wounds combat in_hole dead trophies items hand_size deck_size"
        " discard_size played hand discards wound_cards",
    ),
    Kind(
        "LastGameBattle",
        "view.battle",
        "reaching(duel, lambda view: view.battle)",
        "fighter square strength points combat total laid challenger challenge answer won",
    ),
    Kind(
        "Attempt",
        "view.attempt",
        "reaching('last-game', lambda view: view.attempt)",
        "cards origin square victim",
    ),
    Kind("Box", "view.box", "gl.Match(duel).view(0).box", "board"),
    Kind("BoxBoard", "box.board", "gl.Match(duel).view(0).box.board", "neighbours distances"),
    Kind(
        "CityView",
        "city",
        "gl.Match('city').view(0)",
        "mover players steps spot",
        "View",
    ),
    Kind(
        "CityPlayer",
        "view.players",
        "gl.Match('city').view(0).players[0]",
        "wounds bullets lit carried secured stolen kills turns",
    ),
    Kind(
        "VastView", "vast-ghoul vast-vile-ghoul", "gl.Match('vast-ghoul').view(0)", "table", "View"
    ),
    Kind(
        "VastTable",
        "view.table",
        "gl.Match('vast-ghoul').view(0).table",
        "turns dice movement attack smashed fury hand collapsing",
    ),
]
ODDS = [
    Kind(
        "Answer",
        "odds",
        "odds.weak_spot()",
        "assumptions summary explain plot to_polars to_scipy simulate",
    ),
    Kind(
        "Chance",
        "distribution[k] odds.vast.terror",
        "odds.weak_spot()[0]",
        "__float__ exact",
        "Answer",
    ),
    Kind(
        "Distribution",
        "odds.weak_spot odds.city.fight",
        "odds.weak_spot()",
        "__getitem__ __iter__ __add__ __sub__ at_least at_most mean variance items map given"
        " to_icepool",
        "Answer",
    ),
    Kind(
        "Curve",
        "odds.wounds_to_death odds.battles_to_death",
        "odds.wounds_to_death()",
        "__getitem__ __iter__ items",
        "Answer",
    ),
    Kind(
        "Estimate",
        "chance.simulate",
        "odds.weak_spot()[0].simulate(10)",
        "__float__ trials seed successes interval agrees assumptions summary plot to_polars",
    ),
    Kind(
        "Simulation",
        "distribution.simulate curve.simulate",
        "odds.weak_spot().simulate(10)",
        "__getitem__ trials seed agrees assumptions summary plot to_polars",
    ),
    Kind(
        "BattleChance",
        "odds.beat_ghoul",
        "odds.beat_ghoul(gl.Match(duel).view(0), 4)",
        "unchallenged forecast",
        "Chance",
    ),
    Kind(
        "RowChance", "odds.beat_ghoul", "odds.beat_ghoul('3 3 2', [4, 4])", "unchallenged", "Chance"
    ),
    Kind(
        "BattleMap",
        "odds.battle_map",
        "odds.battle_map()",
        "__getitem__ assumptions summary plot to_polars",
    ),
    Kind("FreshChance", "odds.fresh_hand", "odds.fresh_hand(4)", "unchallenged", "Chance"),
    Kind(
        "Discard",
        "odds.best_discard",
        "odds.best_discard('3 2', 4)",
        "cards action choices",
        "Chance",
    ),
    Kind("Worth", "odds.token_worth", "odds.token_worth('3')", "points wounds win death", "Answer"),
    Kind("Equilibrium", "odds.duel", "odds.duel()", "value hider shooter reply", "Distribution"),
    Kind(
        "DuelReply",
        "equilibrium.reply",
        "odds.duel().reply(hider=[1] * 6)",
        "choice value gain",
        "Distribution",
    ),
    Kind(
        "Habit",
        "odds.habit",
        "odds.habit(counts=[1] * 6)",
        "battles bias by_luck pattern exploitable reply assumptions summary explain plot to_polars",
    ),
    Kind(
        "Edge",
        "habit.bias habit.pattern",
        "odds.habit(counts=[1] * 6).bias",
        "gain interval p_value",
    ),
    Kind(
        "Sweep",
        "odds.sweep",
        "odds.sweep(short)",
        "win turns finished_by_turn dead_by_turn dead_by_ghoul policy",
        "Chance",
    ),
    Kind(
        "PolicyTable",
        "sweep.policy",
        "odds.sweep(short).policy",
        "at assumptions summary plot to_polars",
    ),
    Kind(
        "Race",
        "odds.race",
        "odds.race(short)",
        "win by_goal by_death turns won_by_turn lost_by_turn sweeps best_reply",
        "Chance",
    ),
    Kind("RaceReply", "race.best_reply", "odds.race(short).best_reply()", "policy", "Chance"),
    Kind(
        "ReplyTable",
        "reply.policy",
        "odds.race(short).best_reply().policy",
        "at assumptions summary plot to_polars",
    ),
    Kind("Route", "odds.route", "odds.route('14-A 14-M')", "death wounds lost_turns", "Chance"),
    Kind(
        "Isotope",
        "odds.isotope",
        "odds.isotope(ghouls=2)",
        "carrying without extra_wounds",
        "Chance",
    ),
    Kind(
        "Pairs",
        "odds.vast.pairs",
        "odds.vast.pairs()",
        "__getitem__ at_least best assumptions summary explain plot to_polars simulate",
    ),
    Kind("Defense", "odds.vast.defense", "odds.vast.defense()", "lets_in", "Distribution"),
    Kind("Turns", "odds.vast.turns_to_goal", "odds.vast.turns_to_goal(3, 2)", "mean", "Curve"),
    Kind(
        "LineUp",
        "odds.vast.line_up",
        "odds.vast.line_up('ghoul')",
        "roles difficulty dice fury_goal crystals wins cards assumptions summary",
    ),
    Kind(
        "Sheet",
        "odds.vast.look_up",
        "odds.vast.look_up('skitter')",
        "__getitem__ assumptions summary",
    ),
]
STUDIES = [
    Kind(
        "Study",
        "gl.simulate gl.Study.load gl.Study.from_replays",
        "study",
        "__len__ game bots habits seed margin stopped assumptions games turns battles cards deaths"
        " visits actions summary win_rates verdict plot estimate games_needed replay save load"
        " to_csv seat_advantage matchups game_length causes_of_death survival comebacks heat_map"
        " card_worth from_replays is_real files where styles calibration",
    ),
    Kind(
        "Finding",
        "study.game_length gl.ladder",
        "study.game_length()",
        "assumptions verdict summary plot to_polars to_csv",
    ),
    Kind(
        "Comparison",
        "gl.compare",
        "gl.compare(duel, duel, **few)",
        "first second estimate",
        "Finding",
    ),
    Kind(
        "StudySweep",
        "gl.sweep",
        "gl.sweep(duel, {'goal': [1, 2]}, **few)",
        "assumptions studies verdict summary plot to_polars to_csv",
    ),
    Kind(
        "Tuning",
        "gl.tune",
        "gl.tune(duel, {'goal': [1, 2]}, {'turns': (1, 10)}, **few)",
        "options confirmed game study studies",
        "Finding",
    ),
    Kind("Explanation", "gl.why", "gl.why(duel, 'lake', **few)", "changes", "Finding"),
    Kind(
        "Document",
        "gl.report",
        "gl.report([study])",
        "save summary findings to_polars code stopped",
    ),
    Kind(
        "Sensitivity",
        "gl.sensitivity",
        "gl.sensitivity(duel, {'turns': (1, 10)}, options=['deck.3'], other_bots=[], **few)",
        "holds flips",
        "Finding",
    ),
    Kind(
        "Survey",
        "gl.survey",
        "gl.survey([duel, short], **few)",
        "assumptions studies verdict summary plot to_polars to_csv",
    ),
    Kind(
        "BotError",
        "gl.simulate",
        "caught(gl.simulate, duel, lambda view, actions: 'dance', **few)",
        "game seat replay study",
    ),
    Kind(
        "Layout",
        "layouts.Layout layouts.at_random",
        "layouts.at_random(short)",
        "game ghouls kits holes debris hide_in bot",
    ),
    Kind(
        "Danger",
        "layouts.danger",
        "layouts.danger(short, searches=2)",
        "finishes by_searcher seed assumptions summary map plot to_polars",
    ),
    Kind(
        "Share",
        "danger.finishes",
        "layouts.danger(short, searches=2).finishes",
        "trials successes interval",
    ),
    Kind(
        "Hardest",
        "layouts.hardest",
        "layouts.hardest(short, tries=5, searches=2)",
        "layout danger baseline seed assumptions summary plot to_polars",
    ),
    Kind("Environment", "rl.env", "dealt(rl.env(short))", "game keys replay unpack"),
]
CLASSROOM = [
    Kind("Verdict", "classroom.check", "classroom.check(1, 1)", "__bool__ right hint"),
    Kind("Worksheet", "classroom.worksheet", "classroom.worksheet(1, 'a')", "questions key save"),
    Kind(
        "Question",
        "worksheet.questions",
        "classroom.worksheet(1, 'a').questions[0]",
        "text answer solution check",
    ),
    Kind("Answers", "classroom.answers", "classroom.answers(1)", "save"),
    Kind("Charts", "classroom.charts", "classroom.charts()", "save"),
    Kind(
        "Bias",
        "classroom.bias",
        "classroom.bias(counts=[1] * 6)",
        "counts students biased p_value favourites repetition gain assumptions summary plot"
        " to_polars",
    ),
    Kind(
        "Test",
        "bias.favourites bias.repetition",
        "classroom.bias(counts=[1] * 6).favourites",
        "p_value exact interval",
    ),
    Kind("Prediction", "classroom.predict", "classroom.predict(1)", "prediction"),
    Kind("Derivation", "classroom.derive", "classroom.derive(1)", "solved"),
    Kind("Practice", "classroom.practice", "classroom.practice(1)", "solved"),
    Kind("Collection", "classroom.collect", "classroom.collect()", "choices result"),
]
KINDS = {
    "Games, matches and replays": PLAY,
    "Widgets, and the explorers' answers": WIDGETS,
    "What a bot sees": VIEWS,
    "Exact answers": ODDS,
    "Studies, layouts and learning": STUDIES,
    "The classroom": CLASSROOM,
}
