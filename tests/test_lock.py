from importlib import metadata

import pytest
from packaging.requirements import Requirement

import start

PINS = [(pin.name, Requirement(pin.text.partition("\\")[0])) for pin in start.read_lock()]


def names(part):
    lines = start.locked(start.declared()[part]).splitlines()
    return {start.package_name(line) for line in lines} - {""}


def test_the_lock_is_in_step_with_pyproject():
    mend = "Run `python start.py lock`."
    assert start.LOCK.read_text(encoding="utf-8").startswith(start.lock_header()), mend
    for requirements in start.declared().values():
        for wanted in map(Requirement, requirements):
            pins = [pin for name, pin in PINS if name == start.package_name(wanted.name)]
            versions = [exact.version for pin in pins for exact in pin.specifier]
            assert versions, mend
            assert all(version in wanted.specifier for version in versions), mend


def test_every_entry_is_pinned_hashed_and_needed():
    text = start.LOCK.read_text(encoding="utf-8")
    assert "://" not in text
    assert sum(not line.startswith((" ", "#")) for line in text.splitlines()) == len(PINS)
    assert {exact.operator for _, pin in PINS for exact in pin.specifier} == {"=="}
    assert set().union(*map(names, start.declared())) == {name for name, _ in PINS}


def test_the_launch_part_holds_all_that_its_packages_require():
    launch = names("launch")
    pinned = {(name, str(pin.specifier)) for name, pin in PINS}
    installed = {
        start.package_name(each.name): each
        for each in metadata.distributions()
        if (start.package_name(each.name), f"=={each.version}") in pinned
    }
    assert {"jupyterlab", "ipykernel", "anywidget", "av"} <= launch & installed.keys()
    for name in launch & installed.keys():
        for needed in map(Requirement, installed[name].requires or []):
            if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                assert start.package_name(needed.name) in launch, f"{name} requires it"


@pytest.mark.parametrize("python", ["3.11.0", "3.12.0", "3.14.0"])
@pytest.mark.parametrize(
    ("system", "machine", "own"),
    [
        ("linux", "x86_64", "pexpect"),
        ("darwin", "arm64", "appnope"),
        ("win32", "AMD64", "pywinpty"),
    ],
)
def test_each_platform_gets_one_version_of_each_package(python, system, machine, own):
    platform = {
        "sys_platform": system,
        "platform_machine": machine,
        "os_name": "nt" if system == "win32" else "posix",
        "python_full_version": python,
    }
    chosen = [name for name, pin in PINS if pin.marker is None or pin.marker.evaluate(platform)]
    assert len(chosen) == len(set(chosen))
    assert {"numpy", "scipy", own} <= set(chosen)
