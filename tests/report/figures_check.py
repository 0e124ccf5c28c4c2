#!/usr/bin/python3
"""Recomputes the opening table from trace.csv: figures_check.py BNVERIFY BUNDLED_REPORTS"""
import csv
import json
import re
import sys
import tempfile
import unittest
from collections import defaultdict
from decimal import MAX_EMAX, MIN_EMIN, Decimal, InvalidOperation, getcontext
from pathlib import Path

from samples import DIGITS, EXAMPLES, verify

getcontext().Emin, getcontext().Emax = MIN_EMIN, MAX_EMAX
LINK = re.compile(r"\[([^]]*)\]\(#([^)]*)\)")


def number(text):
    try:
        return Decimal(text)
    except InvalidOperation:  # the exponent of a distant step can be beyond any Decimal
        assert "e-" in text, text
        return Decimal(0)


def ends_shown(text):
    """The least and the greatest number that a figure such as 8.3e-27, <1e-9999 or 6-12% can stand for."""
    text = text.replace("\\", "").replace("&lt;", "<").replace("&gt;", ">").rstrip("%")
    if text[0] in "<>":
        return (Decimal(0), number(text[1:])) if text[0] == "<" else (number(text[1:]), Decimal(100))
    ends = [number(end) for end in re.split(r"(?<=\d)-", text)]
    unit = lambda end: Decimal(5).scaleb(min(end.as_tuple().exponent, end.adjusted() - 1) - 1) if end else 0
    return ends[0] - unit(ends[0]), ends[-1] + unit(ends[-1])


class Figures(unittest.TestCase):
    def setUp(self):
        self.directory = self.enterContext(tempfile.TemporaryDirectory())

    def assert_shown(self, text, low, high, place):
        least, greatest = ends_shown(text)
        self.assertTrue(least <= high and low <= greatest, f"{place}: {text} for [{low}, {high}]")

    def check(self, reports):
        report = json.loads((reports / "report.json").read_text())
        markdown = (reports / "report.md").read_text()
        contrived = {scenario["name"] for scenario in report["scenarios"] if scenario["contrived"]}
        checks = {claim["id"]: claim["check"] for claim in report["claims"]}
        steps = defaultdict(list)
        with open(reports / "trace.csv", newline="") as file:
            for row in csv.DictReader(file):
                # An equation that holds has no room.
                if row["least_part"] and (row["outcome"] == "violated" or "==" not in checks[row["claim"]][int(row["least_part"])]):
                    steps[row["claim"]].append(row)
        compared = 0
        for lemma in report["lemmas"]:
            line = next((line for line in markdown.replace("\\_", "_").splitlines() if line.startswith(f"| {lemma['name']} |")), "")
            figures = LINK.findall(line)
            for text, anchor in figures:
                section = markdown.split("#### " + anchor.replace("bound-", "Bound ") + "\n")[1].split("\n#")[0]
                self.assertIn(text, section, lemma["name"])
            if figures:
                rows = [row for claim in lemma["standing"]["claims"] for row in steps[claim]]
                ordinary = [row for row in rows if row["scenario"] not in contrived or row["outcome"] == "violated"]
                self.check_row(lemma["name"], [text for text, _ in figures], ordinary or rows)
                compared += 1
        for claim in report["claims"]:
            self.check_curves(claim)
        return compared

    def check_row(self, name, figures, rows):
        ends = lambda column, end: [number(row[f"{column}_{end}"]) for row in rows if row[f"{column}_{end}"]]
        self.assert_shown(figures[0], min(ends("least", "lo")), min(ends("least", "hi")), name)
        if any(row["outcome"] == "violated" for row in rows):
            self.assertEqual(figures[1], "exceeded")
        elif len(figures) > 1:
            noise = Decimal("1e-9") * (figures[1] == "0%")
            self.assert_shown(figures[1], 100 * (max(ends("share", "lo")) - noise), 100 * max(ends("share", "hi")), name)
        if len(figures) > 2 and "exceeded" not in figures:
            self.assertLessEqual(ends_shown(figures[1])[0], ends_shown(figures[2])[1], name)

    def check_curves(self, claim):
        for part, runs in enumerate(claim["parts"]):
            for run in runs:
                curves = {curve["measure"]: curve for curve in claim["curves"]
                          if (curve["part"], curve["scenario"], curve.get("form")) == (part, run["scenario"], run.get("form"))}
                for which, measure in ("least", "slack"), ("worst", "ratio"), ("worst", "share"):
                    step, curve = run[which], curves.get(measure)
                    place = f"{claim['id']} {part} {run['scenario']} {which} {measure}"
                    if measure == "ratio" and claim["check"][part].startswith("all") and run["measures_change"]:
                        continue  # the largest ratio and the largest share may be at different indices
                    if curve is None or step[measure] is None or not str(step["t"]).isdigit() or int(step["t"]) > 1e15:
                        continue
                    t, (low, high) = int(step["t"]), sorted(abs(number(end)) for end in step[measure])
                    if step["outcome"] == "tight" and measure == "slack":
                        self.assertIn(t, curve["ties"], place)
                    elif low > (Decimal("1e-9") if measure == "share" else 0) and number(step[measure][0]) * (measure != "slack") >= 0:
                        self.assertIn(t, curve["t"], place)
                        height = curve["log10"][curve["t"].index(t)]
                        rounding = 1e-3 * max(1, abs(height))
                        self.assertTrue(float(low.log10()) - rounding <= height <= float(high.log10()) + rounding, place)

    def test_the_bundled_suite(self):
        self.assertEqual(self.check(verify(self.directory, "--trace", "lemma-*", "--trace", "thm-*")), 13)

    def test_a_users_data(self):
        self.assertEqual(self.check(verify(self.directory, "--data", DIGITS, "--steps", "300", "--trace", "*")), 11)

    def test_model_files(self):
        self.assertGreater(sum(map(self.check, verify(self.directory, EXAMPLES, "--trace", "*").iterdir())), 10)


unittest.main(argv=sys.argv[:1])
