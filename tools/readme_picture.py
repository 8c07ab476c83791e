"""Make docs/images/replay.png: replay pages of games between bots, on a desktop and on a phone.

Run `python tools/readme_picture.py`. It needs Playwright, OpenCV, and Chromium on PATH or in CHROMIUM.
"""

import os
import shutil
from functools import reduce
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from boardrules import Match
from boardrules.bots import make_bot, play_out
from boardrules.games.labyrinth import Call, Draw
from boardrules.log import replay_page
from boardrules.maze import Maze

TARGET = Path(__file__).parent.parent / "docs" / "images" / "replay.png"
HEIGHT, GAP = 680, 16
SEED = "readme"


def page_of(game, names, seed, rules=None, opening=()):
    match = reduce(Match.play, opening, Match.start(game, names, seed=seed, rules=rules))
    bots = [make_bot(game, "heuristic", f"{seed}/{name}") for name in names]
    return replay_page(play_out(match, bots, seed=seed))


def screenshot(browser, html, width, scheme):
    with browser.new_page(viewport={"width": width, "height": HEIGHT}, color_scheme=scheme) as page:
        page.set_content(html)
        page.keyboard.press("n")  # To the first wrong call, or the first sums.
        page.locator("#picture").evaluate("image => image.decode()")
        return cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)


def main():
    match = Match.start("labyrinth", ["Ana", "Bo"], seed=SEED)
    for _ in range(3):  # Ana is right twice, and then forgets her new key.
        match = match.play(Draw(0))
        match = match.play(Call(0, Maze(match.view(0).maze).count_chests()))
    labyrinth = page_of("labyrinth", ["Ana", "Bo"], SEED, opening=match.actions)
    safari = page_of("paper-safari", ["Ana", "Bo", "Cleo"], "readme", {"edition": "full"})
    path = shutil.which(os.environ.get("CHROMIUM") or "chromium")
    # Coloured fringes on the letters would swell the file.
    options = {"executable_path": path, "args": ["--disable-lcd-text"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        desktop = screenshot(browser, labyrinth, 900, "light")
        phone = screenshot(browser, safari, 380, "dark")
    gap = np.zeros((HEIGHT, GAP, 4), np.uint8)
    left, right = (cv2.cvtColor(shot, cv2.COLOR_BGR2BGRA) for shot in (desktop, phone))
    TARGET.parent.mkdir(exist_ok=True)
    smallest = [cv2.IMWRITE_PNG_COMPRESSION, 9, cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE]
    cv2.imwrite(str(TARGET), np.hstack([left, gap, right]), smallest)
    print(f"Wrote {TARGET.name}: {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
