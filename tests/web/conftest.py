"""A running server, and a real browser on its page."""

import json
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from support import COMMAND

PATIENCE_SECONDS = 120
LAPTOP = {"width": 1280, "height": 720}
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Server:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [*COMMAND, "gui", "--no-browser", "--port", "0", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background would pass on its own deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def workers(self):
        return {pid for pid, parent in _processes() if parent == self.process.pid}

    def wait_until_gone(self, pids):
        self.wait_until(lambda: not pids & {pid for pid, _ in _processes()})

    @staticmethod
    def wait_until(condition):
        end = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < end
            time.sleep(0.05)

    def stop(self):
        """Press Ctrl-C. Returns the exit code and standard error."""
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=PATIENCE_SECONDS)
        return self.process.returncode, errors


def _processes():
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, table.splitlines())
    return [(int(pid), int(parent)) for pid, parent, state in rows if state[0] != "Z"]


@pytest.fixture(scope="session")
def server():
    running = Server()
    yield running
    assert running.stop() == (130, "")


@pytest.fixture
def start_server():
    started = []

    def start(*arguments):
        started.append(Server(*arguments))
        return started[-1]

    yield start
    for each in started:
        with each.process:
            each.process.kill()


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"the page's tests need {names[0]} on the PATH"
    )


@pytest.fixture(scope="session")
def browser():
    path = _program("chromium", "chromium-browser")
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=OFFLINE, timeout=1000 * PATIENCE_SECONDS
        )


class Player:
    """Uses the page by the names that a person sees or hears."""

    def __init__(self, page):
        self.page = page
        self.message = page.get_by_role("status")
        self.cells = page.get_by_role("gridcell")

    def visit(self, address):
        self.page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_selector("main[aria-busy=false]")

    def button(self, name):
        dialog = self.page.locator("dialog[open]")
        return (dialog if dialog.count() else self.page).get_by_role(
            "button", name=name, exact=True
        )

    def label(self, row, column):
        """What a screen reader says of a cell, less its place."""
        return self.cell(row, column).get_attribute("aria-label").split(", ", 2)[2]

    def drag(self, *cells):
        self.page.get_by_role("grid").scroll_into_view_if_needed()
        for number, cell in enumerate(cells):
            self.page.mouse.move(**self._middle(cell), steps=3)
            if not number:
                self.page.mouse.down()
        self.page.mouse.up()

    def swipe(self, *cells):
        """Drag with a finger. Playwright itself can only tap."""
        screen = self.page.context.new_cdp_session(self.page)
        first, *rest = ([self._middle(cell)] for cell in cells)
        events = [("Start", first), *(("Move", each) for each in rest), ("End", [])]
        for kind, points in events:
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def _middle(self, cell):
        box = self.cell(*cell).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def fill(self, **texts):
        for name, text in texts.items():
            self.page.get_by_role("textbox", name=name.replace("_", " "), exact=True).fill(text)

    def has_clues(self, *labels):
        """The setter's list, in any order."""
        clues = self.page.locator("#clues [data-change]")
        for label in labels:
            clues.filter(has_text=label).wait_for()
        expect(clues).to_have_count(len(labels))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, **choices):
        for name, value in choices.items():
            self.page.get_by_role("combobox", name=name.replace("_", " ")).select_option(value)

    def cell(self, row, column):
        return self.page.get_by_role("gridcell", name=f"Row {row}, column {column},")

    def line(self):
        return "".join(text or "." for text in self.page.locator(".digit").all_text_contents())

    def cells_marked(self, mark):
        return self.page.locator(f".cell.{mark}").evaluate_all(
            "cells => cells.map(cell => Number(cell.dataset.cell))"
        )

    def hears(self, words):
        self.message.filter(has_text=words).wait_for()

    def paste(self, text):
        self.press("Paste…")
        self.page.get_by_role("textbox", name="Paste a puzzle").fill(text)
        self.press("Put on the board")
        self.hears("Pasted")

    def load(self, content, name="puzzle.txt", until="Exactly one solution"):
        """`content` is text, bytes or a file's path."""
        file = content.encode() if isinstance(content, str) else content
        if isinstance(file, bytes):
            file = {"name": name, "mimeType": "text/plain", "buffer": file}
        self.keys("Escape")
        with self.page.expect_file_chooser() as chooser:
            self.press("Load…")
        chooser.value.set_files(file)
        self.hears(until)

    def save(self, extension, with_answers=False):
        self.press("Save or share…")
        self.page.get_by_label("Pictures include my answers").set_checked(with_answers)
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=f"(.{extension})").click()
        assert download.value.suggested_filename.endswith(f".{extension}")
        return download.value.path()


def _new_page(browser, viewport=LAPTOP, **device):
    page = browser.new_context(reduced_motion="reduce", viewport=viewport, **device).new_page()
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    return page


@contextmanager
def _playing(page, address):
    """Fails if a script throws or the page reaches for another computer."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    playing = Player(page)
    playing.visit(address)
    yield playing
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not faults


@pytest.fixture(scope="session")
def shared_page(browser):
    """Opening a window takes longer than most tests do."""
    return _new_page(browser)


@pytest.fixture
def player(shared_page, server):
    """On the page as a first visit finds it."""
    # A picture runs no script, so nothing is stored again after the clearing.
    shared_page.goto(server.address + "icon.svg")
    shared_page.evaluate("localStorage.clear(); sessionStorage.clear()")
    shared_page.set_viewport_size(LAPTOP)
    shared_page.emulate_media(color_scheme="light")
    with _playing(shared_page, server.address) as playing:
        yield playing


@pytest.fixture
def player_with_clock(browser, server):
    """Time stands still until the test moves it. That cannot be undone, so the page is its own."""
    with _new_page(browser) as page, _playing(page, server.address) as playing:
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        yield playing


@pytest.fixture
def second_tab(player, server):
    with player.page.context.new_page() as page, _playing(page, server.address) as playing:
        yield playing


@pytest.fixture
def player_on_phone(browser, server):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    with _new_page(browser, **phone) as page, _playing(page, server.address) as playing:
        yield playing


class Firefox:
    """Speaks Marionette, Firefox's own protocol, since Playwright cannot drive a stock Firefox.

    Each message is JSON, after its length and a colon.
    """

    def __init__(self, stream):
        self._stream = stream
        self._receive()

    def __call__(self, command, **parameters):
        """Send one of WebDriver's commands, and return its value."""
        text = json.dumps([0, 0, f"WebDriver:{command}", parameters])
        self._stream.write(f"{len(text)}:{text}".encode())
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value", result)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@pytest.fixture
def firefox(server, tmp_path):
    """On the page. A search for an element waits until it is there."""
    path = _program("firefox-esr", "firefox")
    (tmp_path / "user.js").write_text('user_pref("marionette.port", 0);')
    port = tmp_path / "MarionetteActivePort"
    command = [path, "--headless", "--offline", "--marionette", "--profile", tmp_path]
    with subprocess.Popen(command) as process:
        try:
            Server.wait_until(lambda: port.exists() and port.read_text())
            address = "127.0.0.1", int(port.read_text())
            with socket.create_connection(address) as link, link.makefile("rwb") as stream:
                firefox = Firefox(stream)
                firefox("NewSession", timeouts={"implicit": 1000 * PATIENCE_SECONDS})
                firefox("Navigate", url=server.address)
                yield firefox
        finally:
            process.terminate()
