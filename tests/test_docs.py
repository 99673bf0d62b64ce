"""Links and commands in the manual. `tests/plugins/markdown.py` runs its examples."""

import contextlib
import importlib.util
import inspect
import json
import re
import shlex
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab import cli
from tests.games import test_laws

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NOTEBOOKS = [
    file
    for file in sorted(ROOT.glob("notebooks/**/*.ipynb"))
    if "checkpoints" not in file.parent.name
]
BLOCK = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)


def each(files):
    return pytest.mark.parametrize("file", files, ids=lambda file: str(file.relative_to(ROOT)))


def text_of(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".md":
        return text
    cells = json.loads(text)["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def links(file):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", text_of(file)))
    for link in re.findall(r"\]\((?!https?:|attachment:|data:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        yield (file.parent / path).resolve() if path else file.resolve(), anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(file):
    """Each line of a shell block and each span of code, as words."""
    text = text_of(file)
    shell = [
        line for kind, body in BLOCK.findall(text) if kind == "sh" for line in body.splitlines()
    ]
    for line in [*shell, *re.findall(r"`([^`]+)`", BLOCK.sub("", text))]:
        if re.match(r"(\S*ghoulash-lab|python|pip) ", line):
            yield shlex.split(line.replace("[OPTIONS]", "").replace("[NAME]", ""), comments=True)


def parse(words):
    with contextlib.suppress(SystemExit):  # after --help or --version
        cli._parse(words)


def check(words):
    match words:
        case ["python", "start.py", "bench", *names] | ["python", "-m", "tests.benchmarks", *names]:
            for name in (name for name in names if name.islower() and name[0] != "-"):
                assert (ROOT / "tests" / "benchmarks" / f"bench_{name}.py").is_file()
        case ["python", "start.py", "app" | "doctor", *_]:
            parse(words[2:])
        case ["python", "start.py", word, *_] if not word.startswith("-"):
            assert word in ("test", "lock")
        case ["python", "-m", module, *_]:
            assert importlib.util.find_spec(module)
        case ["python", script, *_]:
            assert script.startswith("-") or (ROOT / script).is_file()
        case ["pip", *_]:
            project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
            assert all(f"\n{extra} = [" in project for extra in re.findall(r"\[(\w+)]", words[-1]))
        case [_, name] if name in cli.command_line().commands:
            pass  # a command that is named, and not shown in use
        case [_, *rest]:
            parse(rest)


@each([*PAGES, *NOTEBOOKS])
def test_every_link_leads_somewhere(file):
    for target, anchor in links(file):
        assert target.exists()
        assert not anchor or target.suffix != ".md" or anchor in anchors(target), (target, anchor)


@each([file for file in (*PAGES, *NOTEBOOKS) if file.name != "reference.md"])
def test_every_command_parses(file):
    for words in commands(file):
        check(words)


@pytest.mark.parametrize(
    "stale",
    ["ghoulash-lab export a b --veiw all", "python start.py bench nothing", "pip install .[labs]"],
)
def test_a_stale_command_is_caught(stale):
    with pytest.raises((AssertionError, gl.OptionError)):
        check(stale.split())


@each(PAGES)
def test_no_block_escapes_the_checks(file):
    for kind, body in BLOCK.findall(text_of(file)):
        if kind == "json":
            json.loads(body)
        elif kind == "sh":
            assert all(re.match(r"(ghoulash-lab|python|pip) ", line) for line in body.splitlines())
        else:
            assert kind in ("python", "console", "text") or " file=" in kind, body


def test_the_readme_leads_to_every_page_and_picture():
    near = {target for target, _ in links(PAGES[0])}
    far = {target for page in near if page.suffix == ".md" for target, _ in links(page)}
    assert not {file.resolve() for file in ROOT.glob("docs/**/*.*")} - near - far


def test_the_readme_names_every_game():
    assert not [game for game in gl.list_games() if f"`{game}`" not in text_of(PAGES[0])]


def test_a_page_that_the_code_names_is_there():
    files = [*ROOT.glob("ghoulash_lab/**/*.py"), *ROOT.glob("data/**/*.toml"), *NOTEBOOKS]
    named = {n for file in files for n in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert not [name for name in named if not (ROOT / name).is_file()]


def test_the_tiny_game_obeys_the_laws():
    names = {"__name__": "__main__"}
    for _, body in BLOCK.findall(text_of(ROOT / "docs" / "developers" / "adding-a-game.md")):
        if ">>>" not in body:
            exec(body, names)
    game = names["FirstHit"]("first-hit", names["FirstHit"].default_facts("first-hit"))
    laws = [law for name, law in vars(test_laws).items() if name.startswith("test_")]
    laws = [law for law in laws if list(inspect.signature(law).parameters) == ["game"]]
    assert len(laws) >= 8
    for law in laws:
        law(gl.game(game, zones=9))  # long enough to give each law its cases
