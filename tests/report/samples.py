"""Small reports for the checks beside this file, which take the program and the bundled suite's reports."""
import json
import os
import subprocess
import sys
from pathlib import Path

PROGRAM, BUNDLED = (Path(argument).resolve() for argument in sys.argv[1:3])
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
DIGITS = EXAMPLES.parent / "proofs_checks/data/digits_3_vs_8.csv"

# Markup of every format at once. No page of ours has a <u> element.
MARKUP = "=1+1,\"'></title></svg></math></script>]]><u>&amp;*x*|$(echo)\\end{x}"
SAMPLES = "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [1, 2]\neta = 0.1\nsteps = 20\n"


def verify(directory, *arguments, status=0):
    ran = subprocess.run([PROGRAM, "verify", *arguments, "--out", "out"], cwd=directory, capture_output=True)
    assert ran.returncode == status, ran
    return Path(directory, "out")


def report_full_of_markup(directory):
    """Every name, title and label is MARKUP, and the verdicts include a surprise and an undecided claim."""
    quoted, text = json.dumps(MARKUP), json.dumps(MARKUP + "\x01\x1b\ufffe")
    words = "".join(f"{key} = {text}\n" for key in ("title", "where", "note", "change"))
    claims = os.fsdecode(b"<u>\xff.toml")
    Path(directory, claims).write_text(
        f"[[claim]]\nid = {quoted}\n{words}check = 'D < t/1000'\nwitness = 'w'\n"
        f"[[claim]]\nid = '<u>r'\n{words}kind = 'repair'\nrepairs = {quoted}\nuses = [{quoted}]\ncheck = 'D < 3'\n"
        f"[[claim]]\nid = '<u>s'\n{words}step_of = {text}\nuses = ['<u>r']\ncheck = 'log(exp(s)) < s'\n"
        f"[[claim]]\nid = '<u>t'\nuses = [{quoted}]\ngiven = ['n > 9']\ncheck = 'loss < 1'\n")
    Path(directory, "w.toml").write_text(f"name = {quoted}\ntitle = {text}\n# END\n{SAMPLES}")
    return verify(directory, "w.toml", "--claims", claims, "--only", "*<u>*", "--trace", "*",
                  "--max-precision", "256", status=1)


def report_of_a_model_full_of_markup(directory):
    """It has every form that only a model file may use, a witness, and a run that breaks down."""
    text = json.dumps(MARKUP)
    Path(directory, "m.toml").write_text(
        f"title = {text}\npaper = {{ authors = {text}, title = {text}, venue = {text}, caveat = {text} }}\n"
        "parameters = { 'x_1[i, k]' = [[1, 2], [3, 4]] }\nstart = { 'w_a[k]' = 1, b_2 = 0 }\n"
        "update = { w_a = 'w_a - grad(dot(w_a, x_1[t])^2, w_a)/100', b_2 = 'if(t != 5, next(w_a[0])^2, 1/0)' }\n"
        "[[claim]]\nid = 'c'\nwitness = 'w'\n"
        "check = 'next(with(w_a = mean_so_far(w_a), b_2 = 1: norm(w_a))^2) > max_so_far(sum_so_far(x_1[t, 1]*b_2))'\n")
    Path(directory, "w.toml").write_text("model = 'm.toml'\nsteps = 5\n")
    return verify(directory, "m.toml", status=1)
