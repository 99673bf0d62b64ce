"""`ghoulash-lab app` without a browser: its options and its server."""

import gzip
import http.client
import socket
import threading
from unittest.mock import MagicMock

import pytest

from ghoulash_lab.app import builder, server
from ghoulash_lab.cli import app, main


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["--port", "70000"], "--port"),
        (["--host", ""], "--host is empty"),
        (["--host", "a\0b"], "not an address of this computer"),
        (["--lang", "ess"], "Did you mean 'es'"),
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
    monkeypatch.setattr(server, "serve", serve)
    monkeypatch.setattr(builder, "site", MagicMock())
    monkeypatch.setattr(app.socket, "create_server", unbound)
    assert main(["app", *words]) == 0
    _, _, private, urls, _ = serve.call_args.args
    assert urls[0] == "http://127.0.0.1:8866/"
    assert private != warns
    assert ("no password" in capsys.readouterr().err) == warns


def test_it_serves_the_sites_files_with_their_types_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("mine")
    files = {"index.html": b"home", "ghoulash/1/main.js": b"script", "ghoulash/1/python.bin": b"0"}
    listener = socket.create_server(("127.0.0.1", 0))

    def get(path, **headers):
        line = http.client.HTTPConnection(*listener.getsockname(), timeout=30)
        line.request("GET", path, headers=headers)
        with line.getresponse() as reply:
            reply.body = reply.read()
        line.close()
        return reply

    with server.Server(listener, files, private=True) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        home, script = get("/?lang=es"), get("/ghoulash/1/main.js", **{"Accept-Encoding": "gzip"})
        assert (home.body, home.headers["Cache-Control"]) == (b"home", "no-cache")
        assert script.headers["Content-Type"].startswith("text/javascript")
        assert gzip.decompress(script.body) == b"script"
        assert [get(path).status for path in ("/mine.txt", "/../mine.txt", "/ghoulash/")] == [
            404
        ] * 3
        assert get("/", Host="another-name.invalid").status == 403
        running.shutdown()
