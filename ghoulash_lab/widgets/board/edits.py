"""The board's editing tools. Each request is one edit, so one Undo takes it back."""

from ghoulash_lab.engine.viewers import Viewer, as_viewer, shown_names
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import Arrow, Bookmark, Comment, Mark, Note, checked_seconds
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.watch import Watching


def edit(watching: Watching, request: Json) -> None:
    whole, tool = watching.whole, request["tool"]
    if tool in ("undo", "redo"):
        (whole.undo if tool == "undo" else whole.redo)()
        return
    # The request says where it belongs, since the board may have moved on while someone typed.
    line, step = watching.line(request.get("variation")), request["step"]
    view = as_viewer(request.get("view", watching.viewer), whole.game.players)
    typing = (tool, request.get("variation"), step, view) if "text" in request else None
    with whole.tree.editing(typing):
        match request:
            case {"tool": "comment", "text": str(text)}:
                if request.get("again"):
                    text = _beside_others(line, step, view, text, request.get("was"))
                _clear(line, step, view, Comment)
                if text.strip():
                    line.comment(step, text.strip(), view=view)
            case {"tool": "bookmark", "text": str(label)}:
                _clear(line, step, view, Bookmark)
                if label.strip():
                    line.bookmark(step, label.strip(), view=view)
            case {"tool": "mark", "verdict": str(verdict)}:
                if not _take_away(line, step, Mark(verdict, view)):
                    line.mark(step, verdict, view=view)
            case {"tool": "arrow", "start": str(start), "end": str(end)}:
                if not _take_away(line, step, Arrow(start, end, view)):
                    line.arrow(step, start, end, view=view)
            case {"tool": "wipe"}:
                _clear(line, step, view, Arrow)
            case {"tool": "time", "time": str(time)}:
                line.set_time(step, time.strip() or None)
            case {"tool": "tap", "time": time}:
                _tap(line, step, checked_seconds(time))
            case {"tool": "names", "names": list(names)}:
                # A default name that comes back as it was shown stays a default name.
                kept = dict(zip(shown_names(whole.names), whole.names, strict=True))
                whole.names = [kept.get(name := str(typed).strip(), name) for typed in names]
            case {"tool": "remove", "variation": int(number)}:
                whole.remove_variation(number)
            case {"tool": "promote", "variation": int(number)}:
                whole.promote_variation(number)
                watching.replay = whole


def _beside_others(line: Replay, step: int, view: Viewer, text: str, was: object) -> str:
    """A comment that arrives late must not wipe out what was written in the meantime."""
    comments = (note for note in line.notes(step, "all") if isinstance(note, Comment))
    there = "\n\n".join(comment.text for comment in comments if comment.view == view)
    if there == was or text.startswith(there):
        return text
    return there if text.strip() in there else f"{there}\n\n{text}"


def _clear(line: Replay, step: int, view: Viewer, kind: type[Note]) -> None:
    for note in line.notes(step, "all"):
        if isinstance(note, kind) and note.view == view:
            line.remove_note(step, note)


def _take_away(line: Replay, step: int, note: Note) -> bool:
    """Making the same mark or arrow again removes it."""
    there = note in line.notes(step, "all")
    if there:
        line.remove_note(step, note)
    return there


def _tap(line: Replay, step: int, seconds: float) -> None:
    """A second take wins: times that it contradicts are dropped."""
    for other, time in line.times.items():
        if (other - step) * (time - seconds) < 0:
            line.set_time(other, None)
    line.set_time(step, seconds)
