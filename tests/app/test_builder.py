"""The site's files, the lessons in them, and the fetching of its runtime."""

import functools
import gzip
import hashlib
import http.server
import json
import socket
import threading

import nbformat
import pytest

import ghoulash_lab as gl
from ghoulash_lab.app import archives, builder, runtime
from ghoulash_lab.app.lessons import as_html, read_lessons, rehearse
from ghoulash_lab.cli import main
from ghoulash_lab.files import bundled
from ghoulash_lab.language import speaking
from tests.browser.hosts import write_notebook

words = nbformat.v4.new_markdown_cell


def test_lessons_are_read_without_their_notes_or_files_that_they_do_not_name(tmp_path):
    opening = words("# Luck?\n\n**Ages 12+** · 50 minutes\n\n![A die](die.svg)")
    typed = nbformat.v4.new_code_cell("open('key.txt')", metadata={"tags": ["notebook-only"]})
    write_notebook(tmp_path / "01-Luck.ipynb", opening, 'lang = "en"\nopen("my class.csv")', typed)
    write_notebook(tmp_path / "Untitled.ipynb")
    write_notebook(tmp_path / "teacher" / "01-key.ipynb")
    for name in ("my class.csv", "class.csv", "key.txt", "die.svg"):
        (tmp_path / name).write_text("1")
    (lesson,) = read_lessons(tmp_path)
    assert list(lesson.files) == ["die.svg", "my class.csv"]
    with speaking("es"):
        page = lesson.page()
    assert (page["title"], page["line"]) == ("Luck?", "Ages 12+ · 50 minutes")
    prose, code = page["cells"]
    assert 'src="data:image/svg+xml;base64,MQ=="' in prose["html"]
    assert code["code"].startswith("lang = 'es'")
    rehearse(lesson)

    (tmp_path / "02-damaged.ipynb").write_text("[1")
    with pytest.raises(gl.FileError, match=r"02-damaged\.ipynb is not a notebook"):
        read_lessons(tmp_path)


def test_a_formula_is_left_whole():
    html = as_html("> So\n>\n> $$a_1 * b_1 < 2\\%$$\n\n$x_*$ and $y_*$, `$code$`, \\$5")
    assert '<span class="app-tex app-display">a_1 * b_1 &lt; 2\\%</span>' in html
    assert (html.count("app-tex"), "<em>" in html) == (3, False)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("import pandas", "needs pandas"),
        ("from ghoulash_lab import odds\nodds.weak_spot().plot()", "needs matplotlib"),
        ("%time 1", "SyntaxError"),
        ("raise SystemExit", "stops Python"),
    ],
)
def test_a_lesson_that_a_browser_cannot_run_is_refused_by_name(code, told, tmp_path, capsys):
    write_notebook(tmp_path / "lessons" / "03-mine.ipynb", "1", code)
    assert main(["site", str(tmp_path / "site"), "--lessons", str(tmp_path / "lessons")]) == 2
    error = capsys.readouterr().err
    assert "03-mine" in error
    assert told in error
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("theirs", ["index.html", "offline.js", "teacher/key.ipynb"])
def test_a_folder_with_something_to_lose_or_hide_is_refused(theirs, tmp_path, capsys):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "Name another folder" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == ["mine"]


def test_the_package_is_whole():
    """A new kind of file must be added to `package_files`, or be meant to stay out."""
    found = (file.relative_to(archives.PACKAGE) for file in archives.PACKAGE.rglob("*.*"))
    names = {f"ghoulash_lab/{file.as_posix()}" for file in found}
    left_out = ("/cli/", "/app/pages/", "__pycache__", "py.typed", "/.", ".so", ".pyd")
    lacking = names - archives.package_files().keys()
    assert [name for name in lacking if not any(part in name for part in left_out)] == []


@pytest.mark.slow
def test_the_site_holds_no_notes_and_a_new_build_replaces_only_the_old(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "CNAME").write_text("mine")
    assert main(["site", str(folder)]) == 0
    first = {file for file in folder.rglob("*") if file.is_file()}
    (pack,) = folder.rglob("python.bin")
    texts = [file.read_text("utf-8") for file in first if file.suffix in (".json", ".html")]
    texts += json.loads(gzip.decompress(pack.read_bytes())).values()
    published = "\n".join(texts)
    for notes in (bundled("notebooks") / "lessons" / "teacher").glob("*.ipynb"):
        cells = json.loads(notes.read_text("utf-8"))["cells"]
        longest = max((line for cell in cells for line in cell["source"]), key=len)
        assert max(longest.split("*"), key=len)[:60] not in published
    assert "Choose **Run" not in published
    assert not [file for file in first if file.suffix in (".ipynb", ".mjs", ".wasm")]

    write_notebook(tmp_path / "lessons" / "01-mine.ipynb", words("# </script>Mine"))
    assert main(["site", str(folder), "--lessons", str(tmp_path / "lessons")]) == 0
    second = {file for file in folder.rglob("*") if file.is_file()}
    assert {pack, folder / builder.WINDOW} <= first & second
    assert len({file.parent for file in (*first, *second) if file.name == "main.js"}) == 2
    assert len(list(folder.rglob("main.js"))) == 1
    assert "</script>Mine" not in (folder / builder.INDEX).read_text("utf-8")
    assert (folder / "CNAME").read_text() == "mine"


class Registry(http.server.BaseHTTPRequestHandler):
    def __init__(self, asked, *more):
        self.asked = asked
        super().__init__(*more)

    def do_GET(self):
        self.asked.append((self.path, self.headers["Authorization"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"tarball")

    def log_message(self, *_):
        pass


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The user's own npm registry, with one package pinned. Gives what it was asked for."""
    asked = []
    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Registry, asked)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        place = f"//127.0.0.1:{server.server_port}/npm/"
        (tmp_path / "npmrc").write_text(f"registry = http:{place}\n{place}:_authToken=${{MADE_UP}}")
        pin = runtime.Pin("small", "1.0", hashlib.sha256(b"tarball").hexdigest())
        monkeypatch.setattr(runtime, "PINS", {"small": pin})
        monkeypatch.chdir(tmp_path)
        for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY", "npm_config_userconfig"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
        monkeypatch.setenv("MADE_UP", "word")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv(runtime.SETTING, str(tmp_path / "cache"))
        yield asked
        server.shutdown()


def test_the_runtime_is_fetched_once_and_again_if_it_is_damaged(registry):
    file = runtime.fetch()["small"]
    runtime.fetch()
    assert registry == [("/npm/small/-/small-1.0.tgz", "Bearer word")]
    file.write_bytes(b"tar")
    assert runtime.fetch()["small"].read_bytes() == b"tarball"


def test_another_file_than_the_pinned_one_is_refused(registry, tmp_path):
    runtime.PINS["small"] = runtime.Pin("small", "1.0", "0" * 64)
    with pytest.raises(gl.FileError, match=r"another file than small-1\.0\.tgz"):
        runtime.fetch()
    assert list((tmp_path / "cache").iterdir()) == []


def test_with_no_network_it_says_what_it_needs(registry, monkeypatch, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://me:word@127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", address)
        with pytest.raises(gl.FileError, match=r"Go online.*cache: small-1\.0\.tgz") as refusal:
            runtime.fetch()
    assert "word" not in str(refusal.value)


def test_a_wheel_comes_through_the_users_pip_settings(registry, monkeypatch, tmp_path):
    runtime.PINS["small"] = runtime.Pin("small", "1.0", "0" * 64, "py3-none-any")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(gl.FileError, match=r"pip did not get small-1\.0-py3-none-any\.whl"):
        runtime.fetch()


def test_with_no_registry_set_it_takes_jupyterlabs_or_says_what_it_needs(monkeypatch):
    assert runtime._usual_registry().startswith("https://")
    monkeypatch.setattr(runtime, "find_spec", lambda name: None)
    with pytest.raises(gl.FileError, match="Set npm_config_registry"):
        runtime._usual_registry()
