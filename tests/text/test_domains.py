"""A domain is data: one more file in the lexicon's folder, and no code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import gleanery

RENTALS = """
[domains.rentals]
terms = "rentals.tsv"
context = ["tenant", "bedroom"]
marks = ['\\bto let\\b']
labels = ["available", "viewing"]
"""
TERMS = "term\tvariants\tin_context\napartment\tcondo\tflat\n"
PROGRAM = """
import json, sys
import gleanery
from gleanery.text.pipeline import Pipeline

def folds(*texts):
    rows = [{"text": text, "rent": "$900", "agent": "Quay Homes"} for text in texts]
    return bool(gleanery.group_duplicates(rows))

def full_matches(name, *texts):
    with gleanery.Workspace(sys.argv[1]) as workspace:
        workspace.add(name, [{"text": text} for text in texts])
        return workspace.search("condo", name).total

print(json.dumps({
    "in context": Pipeline().terms("flat for one tenant")[0],
    "in freight": Pipeline().terms("flat truck")[0],
    "freight's name": Pipeline().terms("平板 for one tenant")[0],
    "repost": folds("To let: flat", "To let: available condo"),
    "other text": folds("For sale: flat", "For sale: available condo"),
    "rentals": full_matches("rentals", "flat with one bedroom", "house with a tenant"),
    "tyres": full_matches("tyres", "flat tyre", "spare tyre"),
}))
"""


def test_a_second_domain_needs_no_code(tmp_path):
    package = tmp_path / "gleanery"
    shutil.copytree(Path(gleanery.__file__).parent, package)
    (package / "values/data/rentals.toml").write_text(RENTALS)
    (package / "values/data/rentals.tsv").write_text(TERMS)
    (tmp_path / "program.py").write_text(PROGRAM, "utf-8")

    output = subprocess.check_output(
        [sys.executable, tmp_path / "program.py", tmp_path / "data"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )

    assert json.loads(output) == {
        "in context": "apartment",
        "in freight": "flat",
        "freight's name": "平板",
        "repost": True,
        "other text": False,
        "rentals": 1,
        "tyres": 0,
    }
