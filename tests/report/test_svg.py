from pathlib import Path
from xml.etree import ElementTree

from demine import Position, analyze
from demine.report.marks import Mark
from demine.report.pictures.svg import board_svg, heat_map

ROOT = Path(__file__).parents[2]


def texts(svg, tag):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}")]


def test_each_covered_cell_has_its_odds():
    svg = heat_map(analyze(Position.parse("6x1x2\nF01HHH")))
    assert texts(svg, "title") == [
        "6x1, 2 mines",
        "r1c1: wrong flag",
        "r1c4: mine",
        "r1c5: 50.00% chance of a mine",
        "r1c6: 50.00% chance of a mine",
    ]
    assert texts(svg, "text").count("50%") == 2


def test_text_stays_text():
    mark = Mark("<1%", meaning="<b>&")
    svg = board_svg(Position([[-1]], 0), {(0, 0): mark}, legend=[mark], title="</svg>")
    assert {"<1%", "<b>&", "</svg>"} <= set(texts(svg, "text"))


def test_a_notebook_shows_the_picture_in_the_docs():
    analysis = analyze(Position.parse((ROOT / "examples" / "expert.mine").read_text()))
    assert analysis._repr_svg_() == (ROOT / "docs" / "images" / "heat-map.svg").read_text()
