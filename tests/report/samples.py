"""Small reports for the checks beside this file, which take the program and the bundled suite's reports."""
import json
import os
import subprocess
import sys
from pathlib import Path

PROGRAM, BUNDLED = (Path(argument).resolve() for argument in sys.argv[1:3])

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
