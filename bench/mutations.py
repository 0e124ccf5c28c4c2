#!/usr/bin/env python3
"""Measures how many planted errors `bnverify hunt` finds. Run it after ./run, from the checkout.

Each holding one-step inequality is tightened to 5% past the largest ratio known for it, and multiplied
by a power of each scale-bearing quantity that it names. The hunts that check use another seed than the
one that found the ratio.
"""
import json
import re
import subprocess
import sys
import tempfile
from decimal import Decimal

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "build/bnverify"
SCALES = ["s", "R", "lambda_min", "lambda_max", "w_norm", "w0_norm", "w_star_norm"]


def hunt(directory: str, *arguments: str) -> str:
    return subprocess.run([PROGRAM, "hunt", *arguments, "--out", directory], capture_output=True, text=True).stdout


def is_one_step_inequality(claim: dict) -> bool:
    text = " ".join(claim["check"] + claim["given"] + list(claim["definitions"].values()))
    return (claim["verdict"] == "holds" and len(claim["check"]) == 1 and claim["tightest"] is not None
            and claim["tightest"]["ratio"] is not None and not re.search(r"\b(t|at|t0|t0_r)\b", text)
            and re.search("[<>]=", claim["check"][0]) is not None and not claim["check"][0].startswith("all("))


def is_caught(directory: str, claim: dict, factor: str) -> bool:
    left, relation, right = re.split("([<>]=)", claim["check"][0])
    smaller, larger = (left, right) if relation == "<=" else (right, left)
    lines = ["[[claim]]", 'id = "mutant"', f'check = "({factor})*({smaller}) <= {larger}"',
             f"given = {json.dumps(claim['given'])}", "[define]"]
    lines += [f'"{name}" = "{body}"' for name, body in claim["definitions"].items()]
    with open(f"{directory}/mutant.toml", "w") as file:
        file.write("\n".join(lines))
    return "refuted after" in hunt(directory, "mutant", "--claims", file.name, "--seed", "2")


def main() -> None:
    with open("reports/report.json") as file:
        claims = [claim for claim in json.load(file)["claims"] if is_one_step_inequality(claim)]
    outcomes: dict[str, list[bool]] = {"constant": [], "power": []}
    with tempfile.TemporaryDirectory() as directory:
        for claim in claims:
            found = re.search(r"largest certified ratio is ([\d.e-]+)", hunt(directory, claim["id"]))
            ratio = max(Decimal(found[1]), Decimal(claim["tightest"]["ratio"][0])) if found else 0
            if ratio <= 0:
                continue
            mutants = [("constant", f"1.05/{ratio}")]
            mutants += [("power", f"{name}^({power})") for name in SCALES for power in (1, -1)
                        if re.search(rf"\b{name}\b", claim["check"][0])]
            for kind, factor in mutants:
                outcomes[kind].append(is_caught(directory, claim, factor))
                if not outcomes[kind][-1]:
                    print(f"missed: {claim['id']} times {factor}", flush=True)
    for kind, caught in outcomes.items():
        print(f"{kind}: {sum(caught)} of {len(caught)} caught")


if __name__ == "__main__":
    main()
