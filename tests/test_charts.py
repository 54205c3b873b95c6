from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from gleanery.charts.figures import Bars, HeatMap, Plot, Series, Vertex
from gleanery.charts.html import drawn
from gleanery.charts.layout import number_axis, placed_labels

amounts = st.lists(st.integers(-(10**14), 10**14).map(lambda cents: cents / 100), min_size=1)
dots = st.builds(
    Vertex,
    st.integers(0, 900),
    st.integers(0, 500),
    st.integers(3, 14),
    st.text("AW 冷链", max_size=40),
)


@given(amounts)
def test_an_axis_spans_its_values_and_any_values_can_be_drawn(values):
    axis = number_axis(values)
    assert all(0 <= axis.percent(value) <= 100 for value in values)
    assert 2 <= len(axis.ticks) <= 8

    labels, places = ["<b>"] * len(values), list(map(float, range(len(values))))
    line = Series("<b>", "path", places, values, labels)
    for figure in (
        Bars(labels, values),
        HeatMap(["<b>"], labels, [values]),
        Plot([line], "<b>", "", dict(zip(places, labels, strict=True))),
    ):
        assert "<b>" not in drawn(figure, "<b>")


@given(st.lists(dots, max_size=30))
def test_labels_are_whole_and_never_overprint(vertices):
    labels = placed_labels(vertices, 900, 500)

    for vertex, label in zip(vertices, labels, strict=True):
        assert label is None or " ".join(label.lines).split() == vertex.label.split()
    for one, other in combinations(filter(None, labels), 2):
        beside = one.left + one.width <= other.left or other.left + other.width <= one.left
        assert beside or one.top + one.height <= other.top or other.top + other.height <= one.top
