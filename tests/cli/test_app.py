"""The app without a browser: its options, its menu, and the life of its kernels."""

import asyncio
import datetime
import socket
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

import nbformat
import pytest

import ghoulash_lab as gl
from ghoulash_lab.cli import app, main
from ghoulash_lab.cli.app import menu, pictures, visits
from ghoulash_lab.language import speaking
from ghoulash_lab.widgets.explorers import MODULES
from tests.browser.hosts import write_notebook


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--port", "70000"], "--port"),
        (["--host", ""], "--host is empty"),
        (["--host", "a\0b"], "not an address of this computer"),
        (["--lang", "ess"], "Did you mean 'es'"),
        (["--pages", "0"], "--pages"),
        (["--lessons", "nowhere"], "is not a folder"),
    ],
)
def test_bad_options_start_nothing(words, told, capsys):
    assert main(["app", *words]) == 2
    assert told in capsys.readouterr().err


def test_a_taken_port_names_the_mend(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert main(["app", "--port", str(other.getsockname()[1])]) == 2
    assert "choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize(("words", "warns"), [([], False), (["--host", "0.0.0.0"], True)])
def test_it_is_on_loopback_or_else_warns(words, warns, monkeypatch, capsys):
    def unbound(address, family):
        listener = MagicMock()
        listener.__enter__.return_value.getsockname.return_value = address
        return listener

    serve = MagicMock()
    monkeypatch.setattr("ghoulash_lab.cli.app.server.serve", serve)
    monkeypatch.setattr(app.socket, "create_server", unbound)
    assert main(["app", *words]) == 0
    _, settings, urls = serve.call_args.args
    assert urls[0] == "http://127.0.0.1:8866/"
    assert settings.private != warns
    assert ("no password" in capsys.readouterr().err) == warns


def test_all_that_is_on_the_menu_opens_and_has_a_picture():
    pages = [("play", game, "") for game in gl.list_games()]
    pages += [("play", "house-hunter", each) for each in menu.opponents("house-hunter")]
    pages += [("watch", name, "") for name in menu.replay_names()]
    pages += [("explore", name, "") for name in MODULES]
    for kind, name, opponent in pages:
        with speaking("es"):
            (cell,) = menu.notebook(kind, name, opponent, {}).cells
        widget = eval(cell.source.splitlines()[-1], {"gl": gl})
        assert widget.lang == "es"
        widget.close()
        assert pictures.picture(kind, name, "dark").startswith("<svg")


@pytest.mark.parametrize("kind", ["play", "watch", "explore", "lesson"])
def test_a_name_is_never_a_file(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('game = "house-hunter"')
    gl.Replay.load("house-hunter").save("mine.ghoul.json")
    for name in ("mine.toml", "mine.ghoul.json", "mine"):
        with pytest.raises(gl.OptionError):
            menu.notebook(kind, name, "", {})
        with pytest.raises(gl.OptionError):
            pictures.picture(kind, name, "light")


def test_lessons_are_found_without_their_notes(tmp_path):
    source, work = tmp_path / "lessons", tmp_path / "work"
    work.mkdir()
    opening = nbformat.v4.new_markdown_cell("# Luck?\n\n**Ages 12+** · 50 minutes")
    typed = nbformat.v4.new_code_cell("check(...)", metadata={"tags": ["notebook-only"]})
    write_notebook(source / "01-Luck.ipynb", opening, 'lang = "en"  # or "es"', typed)
    write_notebook(source / "Untitled.ipynb")
    write_notebook(source / "teacher" / "01-key.ipynb")
    (source / "class.csv").write_text("zone\n1\n")
    lessons = menu.take_lessons(source, work)
    assert [(each.title, each.line) for each in lessons.values()] == [
        ("Luck?", "Ages 12+ · 50 minutes")
    ]
    assert [file.name for file in work.iterdir()] == ["class.csv"]
    with speaking("es"):
        cells = menu.notebook("lesson", "01-Luck.ipynb", "", lessons).cells
    assert [cell.source for cell in cells[1:]] == ["lang = 'es'  # or \"es\""]

    (source / "02-damaged.ipynb").write_text("[1")
    with pytest.raises(gl.FileError, match=r"02-damaged\.ipynb is not a notebook"):
        menu.take_lessons(source, work)


class Kernels(dict):
    """Each kernel's id, and how many browsers are joined to it."""

    began = datetime.datetime.now(datetime.UTC)

    def get_kernel(self, kernel):
        return SimpleNamespace(last_activity=self.began)

    def kernel_model(self, kernel):
        return {"connections": self[kernel]}

    async def shutdown_kernel(self, kernel, now):
        del self[kernel]


def test_kernels_end_when_left_or_idle_and_their_number_is_capped(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: passed, time=lambda: time.time() + passed)
    monkeypatch.setattr(visits, "time", clock)
    kernels, passed = Kernels(), 0
    pages = visits.Visits(kernels, most=3, idle_seconds=3600)

    async def arrive(name):
        if visit := await pages.begin(name):
            visit.kernel, kernels[name] = name, 1
            pages.sent(visit)
            pages.note(name, present=True)
        return visit

    def leave(name):
        kernels[name] = 0
        pages.note(name, present=False)

    async def a_lesson():
        nonlocal passed
        for name in ("stays", "sleeps", "hops"):
            await arrive(name)
        assert await arrive("fourth") is None
        leave("hops")
        assert await arrive("fourth")
        leave("fourth")
        assert (await pages.resume("fourth")).kernel == "fourth"
        leave("fourth")
        kernels["sleeps"] = 0
        await pages.sweep()
        assert set(kernels) == {"stays", "sleeps", "fourth"}
        passed = visits.GRACE_SECONDS + 1
        await pages.sweep()
        assert set(kernels) == {"stays", "sleeps"}
        passed = 3601
        await pages.sweep()
        assert not kernels
        assert not pages.note("stays", present=True)

    asyncio.run(a_lesson())


def test_a_tab_that_closed_in_silence_gives_way_only_when_the_app_is_full():
    kernels = Kernels()
    pages = visits.Visits(kernels, most=1, idle_seconds=3600)

    async def a_lesson():
        visit = await pages.begin("first")
        visit.kernel, kernels["first"] = "first", 0
        pages.sent(visit)
        pages.note("first", present=True)
        assert await pages.begin("early") is None, "It is still loading."
        for connections in (1, 0):
            kernels["first"] = connections
            await pages.sweep()
        assert "first" in kernels
        assert await pages.begin("second")
        assert "first" not in kernels

    asyncio.run(a_lesson())
