"""One session in a second browser, from setting to playing."""

import pytest

RELEASE, BACKSPACE, ENTER, SHIFT, RIGHT = "\ue000\ue003\ue007\ue008\ue014"
"""WebDriver's codes for keys."""


@pytest.mark.slow
def test_a_variant_is_set_by_keyboard_and_played_by_mouse(firefox):
    def find(selector, using="css selector"):
        return firefox("FindElement", using=using, value=selector)

    def on(selector, command, **parameters):
        [element] = find(selector).values()
        return firefox(command, id=element, **parameters)

    def hears(words):
        find(f"//*[@role='status'][contains(., '{words}')]", "xpath")

    def move_to(cell):
        return {"type": "pointerMove", "x": 0, "y": 0, "origin": find(f"[data-cell='{cell}']")}

    on("option[value=board]", "ElementClick")
    on("#fields [name=size]", "ElementSendKeys", text=BACKSPACE + "4" + ENTER)
    find("[data-cell='15']:last-child")
    on("[data-cell='0']", "ElementSendKeys", text="1")
    on("#tool option[value=thermometer]", "ElementClick")
    on("[data-cell='0']", "ElementSendKeys", text=SHIFT + 3 * RIGHT + RELEASE + ENTER)
    hears("12 solutions")
    on("#set", "ElementClick")
    hears("still open")
    on("#set", "ElementClick")

    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    drag = {"type": "pointer", "id": "mouse", "actions": [move_to(4), down, move_to(5), up]}
    firefox("PerformActions", actions=[drag])
    on("#corners", "ElementClick")
    on("[data-digit='3']", "ElementClick")
    firefox("Refresh")
    for cell in (4, 5):
        label = on(f"[data-cell='{cell}']", "GetElementAttribute", name="aria-label")
        assert label.endswith("corner marks 3")
    grid = on("#grid", "GetElementRect")
    assert 300 < round(grid["width"]) == round(grid["height"])
