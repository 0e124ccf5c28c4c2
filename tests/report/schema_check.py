#!/usr/bin/python3
"""Reads real reports with other people's parsers: schema_check.py BNVERIFY BUNDLED_REPORTS"""
import csv
import json
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from jsonschema import Draft202012Validator

from samples import BUNDLED, EXAMPLES, MARKUP, report_full_of_markup, report_of_a_model_full_of_markup, verify

SCHEMA = (Path(__file__).parents[2] / "docs/report.schema.json").read_text()


def closed(rule):
    """Allows no field that the schema does not describe, so that the schema cannot fall behind."""
    return {"additionalProperties": False, **rule} if "properties" in rule and "type" in rule else rule


class Formats(unittest.TestCase):
    def setUp(self):
        self.directory = self.enterContext(tempfile.TemporaryDirectory())
        self.validator = Draft202012Validator(json.loads(SCHEMA, object_hook=closed))

    def check(self, reports):
        report = json.loads((reports / "report.json").read_text())
        self.assertEqual([f"{e.json_path}: {e.message[:200]}" for e in self.validator.iter_errors(report)], [])
        names = [case.get("name") for case in ElementTree.parse(reports / "junit.xml").iter("testcase")]
        self.assertCountEqual(names, [claim["id"] for claim in report["claims"]])
        for errata in reports.glob("errata.md"):
            self.assertNotIn("\\operatorname", errata.read_text())  # GitHub refuses it
        return report

    def test_the_bundled_suite(self):
        Draft202012Validator.check_schema(json.loads(SCHEMA))
        self.check(BUNDLED)

    def test_data_without_a_uniform_margin(self):
        Path(self.directory, "d.csv").write_text("1,0,a\n0,1,b\n1,1,a\n2,5,b\n")
        report = self.check(verify(self.directory, "--data", "d.csv", "--steps", "all"))
        report["scenarios"][0]["final"]["D"] = ["1", "two"]
        self.assertFalse(self.validator.is_valid(report))

    def test_model_files(self):
        for reports in verify(self.directory, EXAMPLES).iterdir():
            self.check(reports)
        self.assertIn("breakdown", self.check(report_of_a_model_full_of_markup(self.directory))["scenarios"][0])

    def test_classes_of_functions(self):
        for reports in verify(self.directory, EXAMPLES / "classes").iterdir():
            self.assertTrue(self.check(reports)["claims"][0]["argument"])

    def test_markup_stays_text(self):
        reports = report_full_of_markup(self.directory)
        self.check(reports)
        with open(reports / "trace.csv", newline="") as file:
            rows = list(csv.reader(file))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertEqual(rows[1][0].replace("'", ""), MARKUP.replace("'", ""))
        self.assertFalse([row for row in rows if row[0][0] == "=" or row[1][0] == "="])


unittest.main(argv=sys.argv[:1])
