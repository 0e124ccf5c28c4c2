#!/usr/bin/python3
"""Compiles what bnverify writes in LaTeX with pdfLaTeX: latex_check.py BNVERIFY BUNDLED_REPORTS"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from samples import BUNDLED, EXAMPLES, PROGRAM, report_full_of_markup, report_of_a_model_full_of_markup, verify


class Latex(unittest.TestCase):
    def setUp(self):
        self.directory = self.enterContext(tempfile.TemporaryDirectory())

    def compile(self, source):
        Path(self.directory, "d.tex").write_text(source)
        ran = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "d.tex"],
                             cwd=self.directory, capture_output=True, text=True, errors="replace")
        self.assertEqual(ran.returncode, 0, ran.stdout[-2000:])
        return ran.stdout

    def test_the_corrigendum_keeps_within_its_margins(self):
        log = self.compile((BUNDLED / "corrigendum.tex").read_text())
        self.assertEqual([line for line in log.splitlines() if "Overfull" in line or "Missing" in line], [])

    def test_every_claim_can_be_pasted_into_a_paper(self):
        text = subprocess.run([PROGRAM, "explain", "*", "--format", "latex"], capture_output=True, text=True, check=True).stdout
        self.compile("\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n" + text + "\\end{document}\n")

    def test_model_files(self):
        sources = [path.read_text() for path in verify(self.directory, EXAMPLES).glob("*/corrigendum.tex")]
        self.assertGreater(len(sources), 2)
        for source in sources + [(report_of_a_model_full_of_markup(self.directory) / "corrigendum.tex").read_text()]:
            self.compile(source)

    def test_proofs_and_counterexamples_about_classes(self):
        text = ""
        for name in "cases/sgd", "cases/proximal_gradient", "lemmas/fista", "lemmas/subgradients", "lemmas/extragradient":
            model = EXAMPLES.parent / f"tests/prove/{name}.toml"
            text += subprocess.run([PROGRAM, "explain", "*", "--model", model, "--format", "latex"],
                                   capture_output=True, text=True, check=True).stdout
        self.assertIn("Proof.", text)
        self.compile("\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n" + text + "\\end{document}\n")

    def test_markup_stays_text(self):
        source = (report_full_of_markup(self.directory) / "corrigendum.tex").read_text()
        self.assertIn("\\textbackslash{}end\\{x\\}", source)
        self.compile(source)


unittest.main(argv=sys.argv[:1])
