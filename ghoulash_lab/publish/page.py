"""One HTML file that needs nothing else: the whole player, or an overlay for OBS."""

import base64
import hashlib
import json
import zlib
from html import escape

from ghoulash_lab import assets
from ghoulash_lab.engine.viewers import shown_names
from ghoulash_lab.language import again, language, say
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.caption import one_line
from ghoulash_lab.publish.plan import Plan, beats
from ghoulash_lab.publish.screen import aired, svg
from ghoulash_lab.replay.film import film
from ghoulash_lab.scene.reel import Json, Reel

_PAGE = """<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript>{fallback}</noscript>
<script type="application/json" id="programme">{data}</script>
<script>{script}</script>
</body>
</html>
"""


def html(plan: Plan) -> bytes:
    return _overlay(plan) if plan.overlay else _player(plan)


def _player(plan: Plan) -> bytes:
    reel, game = Reel(), plan.replay.game
    for shot in film(plan.replay, plan.viewer, plan.steps, graph=True):
        shot.add_to(reel)
    data = _programme(plan, reel.cut()) | {
        "theme": plan.theme,
        "title": again(game.title),
        "names": shown_names(plan.replay.names),
        "view": plan.view_label,
        "spoilers": plan.spoilers,
        "assumptions": quiet_line(game.assumptions),
    }
    if invented := [step for step in plan.steps if plan.replay.is_what_if(step)]:
        data["whatIf"] = {"from": invented[0], "label": say("What if")}
    excuse = escape(say("A still picture. The player needs JavaScript."))
    still = f"<p>{excuse}</p>{svg(plan).decode()}"
    return page(
        _title(plan),
        "page.js",
        ("board.css", "review.css", "page.css", "upright.css"),
        data,
        fallback=still,
    )


def _overlay(plan: Plan) -> bytes:
    reel = Reel()
    for shot, beat in zip(aired(plan), beats(plan), strict=True):
        topics = [{"topic": str(line.topic)} for line in shot.lines]
        reel.add(shot.scene, topics, step=shot.step, pause=beat.end - beat.start)
    data = _programme(plan, reel.cut()) | {"theme": plan.colours}
    return page(_title(plan), "overlay.js", ("overlay.css",), data)


def _title(plan: Plan) -> str:
    players = f" {say('v')} ".join(shown_names(plan.replay.names))
    return plan.labelled(f"{again(plan.replay.game.title)}: {players}", plan.steps[-1])


def _programme(plan: Plan, cut: Json) -> Json:
    """The pictures are most of it, and pack to a small part of their size."""
    pictures = _json({name: cut.pop(name) for name in ("art", "sprites")}).encode()
    packed = base64.b64encode(zlib.compress(pictures)).decode()
    data = {**cut, "pictures": packed, "opening": plan.step - plan.steps.start}
    data["landmark"] = str(plan.replay.game.drawing.landmark)
    # Under this name the browser remembers how far its viewer has got.
    name = _json([data, plan.spoilers]).encode()
    return data | {"id": hashlib.sha256(name).hexdigest()[:16]}


def page(
    title: str,
    entry: str,
    styles: tuple[str, ...],
    data: Json,
    *,
    fallback: str = "",
    live: bool = False,
) -> bytes:
    """The browser is told to run only our script, and to make no request unless it is live."""
    script = assets.classic_script(entry)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        f"img-src data:; base-uri 'none'; form-action 'none'"
    )
    return _PAGE.format(
        lang=language(),
        policy=policy + ("; connect-src 'self'" if live else ""),
        title=escape(one_line(title)),
        style=assets.stylesheet(*styles),
        fallback=fallback,
        # With no "<" in it, no text can close the element or open a comment.
        data=_json(data).replace("<", "\\u003c").replace(">", "\\u003e"),
        script=script,
    ).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
