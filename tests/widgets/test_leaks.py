"""Closed widgets leave nothing in the kernel. The browser's side is in browser/test_hosts."""

import gc
import threading
import weakref

import comm
import psutil
from ipywidgets.widgets.widget import _instances

import ghoulash_lab as gl
from tests.widgets.screen import Screen


def held():
    gc.collect()
    return {
        "widgets": set(_instances),
        "comms": set(comm.get_comm_manager().comms),
        "threads": set(threading.enumerate()),
        "sockets": {each.fd for each in psutil.Process().net_connections()},
    }


def test_200_closed_boards_leave_nothing():
    game = gl.game("house-hunter", ghouls=1, kits=0, holes=0, debris=0)
    match = gl.Match(game, seed=1)
    match.play(match.actions()[0])
    # It outlives the boards that follow its edits.
    replay, before, made = match.replay, held(), []
    for number in range(200):
        board = gl.watch(replay) if number % 2 else gl.play(game, seed=number)
        Screen(board)
        if number < 2:
            board.overlay()
        made += map(weakref.ref, (board, board.layout, board.comm, board._session.mode))
        board.close()
    del board
    after = held()
    assert [ref() for ref in made if ref()] == []
    assert {kind: after[kind] - before[kind] for kind in after} == {kind: set() for kind in after}
