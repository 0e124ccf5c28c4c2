#!/usr/bin/python3
"""Uses report.html in headless Chromium and Firefox, as a reader would: browser_check.py BNVERIFY BUNDLED_REPORTS"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import Select, WebDriverWait

from samples import BUNDLED, EXAMPLES, MARKUP, PROGRAM, SAMPLES, report_full_of_markup, verify

REPORT = json.loads((BUNDLED / "report.json").read_text())
CLAIMS = REPORT["claims"]
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()


class Reader:
    """What is tried in both browsers."""

    def setUp(self):
        self.directory = self.enterContext(tempfile.TemporaryDirectory())

    def each(self, selector, expression):
        return self.browser.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})", selector)

    def assert_links_resolve(self):
        ids = self.each("[id]", "'#' + e.id")
        self.assertEqual(len(ids), len(set(ids)))
        self.assertEqual(set(self.each("[href], [src]", "e.getAttribute('href')")) - set(ids), set())

    def shell(self, command, directory=None):
        path = f"{PROGRAM.parent}:{os.environ['PATH']}"
        return subprocess.run(["sh", "-c", command], cwd=directory or tempfile.mkdtemp(dir=self.directory),
                              env={**os.environ, "PATH": path}, capture_output=True, text=True)

    def wait_for(self, selector, expression):
        WebDriverWait(self.browser, 10, poll_frequency=0.05).until(lambda _: self.each(selector, expression) == [True])

    def go_to(self, anchor):
        self.browser.execute_script("location.hash = arguments[0]", anchor)
        self.wait_for(f"[id='{anchor}']", "e.matches(':target') && Math.abs(e.getBoundingClientRect().top) < 200")

    def choose(self, menu, text):
        Select(self.browser.find_element(By.NAME, menu)).select_by_visible_text(text)

    def shown_claims(self):
        return list(filter(None, self.each(".claim", "e.checkVisibility() && e.id")))

    def test_pointing_at_a_curve_reads_its_value(self):
        self.open()
        step = next(lemma for lemma in REPORT["lemmas"] if lemma["name"] == "Lemma 4.2")["standing"]["least"]
        card = f"part:{step['claim']}.1"
        self.go_to(card)
        chart = self.browser.find_element(By.CSS_SELECTOR, f"[id='{card}'] .chart")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", chart)
        x, y = self.browser.execute_script("""
            const [chart, run, t] = arguments, line = chart.querySelector(`[data-line="${run}"]`);
            const k = line.dataset.points.split(" ").findIndex((text) => text.startsWith(t + ","));
            const place = line.querySelector("path").getAttribute("d").slice(1).split(/[ML]/)[k].split(" ");
            const point = new DOMPoint(...place).matrixTransform(chart.getScreenCTM());
            return [Math.round(point.x), Math.round(point.y)]""", chart, step["scenario"], step["t"])
        pointer = webdriver.ActionChains(self.browser)
        pointer.w3c_actions.pointer_action.move_to_location(x, y)
        pointer.perform()
        reading = self.browser.find_element(By.CSS_SELECTOR, f"[id='{card}'] figure output")
        run, value, t = re.fullmatch(r"(.*): (.*) at t = (.*)", reading.text).groups()
        self.assertEqual((run, t), (step["scenario"], step["t"]))
        self.assertAlmostEqual(float(value) / float(step["slack"][0]), 1, delta=0.02)
        self.browser.execute_script("arguments[0].focus()", chart)
        webdriver.ActionChains(self.browser).send_keys(Keys.ARROW_LEFT).perform()
        self.assertNotEqual(reading.text.split(" = ")[1], t)

    def test_a_filter_lists_only_cards_of_its_colour(self):
        self.open()
        for verdict in "proved", "holds", "refuted":
            self.choose("verdict", verdict)
            badges = self.each(".claim:not([hidden]) > summary .badge", "e.classList[1]")
            self.assertEqual(set(badges), {verdict})
        self.choose("verdict", "proved")
        self.assertIn("lemma-4.1", self.shown_claims())
        self.go_to("lemma-4.4")  # half of a refuted lemma would look sound
        self.assertIn("lemma-4.4b", self.shown_claims())

    def test_the_filter_keeps_its_results_in_sight_and_survives_leaving(self):
        self.open()
        self.go_to("eq-D.9")
        self.choose("verdict", "refuted")
        self.choose("lemma", "Lemma 4.4")
        wanted = [c["id"] for c in CLAIMS if (c["verdict"], c["lemma"]) == ("refuted", "Lemma 4.4")]
        self.assertCountEqual(self.shown_claims(), wanted)
        self.wait_for("[id='lemma-4.4b']", "e.getBoundingClientRect().top > 0 && e.getBoundingClientRect().top < 600")
        self.browser.get("about:blank")
        self.browser.back()
        self.wait_for("[name=verdict]", "e.value === 'refuted'")
        self.assertCountEqual(self.shown_claims(), wanted)
        self.browser.find_element(By.NAME, "clear").click()
        self.assertEqual(len(self.shown_claims()), len(CLAIMS))

    def test_nothing_is_cut_off(self):
        too_wide = "e.scrollWidth > e.clientWidth + 1 && e.closest('[id]').id"
        for width, selector in (390, ".answer .scroll, .claim .scroll, .formulas li, .inline li"), (1280, ".scroll"):
            self.browser.get("about:blank")
            self.open(width=width)
            self.browser.execute_async_script(
                "document.querySelectorAll('details').forEach(d => d.open = true); setTimeout(arguments[0], 100)")
            self.assertEqual(list(filter(None, self.each(selector, too_wide))), [])


class InFirefox(Reader, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        options.binary_location = shutil.which("firefox-esr")
        service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
        cls.browser = webdriver.Firefox(service=service, options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, width=1280):
        """Its window cannot be as narrow as a phone, so the page is then put in a frame."""
        self.browser.set_window_size(1400, 950)
        page = (BUNDLED / "report.html").as_uri()
        if width == 1280:
            return self.browser.get(page)
        Path(self.directory, "frame.html").write_text(f"<iframe src='{page}' width={width} height=800></iframe>")
        self.browser.get(Path(self.directory, "frame.html").as_uri())
        self.browser.switch_to.frame(0)

    def test_formulas_are_typeset(self):
        self.open()
        self.go_to("lemma-4.2")
        stacked = "e.children[0].getBoundingClientRect().bottom <= e.children[1].getBoundingClientRect().top"
        self.assertEqual(set(self.each(":target .comparison mfrac", stacked)), {True})


class InChromium(Reader, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # as root it does not start otherwise
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])  # a script's error, or a blocked request

    def open(self, reports=BUNDLED, width=1280, scheme="light"):
        command = self.browser.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride", dict(width=width, height=800, deviceScaleFactor=1, mobile=False))
        command("Emulation.setEmulatedMedia", dict(features=[dict(name="prefers-color-scheme", value=scheme)]))
        self.browser.get((reports / "report.html").as_uri())

    def test_the_first_screen_answers_and_the_rest_is_a_click_away(self):
        self.assertLess((BUNDLED / "report.html").stat().st_size, 4.5e6)
        self.open()
        self.assertLessEqual(self.each(".answer", "e.getBoundingClientRect().bottom")[0], 800)
        self.assert_links_resolve()
        self.assertCountEqual(self.each(".claim:has(math)", "e.id"), [claim["id"] for claim in CLAIMS])
        # A LaTeX command that the typesetter does not know would be spelled out.
        self.assertEqual(self.each("math", "e.textContent.match(/[\\\\^]|frac|lambda|left|right/)?.[0] ?? ''").count(""),
                         len(self.each("math", "0")))

        # Only a result that is true as printed says so.
        self.assertEqual(self.each(".opening tbody td:nth-child(2) .badge", "e.classList.contains('refuted')"),
                         [lemma["verdict"] == "refuted" for lemma in REPORT["lemmas"]])

        self.browser.find_element(By.CSS_SELECTOR, ".opening a[href='#lemma-4.2']").click()
        self.wait_for(":target", "e.open && e.checkVisibility()")
        self.assertEqual(self.each(":target .printed .changed", "e.textContent"), ["2"])

    def test_each_figure_of_the_table_is_at_the_target_of_its_link(self):
        for reports in BUNDLED, verify(self.directory, EXAMPLES / "heavy_ball.toml"):
            self.open(reports)
            figures = self.each("a.figure", "[e.textContent, document.getElementById(e.hash.slice(1)).textContent]")
            self.assertGreater(len(figures), 1)
            for figure, target in figures:
                self.assertIn(figure, target)

    def test_every_command_that_a_card_offers_shows_the_failure_of_that_card(self):
        shutil.copytree(EXAMPLES, self.directory, dirs_exist_ok=True)
        for reports, directory in (BUNDLED, None), (verify(self.directory, "heavy_ball.toml"), self.directory):
            self.open(reports)
            failures = self.each(".failure", "[e.closest('.claim').id, e.querySelector('.sides').textContent, "
                                             "e.querySelector('.command code').textContent]")
            refuted = {c["id"] for c in json.loads((reports / "report.json").read_text())["claims"] if c["verdict"] == "refuted"}
            self.assertEqual({claim for claim, _, _ in failures}, refuted)
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                for (claim, sides, _), ran in zip(failures, pool.map(lambda entry: self.shell(entry[2], directory), failures)):
                    self.assertEqual(ran.returncode, 0, claim + ran.stderr)
                    said = " ".join(ran.stdout.split())
                    left, right = re.search(r"side.* is (.*) and the right side is (.*)\.$", sides).groups()
                    self.assertRegex(said, f"reads {re.escape(left)} [<=>]+ {re.escape(right)}", claim)
                    self.assertIn("".join(re.findall(r"at t = [^ ,]+", sides)), said, claim)

    def test_every_refuted_card_plots_its_violation(self):
        self.open()
        self.assertCountEqual(self.each(".claim:has(.bars)", "e.id"), [c["id"] for c in CLAIMS if c["verdict"] == "refuted"])
        self.assertEqual(self.each(".claim.refuted .chart[aria-label*='no violation']", "e.closest('.claim').id"), [])

    def test_the_commands_for_a_users_claims_run_beside_their_file(self):
        Path(self.directory, "s.toml").write_text(SAMPLES)
        Path(self.directory, "base.toml").write_text("[[claim]]\nid = 'base'\ncheck = 'D <= 2'\n")
        Path(self.directory, "my claims.toml").write_text(
            "[[claim]]\nid = '-a*'\nuses = ['base']\ncheck = 'D < 1/100'\n[[claim]]\nid = 'b'\ncheck = 'D < 1/100'\nwitness = 's'\n")
        self.open(verify(self.directory, "s.toml", "--claims", "my claims.toml", "--claims", "base.toml",
                         "--only", "?a?", "--only", "b", status=1))
        outputs = [self.shell(command, self.directory) for command in self.each(".command code", "e.textContent")]
        self.assertEqual([(ran.returncode, "refuted" in ran.stdout) for ran in outputs], [(1, True)] * 3)

    def test_back_returns_to_the_place_that_was_left(self):
        self.open()
        self.go_to("eq-C.30")
        link = self.browser.find_element(By.CSS_SELECTOR, "[id='eq-C.30'] a[href='#eq-C.25']")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
        before = self.each("[id='eq-C.30']", "e.getBoundingClientRect().top")[0]
        link.click()
        self.wait_for("[id='eq-C.25']", "e.open && e.matches(':target')")
        self.browser.back()
        self.wait_for("[id='eq-C.30']", f"Math.abs(e.getBoundingClientRect().top - ({before})) < 3")

    def test_a_claim_is_found_by_its_place_in_the_paper(self):
        self.open()
        for text, claim in ("Lemma 4.2", "lemma-4.2"), ("theorem 2.2", "thm-2.2.1"), ("(C.25)", "eq-C.25"), ("ratio", "fact-log-ratio"):
            field = self.browser.find_element(By.NAME, "text")
            field.clear()
            field.send_keys(text)
            self.assertIn(claim, self.shown_claims())
            self.assertLess(len(self.shown_claims()), 40)
        for anchor in "lemma-4.4", "lemma-4.6", "thm-2.2", "theorem-2.2":
            self.go_to(anchor)

    def test_no_bar_covers_the_title_of_a_card_that_a_link_opens(self):
        for width in 390, 720, 844, 1280:
            self.browser.get("about:blank")
            self.open(width=width)
            self.go_to("lemma-4.4b")
            self.wait_for(":target > summary", "e.contains(document.elementFromPoint(innerWidth / 2, e.getBoundingClientRect().top + 2))")

    def test_it_fits_a_phone_in_the_dark_and_unfolds_for_paper(self):
        self.open(width=390, scheme="dark")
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
        self.assertIn(MARKUP, " ".join(self.each(".chart", "e.getAttribute('aria-label')")))
        self.assertIn(MARKUP, self.each(".graph title", "e.textContent.split(': ')[0]"))


unittest.main(argv=sys.argv[:1])
