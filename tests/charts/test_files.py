import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from bpdesk.charts.base import Axis, Figure, Line, Panel, Points
from bpdesk.charts.files import PrintSettings, render_image, render_svg, write_drawing
from bpdesk.charts.topology import Topology
from bpdesk.core.errors import BpdeskError
from bpdesk.engine.network import Architecture

NAMES = ["Size <2mm", "R&D", "=1+1", 'a"b*/', "<b>温度(℃)</b>"]
LEVEL = Figure("Level", [Panel(Axis("x"), Axis("y"), [Line(np.arange(2.0), np.ones(2), width=2, colour="test")])])

pytestmark = pytest.mark.usefixtures("qapp")


def texts(drawing, sheet=None):
    root = ElementTree.fromstring(render_svg(drawing, sheet or PrintSettings(240, 150)))
    return "".join(element.text for element in root.iter("{http://www.w3.org/2000/svg}text"))


def test_a_png_has_the_size_and_dpi_asked_for_and_its_lines_keep_their_printed_width(driver, tmp_path):
    for dpi in (200, 700):
        write_drawing(LEVEL, PrintSettings(50.8, 38.1, dpi), tmp_path / "level.png")
        image = QImage(str(tmp_path / "level.png"))
        assert (image.width(), image.height()) == (2 * dpi, 1.5 * dpi)
        assert image.dotsPerMeterX() * 0.0254 == pytest.approx(dpi, abs=0.1)
        assert image.pixelColor(0, 0).name() == "#ffffff"
        red, green, _ = driver.pixels(image)[:, int(1.3 * dpi)].T
        covered = (1 - red[green > red + 5] / 255).sum()
        # 2 pixels beside 12-pixel text are 1.5 points beside 9-point text.
        assert covered == pytest.approx(1.5 / 72 * dpi, abs=0.3)


def test_a_tiff_can_be_grey(tmp_path):
    for grey in (False, True):
        write_drawing(LEVEL, PrintSettings(50, 40, 100, grey=grey), tmp_path / "level.tif")
        image = QImage(str(tmp_path / "level.tif"))
        assert image.allGray() == grey and image.dotsPerMeterX() * 0.0254 == pytest.approx(100, abs=0.1)


def test_names_stay_text_in_a_figure_and_in_the_topology():
    x = np.arange(3.0)
    panel = Panel(Axis(NAMES[0]), Axis(NAMES[1]), [Line(x, x, name=NAMES[2]), Points(x, x, name="a\x01\nb")], NAMES[3])
    chart = texts(Figure(NAMES[4], [panel]))
    network = texts(Topology("", Architecture((4, 1), ("linear",)), NAMES[:4], NAMES[4:]))
    assert "a b" in chart and all(name in chart and name in network for name in NAMES)


def test_vector_files_have_the_printed_size_and_no_bitmaps(tmp_path):
    cloud = Figure("Cloud", [Panel(marks=[Points(*np.random.default_rng(0).random((2, 300)))])])
    for suffix in (".svg", ".pdf"):
        write_drawing(cloud, PrintSettings(127, 254), tmp_path / f"cloud{suffix}")
    svg, pdf = (tmp_path / "cloud.svg").read_text("utf-8"), (tmp_path / "cloud.pdf").read_bytes()
    assert 'width="127mm" height="254mm"' in svg and svg.count("<path") >= 300
    assert "<image" not in svg and "non-scaling-stroke" not in svg
    assert [float(n) for n in re.search(rb"/MediaBox \[(.*?)\]", pdf)[1].split()] == [0, 0, 360, 720]
    assert b"/Subtype /Image" not in pdf


def test_the_title_can_be_left_off_and_the_font_chosen():
    assert "Level" in texts(LEVEL) and "Level" not in texts(LEVEL, PrintSettings(titled=False))
    assert b"Times New Roman" in render_svg(LEVEL, PrintSettings(font_family="Times New Roman"))
    assert b"Times New Roman" not in render_svg(LEVEL, PrintSettings())


def test_what_cannot_be_written_is_refused_by_name(tmp_path):
    with pytest.raises(BpdeskError, match="too large"):
        render_image(LEVEL, PrintSettings(1000, 1000, 1200))
    with pytest.raises(BpdeskError, match="folder does not exist"):
        write_drawing(LEVEL, PrintSettings(), tmp_path / "absent" / "a.svg")
    with pytest.raises(BpdeskError, match=r"\.png, \.tif, \.tiff, \.svg, \.pdf"):
        write_drawing(LEVEL, PrintSettings(), tmp_path / "a.bmp")
