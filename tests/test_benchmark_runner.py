import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SPEED = """
import sys
from tests.benchmarks.report import report, size

def main():
    print(hasattr(sys, "mark"), size("full", "brief"))
    report("Quick", 2, "ms", peer=("other", 10), times=5)
    report("Few", 1200, "games/s", span=(1000, 1300), peer=("other", 2400), times=2)
    report("Slow", 0.31, "s", at_most=0.3)
    report("Strong", 95, "%", at_least=90)
    report("Large", 7, "MB")
"""


@pytest.fixture
def bench(tmp_path):
    folder = tmp_path / "tests" / "benchmarks"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    for name in ("__main__.py", "report.py"):
        shutil.copy(Path(__file__).parent / "benchmarks" / name, folder)
    (folder / "bench_a.py").write_text("import sys\ndef main(): sys.mark = 1; 1 / 0")
    (folder / "bench_speed.py").write_text(SPEED)
    command = [sys.executable, "-m", "tests.benchmarks"]
    return lambda *names: subprocess.run(
        [*command, *names], cwd=tmp_path, capture_output=True, text=True
    )


def test_each_runs_in_a_fresh_process_after_the_hardware(bench):
    done = bench()
    hardware, *lines = filter(None, done.stdout.splitlines())
    assert " cores, " in hardware
    assert [line for line in lines if line.startswith("==")] == ["== a", "== speed"]
    assert "False brief" in lines
    assert lines[-1] == "Failed: a."
    assert done.returncode == 1


def test_a_run_ends_with_one_table(bench):
    lines = bench("speed").stdout.splitlines()[-5:]
    assert [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines] == [
        ["Quick", "2 ms", "other, 10 ms", "5", "5 times", "met"],
        [
            "Few",
            "1,200 games/s (1,000 to 1,300)",
            "other, 2,400 games/s",
            "0.5",
            "2 times",
            "MISSED",
        ],
        ["Slow", "0.31 s", "", "", "at most 0.3 s", "MISSED"],
        ["Strong", "95 %", "", "", "at least 90 %", "met"],
        ["Large", "7 MB", "", "", "", ""],
    ]


def test_one_can_be_named_and_then_runs_in_full(bench):
    done = bench("speed")
    assert done.returncode == 0
    assert "False full" in done.stdout
    assert "Did you mean 'speed'?" in bench("sped").stderr
