"""The site's main jobs in Firefox and in Safari's engine. The other tests have them in Chromium."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import demine
from benchmarks.cases import positions
from tests.formats.screenshots.drawing import draw_board
from tests.web.page.driving import EXAMPLE_REPLAY, NO_GUESS_GAME, SMALL, name_of

pytestmark = [pytest.mark.browser, pytest.mark.large]

PATIENCE = 120


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    """It has no headless mode, so it gets a screen of its own."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    settings["JSC_useOMGJIT"] = "0"  # Its last compiler would take both cores at every visit.
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=settings))


class Visitor:
    def __init__(self, driver, url):
        self.driver, self._url = driver, url
        driver.set_window_size(1280, 900)
        driver.set_script_timeout(PATIENCE)

    def visit(self, address):
        self.driver.get("about:blank")
        self.driver.get(self._url + address)

    def until(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE, 0.05, ignored).until(lambda _: condition())

    def find(self, selector):
        """In the mode that is shown."""
        inside = f".mode:not([hidden]) {selector}"
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, inside))

    def cell(self, name, label=""):
        return self.find(f"[aria-label^='{name}: {label}']")

    def expect_text(self, part, text):
        self.until(lambda: text in self.find(f"[data-part={part}]").get_property("textContent"))

    def choose_file(self, path):
        field = self.find("input[type=file]")
        self.driver.execute_script("arguments[0].hidden = false", field)
        field.send_keys(str(path))


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request, site_url):
    with ExitStack() as stack:
        yield Visitor(stack.enter_context(request.param(stack)), site_url)


def test_the_odds_a_proof_and_the_best_move(visitor):
    visitor.visit(SMALL)
    visitor.cell("r1c3", "safe, best move")
    visitor.cell("r2c3", "50.0% chance")
    visitor.cell("r1c3").click()
    visitor.expect_text("proof", "r1c3 is safe")


def test_a_no_guess_game_is_won_and_survives_a_reload(visitor):
    game = demine.Game.from_layout(demine.generate("7x5x6", seed=1, start=(2, 3), grade="pair"))
    game.open((2, 3))
    visitor.visit(NO_GUESS_GAME)
    visitor.cell("r3c4", "open")
    visitor.find("[data-part=hint]").click()
    visitor.expect_text("advice", "You need not guess")
    while not game.over:
        game.open(safe := min(demine.analyze(game.position).safe))
        visitor.cell(name_of(safe)).click()
        visitor.cell(name_of(safe), "open")
    visitor.expect_text("outcome", "You won")
    visitor.driver.refresh()
    visitor.expect_text("outcome", "You won")


def test_a_replay_is_reviewed(visitor):
    visitor.visit("#review")
    visitor.choose_file(EXAMPLE_REPLAY)
    visitor.expect_text("summary", f"3BV{demine.review(EXAMPLE_REPLAY).bbbv}")


def test_a_screenshot_that_needs_several_canvases_is_read(visitor, tmp_path):
    game = demine.Game("12x9x18", seed=4, first_click="opening")
    game.open((4, 4))
    picture = Image.new("RGB", (2400, 2400), "white")
    picture.paste(draw_board(str(game.position).split()[1:], 64), (800, 1500))
    picture.save(tmp_path / "board.png")
    visitor.visit("#analyse")
    visitor.choose_file(tmp_path / "board.png")
    visitor.expect_text("proof", "is safe")
    for cell in map(tuple, np.argwhere(game.position.cells >= 0)):
        visitor.cell(name_of(cell), f"open {game.position.cells[cell]}")


def test_the_engine_answers_as_the_installed_one_does(visitor):
    cases = positions("expert")[::15]
    script = """const texts = arguments[0];
        return import(new URL("demine.js", location)).then(({ load }) => load()).then((demine) =>
            Promise.all(texts.map(async (text) =>
                [(await demine.analyze(text)).probabilities, (await demine.move(text)).cell]))
        ).then(JSON.stringify);"""  # geckodriver would round the odds.
    visitor.visit("licences.txt")
    assert json.loads(visitor.driver.execute_script(script, list(map(str, cases)))) == [
        [demine.analyze(case).probabilities.tolist(), list(demine.best_move(case).cell)]
        for case in cases
    ]
