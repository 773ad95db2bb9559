"""One tour of the product, on the server and on the static site, in browsers other than Chromium.

Playwright drives only its own builds of them, so this uses WebDriver.
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from solver.teaching.exercises import exercises
from tests.support.reference import ROOT
from tests.support.running import Server
from tests.support.site import Site

SHOTS = ROOT / "screenshots"
PATIENCE = 120  # seconds
HOLDS = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
HAS_COLOURS = """const one = document.body.appendChild(document.createElement("i"));
one.dataset.depth = 0;
const colour = getComputedStyle(one).getPropertyValue("--c");
one.remove();
return colour"""
NO_NETWORK = """const request = new XMLHttpRequest();
try { request.open("GET", "%s", false); request.send(); } catch { console.log("refused", origin); }
"""


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit() -> WebDriver:
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(_program("WebKitWebDriver")))


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH")


class Tour:
    def __init__(self, driver: WebDriver, url: str, name: str) -> None:
        self._driver, self._url, self._name = driver, url, name

    def watch(self) -> None:
        self._open("/", "#pictures svg")
        self._click("[data-command=step]")
        self._sees("#sentence", "set_queen(0) begins")
        ActionChains(self._driver).send_keys("s").perform()
        self._sees('#board[data-step="1427"]')
        self._photograph("watch")
        self._open("/?problem=maze&step=250", "#tree svg text")
        self._photograph("maze")
        self._open("/?problem=subsets&input=4,5&step=20", "#tree svg text")
        self._click("[data-command=play]")
        self._sees("#sentence", "has ended")

    def lesson(self) -> None:
        self._open("/lessons/own-variables/?page=4", "#next-page")
        self._click("#next-page")
        self._click("[data-choice]")
        self._click(".check-answer")
        self._sees(".question .verdict")
        self._photograph("lesson")

    def write(self) -> None:
        subsets, queens = exercises()["subsets"], exercises()["queens"]
        self._open("/write/?language=python&problem=subsets", ".cm-content")
        self._run(subsets["python"]["solution"], "correct")
        self._choose("queens", "javascript")
        self._run(queens["javascript"]["solution"].replace("Math.abs", ""), "wrong")
        self._click("#verdict button:not([hidden])")
        self._sees(".cause", "isSafe(1, 1) gives true")
        self._photograph("write")
        self._choose("", "javascript")
        self._run(NO_NETWORK % self._url, "unknown")
        self._sees("#output", "refused null")
        self._run("function f() {\n  f();\n}\nf();", "crashed")
        self._run("for (;;);", "timeout")
        self._choose("", "python")
        self._run("def f(n):\n    f(n + 1)\nf(0)", "crashed")
        self._sees("#program[data-reason=recursion]")
        self._run("sum(range(10**13))", "timeout")
        self._run("print('again')", "unknown")
        ActionChains(self._driver).click(self._find(".cm-content")).send_keys(
            Keys.END, " # typed"
        ).perform()
        self._driver.refresh()
        self._sees(".cm-content", "# typed")

    def _open(self, path: str, selector: str) -> None:
        self._driver.get(self._url + path)
        self._sees(selector)
        if not self._driver.execute_script(HAS_COLOURS):
            self._fail(f"{path} has no colours for its depths")

    def _find(self, selector: str) -> WebElement:
        self._sees(selector)
        return self._driver.find_element("css selector", selector)

    def _click(self, selector: str) -> None:
        self._find(selector).click()

    def _choose(self, problem: str, language: str) -> None:
        Select(self._find("#problem")).select_by_value(problem)
        Select(self._find("#code-language")).select_by_value(language)

    def _run(self, code: str, verdict: str) -> None:
        self._driver.execute_script(
            "arguments[0].focus(); getSelection().selectAllChildren(arguments[0]);"
            "document.execCommand('insertText', false, arguments[1])",
            self._find(".cm-content"),
            code,
        )
        self._click("#run")
        self._sees("body:not([data-running]) #verdict[data-verdict]")
        if self._find("#verdict").get_attribute("data-verdict") != verdict:
            self._fail(f"it is not {verdict}: {self._find('#verdict').text}")

    def _sees(self, selector: str, text: str = "") -> None:
        try:
            WebDriverWait(self._driver, PATIENCE, 0.1).until(
                lambda driver: driver.execute_script(HOLDS, selector, text)
            )
        except TimeoutException:
            self._fail(f"{selector} {text} did not come")

    def _fail(self, reason: str) -> None:
        self._photograph("failure")
        sys.exit(f"{self._name}: {reason}")

    def _photograph(self, page: str) -> None:
        SHOTS.mkdir(exist_ok=True)
        time.sleep(1)  # WebKit's picture lags behind its page
        self._driver.save_screenshot(str(SHOTS / f"{self._name}-{page}.png"))


def main(names: list[str]) -> None:
    with TemporaryDirectory() as top, Site(Path(top)) as site, Server() as server:
        for start in (check for check in (firefox, webkit) if not names or check.__name__ in names):
            with start() as driver:
                driver.set_window_size(1366, 860)
                for host, url in {"server": server.url, "site": site.url}.items():
                    tour = Tour(driver, url, f"{start.__name__}-{host}")
                    for part in (tour.watch, tour.lesson, tour.write):
                        part()
                    version = driver.capabilities["browserVersion"]
                    print(f"{start.__name__} {version}, {host}: all is well", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
