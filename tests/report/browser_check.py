#!/usr/bin/python3
"""Uses report.html in headless Chromium as a reader would: browser_check.py BNVERIFY BUNDLED_REPORTS"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from samples import BUNDLED, MARKUP, PROGRAM, report_full_of_markup

CLAIMS = json.loads((BUNDLED / "report.json").read_text())["claims"]
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # as root it does not start otherwise
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.directory = self.enterContext(tempfile.TemporaryDirectory())

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])  # a script's error, or a blocked request

    def open(self, reports=BUNDLED, width=1280, scheme="light"):
        command = self.browser.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride", dict(width=width, height=800, deviceScaleFactor=1, mobile=False))
        command("Emulation.setEmulatedMedia", dict(features=[dict(name="prefers-color-scheme", value=scheme)]))
        self.browser.get((reports / "report.html").as_uri())

    def each(self, selector, expression):
        return self.browser.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)

    def assert_links_resolve(self):
        ids = self.each("[id]", "'#' + e.id")
        self.assertEqual(len(ids), len(set(ids)))
        self.assertEqual(set(self.each("[href], [src]", "e.getAttribute('href')")) - set(ids), set())

    def replay(self, selector):
        command = self.each(selector + " .command code", "e.textContent")[0]
        path = f"{PROGRAM.parent}:{os.environ['PATH']}"
        return subprocess.run(["sh", "-c", command], cwd=self.directory, env={**os.environ, "PATH": path},
                              capture_output=True, text=True).stdout

    def test_the_first_screen_answers_and_the_rest_is_a_click_away(self):
        self.assertLess((BUNDLED / "report.html").stat().st_size, 3e6)
        self.open()
        self.assertLessEqual(self.each(".answer", "e.getBoundingClientRect().bottom")[0], 800)
        self.assert_links_resolve()
        self.assertCountEqual(self.each(".claim:has(math)", "e.id"), [claim["id"] for claim in CLAIMS])
        # A LaTeX command that the typesetter does not know would be spelled out.
        self.assertEqual(self.each("math", "e.textContent.match(/[\\\\^]|frac|lambda|left|right/)?.[0] ?? ''").count(""),
                         len(self.each("math", "0")))

        Select(self.browser.find_element(By.NAME, "verdict")).select_by_visible_text("refuted")
        Select(self.browser.find_element(By.NAME, "lemma")).select_by_visible_text("Lemma 4.4")
        self.assertCountEqual(filter(None, self.each(".claim", "e.checkVisibility() && e.id")),
                              [c["id"] for c in CLAIMS if (c["verdict"], c["lemma"]) == ("refuted", "Lemma 4.4")])

        self.browser.find_element(By.CSS_SELECTOR, ".answer table a[href='#lemma-4.2']").click()
        WebDriverWait(self.browser, 10).until(lambda _: self.each(":target", "e.open && e.checkVisibility()") == [True])
        self.assertEqual(self.each(":target .printed .changed", "e.textContent"), ["2"])
        self.assertIn("1 claim in 1 scenario: 1 refuted", self.replay(":target"))

    def test_it_fits_a_phone_in_the_dark_and_unfolds_for_paper(self):
        self.open(width=380, scheme="dark")
        red, green, blue = json.loads(self.each("body", "`[${getComputedStyle(e).backgroundColor.slice(4, -1)}]`")[0])
        self.assertLess(red + green + blue, 150)
        self.browser.execute_script("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(self.each("details:not([open])", "e.id"), [])
        self.assertEqual(self.each("html", "e.scrollWidth - e.clientWidth"), [0])

    def test_markup_stays_text(self):
        self.open(report_full_of_markup(self.directory))
        self.assertEqual(self.each("u", "e.outerHTML"), [])
        self.assert_links_resolve()
        self.assertIn(MARKUP, self.each(".claim > summary > b", "e.textContent"))
        self.assertIn(MARKUP, self.each(".chart", "e.getAttribute('aria-label')"))
        self.assertIn(MARKUP, self.each(".graph title", "e.textContent.split(': ')[0]"))


unittest.main(argv=sys.argv[:1])
