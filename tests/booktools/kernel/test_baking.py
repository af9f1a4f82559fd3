import numpy as np
import pytest

from bayeslib import Gamma
from bayeslib.explore import Explorer, Slider
from booktools.kernel.explorers import to_html


def blank(steps=3, title="Title"):
    explorer = Explorer(
        title, predict="?", a=Slider("a", range(1, steps + 1)), b=Slider("b", [1, 2])
    )
    explorer.sentence(lambda b: f"{title} {b}")
    return explorer, explorer.panel(x=("x", 0, 2), y=("y", 0, 2))


def test_a_clipped_curve_is_refused_with_its_setting():
    explorer, panel = blank()

    @panel.curve("prior")
    def ramp(a):
        return [0, 1], [0, a]

    with pytest.raises(ValueError, match=r"'ramp'.*\{'a': 3\}.*y = 0 to 3"):
        to_html(explorer)


def test_a_density_that_runs_off_the_axis_is_refused():
    explorer, panel = blank()
    panel.density("prior")(lambda a: Gamma(shape=a, rate=1))
    with pytest.raises(ValueError, match="only 86%"):  # 1 - exp(-2)
        to_html(explorer)


def test_a_sentence_with_a_lost_number_is_refused():
    explorer, _ = blank()
    explorer.sentence(lambda a: f"The mean is {np.nan:.2f}.")
    with pytest.raises(ValueError, match="The mean is nan"):
        to_html(explorer)


def test_too_many_settings_are_refused_before_any_work():
    explorer, panel = blank(steps=20_000)
    calls = []
    panel.rule("guide")(lambda a, b: calls.append(a) or 1)
    with pytest.raises(ValueError, match="40,000 settings"):
        to_html(explorer)
    assert len(calls) == 1


def test_too_many_bytes_are_refused_naming_the_layer():
    explorer, panel = blank(steps=300)

    @panel.curve("prior")
    def noise(a):
        return np.random.default_rng(a).uniform(0, 2, (2, 300))

    with pytest.raises(ValueError, match="largest layer is 'noise'"):
        to_html(explorer)


def test_a_control_that_nothing_reads_is_refused():
    with pytest.raises(ValueError, match="reads 'a'"):
        to_html(blank()[0])


def test_text_stays_text():
    explorer, panel = blank(title='<img src="x"> & co')
    panel.label("<img src=y>")(lambda a: (1, 1))
    assert "<img" not in to_html(explorer)
