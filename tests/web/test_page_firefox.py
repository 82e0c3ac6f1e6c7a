"""One session in a second browser, from setting to playing."""

import pytest
from marionette_driver.keys import Keys


@pytest.mark.slow
def test_a_variant_is_set_by_keyboard_and_played_by_mouse(firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def hears(words):
        firefox.find_element("xpath", f"//*[@role='status'][contains(., '{words}')]")

    find("option[value=board]").click()
    find("#fields [name=size]").send_keys(Keys.BACK_SPACE, "4", Keys.ENTER)
    find("[data-cell='15']:last-child")
    find("[data-cell='0']").send_keys("1")
    find("#tool option[value=thermometer]").click()
    find("[data-cell='0']").send_keys(Keys.SHIFT, *[Keys.ARROW_RIGHT] * 3, Keys.NULL, Keys.ENTER)
    hears("12 solutions")
    find("#set").click()
    hears("still open")
    find("#set").click()

    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=find("[data-cell='4']")).pointer_down()
    mouse.pointer_move(0, 0, origin=find("[data-cell='5']")).pointer_up().perform()
    find("#corners").click()
    find("[data-digit='3']").click()
    firefox.refresh()
    for cell in (4, 5):
        assert find(f"[data-cell='{cell}']").get_attribute("aria-label").endswith("corner marks 3")
    grid = find("#grid").rect
    assert 300 < round(grid["width"]) == round(grid["height"])
