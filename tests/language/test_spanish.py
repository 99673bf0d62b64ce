"""What `lang="es"` changes, and what it must leave alone."""

import re
import threading
from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab.cli import main
from ghoulash_lab.engine.facts import Fact
from ghoulash_lab.games.paper.solver import stored_aim
from ghoulash_lab.language import again, say, speaking
from ghoulash_lab.probability.numerals import decimal, percent, whole
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.widgets.explorers import MODULES
from tests.widgets.screen import Screen


def duel(**options):
    return gl.play(gl.game("last-game", players=2), ["greedy"], seed=1, **options)


def log_of(screen):
    return [line["text"] for message in screen.messages for line in message.get("lines", ())]


def test_numbers_take_a_decimal_comma():
    with speaking("es"):
        written = percent(Fraction(1, 6), 1), decimal(Fraction(5, 2)), whole(1_000_000)
        assert say("{number} {things}", number=2.5, things="1.5") == "2,5 1.5"
    assert written == ("16,7\u00a0%", "2,5", "1\u00a0000\u00a0000")


def test_two_boards_keep_their_languages_on_any_thread():
    spanish, english = Screen(duel(lang="es")), Screen(duel())
    for screen in (spanish, english):
        thread = threading.Thread(target=screen.click, args=[screen.labels[0]])
        thread.start()
        thread.join()
    assert "Empieza la caza. Jugador 1 mueve primero." in log_of(spanish)
    assert "The hunt begins. Player 1 moves first." in log_of(english)
    assert "Turno de Jugador 1" in spanish.board._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_script_carries_only_its_own_words_and_none_in_english():
    spanish = gl.explore("wounds", lang="es")._esm
    assert "Restablecer" in spanish
    assert "Nueva partida" not in spanish
    assert "Restablecer" not in gl.explore("wounds")._esm


@pytest.mark.parametrize("call", [gl.play, gl.watch, gl.edit_layout])
def test_an_unknown_language_is_refused(call):
    with pytest.raises(gl.OptionError, match="Unknown lang 'fr'"):
        call("house-hunter", lang="fr")


def test_users_text_is_never_translated():
    game = gl.game("last-game", seats=["lake", "zone"], cards={"parry": {"title": "Hole"}})
    screen = Screen(gl.play(game, ["greedy"], seed=1, names=["Debris", "{who}"], lang="es"))
    screen.click(screen.labels[0])
    assert "Empieza la caza. Debris mueve primero." in log_of(screen)
    assert screen.heading["names"] == ["Debris", "{who}"]
    with speaking("es"):
        assert game.in_words("play parry") == "jugar Hole"
        assert game.in_words("play steal zone") == "jugar Robo sobre Zone"
        assert game.in_words("play hole") == "jugar Agujero"


def test_the_wording_in_a_file_is_no_template():
    fact = Fact("goal", 3, Provenance.STAND_IN, "{value.__class__} {0} {} {")
    with speaking("es"):
        assert str(fact.assumption()) == "{value.__class__} {0} 3 { (provisional)"


def test_a_refusal_is_spanish_on_the_board_and_english_in_python():
    screen = Screen(gl.play("last-game", players=2, at_table=True, lang="es"))
    notice = screen.send("typed", text="tokns b2")["text"]
    assert notice.startswith("'tokns b2' no es una acción. ¿Querías decir 'tokens'?")
    with pytest.raises(gl.NotationError, match=r"is not an action\. Did you mean 'tokens'"):
        screen.board.play("tokns b2")


def test_stored_english_is_shown_in_spanish():
    aim = "going back for a kit across 2 Holes and 1 Debris"
    assert stored_aim(aim) == aim
    with speaking("es"):
        assert again(stored_aim(aim)) == "volver por un botiquín cruzando 2 Agujeros y 1 Escombros"


def test_a_saved_game_and_its_analysis_do_not_depend_on_the_language(tmp_path, monkeypatch):
    saved = []
    for lang in ("es", "en"):
        (tmp_path / lang).mkdir()
        monkeypatch.chdir(tmp_path / lang)
        game = gl.game("house-hunter", ghouls=3, goal=3, kits=2, holes=2, debris=8)
        board = gl.play(game, seed=3, lang=lang)
        while board.actions() and board.step < 60:
            board.play(board.actions()[-1])
        screen = Screen(gl.watch(board.replay, lang=lang))
        screen.analyse()
        screen.send("edit", tool="names", step=0, names=[screen.heading["names"][0], "Ana"])
        saved.append(screen.board.replay.save("saved.ghoul.json").read_text())
    assert saved[0] == saved[1]
    assert '"analysis"' in saved[0]


def test_exports_take_a_language(tmp_path):
    page = gl.export("last-game-duel", tmp_path / "a.html", steps=(0, 4), lang="es").read_text()
    assert all(words in page for words in ('<html lang="es">', "Vista pública", "Claro / oscuro"))
    assert "Empieza la caza." in page

    files = [str(tmp_path / name) for name in ("a.srt", "es.txt")]
    main(["export", "last-game-duel", *files, "--steps", "0-4", "--lang", "es"])
    assert "Empieza la caza." in (tmp_path / "a.srt").read_text()
    english = gl.export("last-game-duel", tmp_path / "en.txt", steps=(0, 4))
    assert (tmp_path / "es.txt").read_text() == english.read_text()

    board = gl.watch("last-game-duel", lang="es")
    assert "Paso 3" in gl.export(board, tmp_path / "a.svg", step=3).read_text()


@pytest.mark.parametrize("name", MODULES)
def test_an_explorers_answer_stays_english(name):
    def told(lang):
        answer = gl.explore(name, lang=lang).answer
        return repr(answer), getattr(answer, "_repr_html_", str)()

    assert told("es") == told("en")


@pytest.mark.parametrize(
    ("game_id", "typed", "spanish"),
    [
        ("house-hunter", "hide ghoul 999", "no existe la habitación 999"),
        ("house-hunter", "fire 3", "debe esconder algo"),
        ("house-hunter", "dance", "no es una acción"),
        ("food-run", "hide ghoul 99-J", "No existe la casilla 99-J; van de 1-A a"),
        ("food-run", "hide gohul 10-J", "que esconder. ¿Querías decir 'ghoul'?"),
        ("food-run", "hide exit 1-A 9-J", "ningún edificio tiene una puerta"),
        ("city", "hide ghoul 99-99", "queda fuera de la Ciudad"),
        ("city", "hide food 99 13-7", "No se puede jugar"),
        ("vast-ghoul", "smsh", "no es una acción. ¿Querías decir 'smash'?"),
        ("vast-ghoul", "smash", "Ahora no se puede jugar"),
    ],
)
def test_every_game_refuses_in_spanish(game_id, typed, spanish):
    screen = Screen(gl.play(game_id, at_table=True, lang="es"))
    assert spanish in screen.send("typed", text=typed)["text"]


@pytest.mark.parametrize("name", MODULES)
def test_a_still_explorer_shows_its_whole_headline(name):
    picture = gl.explore(name, lang="es")._repr_mimebundle_()[0]["image/svg+xml"]
    headline = re.search("<title>(.*?)</title>", picture)[1]
    assert f">{headline}</text>" in picture
