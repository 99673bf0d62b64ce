"""The site's guided game is kept with its coach."""

from tests.app.pages import Kernel


def coach(kernel):
    tick = [each for each in kernel.ask("board", "hello") if each["type"] == "film"][-1]["tick"]
    return kernel.ask("board", "coach", tick=tick)[0]


def test_a_guided_game_goes_on_in_another_language_until_its_coach_is_dismissed(tmp_path):
    kernel = Kernel(tmp_path)
    try:
        kernel.open("learn", "house-hunter")
        said = coach(kernel)
        kernel.ask("board", "take", offer=said["offer"], tick=said["tick"])
        (key,) = kernel.games
        (board,) = kernel.open("game", key, "es", keep=True)
        assert board["state"]["_coached"]
        assert coach(kernel)["topic"] == "Tu casa"
        kernel.ask("board", "coach", dismissed=True)
        (board,) = kernel.open("game", key, keep=True)
        assert not board["state"]["_coached"]
    finally:
        kernel.close()
