import matplotlib.style
import nbformat
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from nbclient import NotebookClient

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability import page, style


def heights(bars):
    return [bar.get_height() for bar in bars]


def test_a_dark_style_lends_its_backdrop_and_brightens_the_ink():
    with matplotlib.style.context("dark_background"):
        chart = odds.weak_spot().plot()
    assert chart.get_facecolor() == (0, 0, 0, 1)
    assert chart.axes[0].xaxis.label.get_color() == page.BRIGHT_INK
    assert odds.weak_spot().plot().get_facecolor()[3] == 0


def test_a_chart_says_when_it_rests_on_stand_ins():
    assert "stand-ins" in odds.beat_ghoul("3 3 2", 5).plot().get_supxlabel()
    assert odds.vast.terror(3).plot().get_supxlabel() == ""
    own = Figure()
    odds.beat_ghoul("3 3 2", 5).plot(own.add_subplot())
    assert own.get_supxlabel() == ""


def test_a_distribution_is_drawn_to_scale():
    (ax,) = odds.weak_spot(hider=[5, 3, 2]).plot().axes
    assert heights(ax.containers[0]) == [0.5, 0.3, 0.2]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0", "1", "2"]


@pytest.mark.parametrize(
    "p",
    [
        odds.weak_spot().at_least(4),
        odds.weak_spot(1000).at_most(333),
        odds.weak_spot(forgetful=True).at_least(30),
        odds.beat_ghoul("3 3 2", 5),
        odds.beat_ghoul("3", 5),
    ],
    ids=repr,
)
def test_the_solid_bars_add_up_to_the_chance(p):
    solid, hatched = p.plot().axes[0].containers
    assert sum(heights(solid)) == pytest.approx(p)
    assert sum(heights(hatched)) == pytest.approx(1 - p)


def test_a_point_is_ringed_on_its_curve():
    curve = odds.wounds_to_death()
    line, ring = curve[6].plot().axes[0].lines
    assert line.get_ydata().tolist() == curve.to_polars()["chance"].to_list()
    assert ring.get_xydata().tolist() == [[6, 4249 / 7776]]


def test_a_simulation_is_drawn_with_its_intervals():
    run = odds.weak_spot().simulate(200, seed=1)
    (whiskers,) = run.plot().axes[0].collections
    drawn = [end[1] for segment in whiskers.get_segments() for end in segment]
    assert drawn == pytest.approx(run.to_polars()["low", "high"].to_numpy().ravel().tolist())


def test_the_callers_axes_are_used_and_keep_their_style():
    figure = Figure(figsize=(9, 4))
    left, right = figure.subplots(1, 2)
    assert odds.weak_spot()[0].simulate(50, seed=1).plot(ax=right) is right
    assert (left.has_data(), right.has_data()) == (False, True)
    assert (figure.get_figheight(), right.get_facecolor()) == (4, left.get_facecolor())


@pytest.mark.parametrize("options", [{"ax": "left"}, {"axes": None}])
def test_bad_options(options):
    with pytest.raises(OptionError, match="ax"):
        odds.weak_spot().plot(**options)


def test_dollar_signs_are_not_formulas():
    chart = style.chart(None, r"$\nonsense$", r"$\nonsense$", lambda ax: None)
    assert chart._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("paper", ["#ffffff", "#111111", "#1e1e1e"])
@pytest.mark.parametrize("ink", [page.INK, page.ACCENT, page.SECOND])
def test_the_inks_read_on_light_and_dark(ink, paper):
    darker, lighter = sorted([luminance(ink), luminance(paper)])
    assert (lighter + 0.05) / (darker + 0.05) >= 3


def test_a_notebook_shows_each_chart_once_with_or_without_pyplot():
    sources = [
        "from ghoulash_lab import odds\nodds.weak_spot().plot()",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nodds.weak_spot().plot(ax=plt.gca())",
        "odds.weak_spot().plot()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, timeout=120).execute()
    shown = [[out.data for out in cell.outputs if "data" in out] for cell in notebook.cells]
    assert [sum("image/png" in data for data in cell) for cell in shown] == [1, 1, 1]
    for cell in shown[0], shown[2]:
        assert cell[0]["text/plain"] == "Chart('Wounds taken in one battle')"


def test_show_displays_a_chart_in_a_notebook_and_explains_itself_elsewhere(monkeypatch):
    chart, displayed = odds.weak_spot().plot(), []
    monkeypatch.setattr("IPython.display.display", displayed.append)
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    with pytest.raises(OptionError, match="savefig"):
        chart.show()
    monkeypatch.setattr("IPython.get_ipython", lambda: "a shell")
    chart.show()
    assert displayed == [chart]


@pytest.mark.parametrize("title", ["$5 game #2, $10 pot", r"\$5 or $x^$"])
def test_dollars_in_a_title_on_your_own_axes_are_plain_text(title):
    figure = Figure()
    ax = style.chart(figure.add_subplot(), title, "", lambda _: None)
    plain = ax.text(0, 0, title, parse_math=False, font=ax.title.get_fontproperties())
    figure.draw_without_rendering()
    assert ax.title.get_window_extent().width == pytest.approx(plain.get_window_extent().width)
