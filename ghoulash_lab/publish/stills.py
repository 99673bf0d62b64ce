"""One step as SVG or PNG."""

from ghoulash_lab.language import say
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.screen import aired_at
from ghoulash_lab.scene.model import Paint, Rect, Scene
from ghoulash_lab.scene.svg import document, escaped, layered, markup


def svg(plan: Plan) -> bytes:
    shot = aired_at(plan, plan.step)
    scene, game = shot.scene, plan.replay.game
    title = say(
        "{game}, step {step}: {view}", game=game.title, step=shot.step, view=plan.view_label
    )
    words = [*(line.text for line in shot.lines), *shot.comments, quiet_line(game.assumptions)]
    paper = () if plan.overlay else (Rect(0, 0, scene.width, scene.height, Paint("paper")),)
    body = (
        f"<title>{escaped(title)}</title><desc>{escaped(' '.join(words))}</desc>"
        f"{markup(paper)}{layered(scene)}"
    )
    return document(body, scene.width, scene.height, plan.colours).encode()


def png(plan: Plan) -> bytes:
    from ghoulash_lab.publish import raster

    scene = aired_at(plan, plan.step).scene
    return raster.png(scene, plan.colours, pixels_across(plan, scene, 1.5), plan.overlay)


def pixels_across(plan: Plan, scene: Scene, zoom: float) -> int:
    """The width that was asked for, or else an even one at a zoom that suits the format."""
    return plan.width or 2 * round(scene.width * zoom / 2)
