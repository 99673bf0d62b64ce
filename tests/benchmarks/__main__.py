"""Run the `main()` of each bench_NAME.py here, or of those named, each in a fresh process.

It ends with one table of every figure. An aim that is missed shows there, and is no failure.
"""

import contextlib
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from ghoulash_lab.errors import suggest
from tests.benchmarks import report

HERE = Path(__file__).resolve().parent


def processor():
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return model[1]
    return platform.processor() or platform.machine()


def hardware():
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return (
        f"{processor()}, {cores} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB; "
        f"{platform.system()} {platform.machine()}; "
        f"{platform.python_implementation()} {platform.python_version()}"
    )


def main(arguments):
    known = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    names = [Path(word).stem.removeprefix("bench_") for word in arguments] or known
    for name in names:
        if name not in known:
            print(f"There is no benchmark {name!r}. {suggest(name, known)}", file=sys.stderr)
            return 2
    print(hardware(), flush=True)
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder, "rows.jsonl")
        rows.touch()
        variables = os.environ | {report.ROWS: str(rows), report.BRIEF: "" if arguments else "1"}
        for name in names:
            print(f"\n== {name}", flush=True)
            code, start = (
                f"from tests.benchmarks.bench_{name} import main; main()",
                time.monotonic(),
            )
            command = [sys.executable, "-X", "utf8", "-c", code]
            if subprocess.call(command, cwd=HERE.parent.parent, env=variables):
                failed.append(name)
            print(f"It took {time.monotonic() - start:.0f} s.", flush=True)
        print(f"\n{report.table(rows)}")
    if failed:
        print(f"\nFailed: {', '.join(failed)}.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
