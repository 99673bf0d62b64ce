import pytest

from ghoulash_lab.cli import main
from ghoulash_lab.studies.worker import Dealer

SHORT = 'game = "house-hunter"\nghouls = 2\ngoal = 2\nkits = 0\nholes = 0\ndebris = 0\n'
COMMAND = [
    "report",
    "short.toml",
    "report.html",
    "--games",
    "100",
    "--bots",
    "greedy",
    "--workers",
    "1",
    "--seed",
    "0",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SHORT)


def test_it_writes_the_page_and_prints_the_findings(tmp_path, capsys):
    assert main(COMMAND) == 0
    assert "A game lasts about" in capsys.readouterr().out
    assert "<iframe" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("file", ["nowhere/report.html", "short.toml", "report.pdf"])
def test_it_checks_its_file_before_it_plays(file, monkeypatch, capsys):
    monkeypatch.setattr(Dealer, "play", lambda *_: pytest.fail("It played."))
    assert main(["report", "short.toml", file, "--workers", "1"]) == 2
    assert file in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:The audit was cut short")
def test_an_unfinished_report_does_not_replace_an_older_one(tmp_path, monkeypatch):
    (tmp_path / "report.html").write_text("whole")
    games, play = iter(range(30)), Dealer._play_one

    def interrupted(self, number, rows):
        if next(games, None) is None:
            raise KeyboardInterrupt
        return play(self, number, rows)

    monkeypatch.setattr(Dealer, "_play_one", interrupted)

    assert main(COMMAND) == 130
    assert (tmp_path / "report.html").read_text() == "whole"
    assert "was interrupted" in (tmp_path / "report-2.html").read_text("utf-8")
