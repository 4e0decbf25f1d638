import json
from pathlib import Path

import pytest


def save(*cells, **metadata):
    """A cell is its code, or a pair of its type and its text."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    listed = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in pairs]
    Path("a.ipynb").write_text(json.dumps({"cells": listed, "metadata": metadata, "nbformat": 4}))
    return "a.ipynb"


@pytest.mark.parametrize(
    "ipython",
    [
        "%matplotlib inline",
        "!ls \\\n  -l",
        "files = !ls",
        "tills.cent?",
        "%%bash\nimport absent",
        "for n in [1]:\n    %time print(n)",
        "cd data",
    ],
)
def test_ipythons_syntax_is_passed_over_and_the_cell_is_named(project, ipython):
    path = save(("markdown", "# Title"), "import tills", ipython, "%%time\n\ntills.coin()")
    (finding,) = project.check(path).findings
    assert finding.severity == "error"
    assert "at: a.ipynb, cell 4, line 3" in finding.to_dict()["evidence"]


def test_a_notebook_that_installs_its_own_packages_is_not_judged_by_todays(project):
    assert project.alarms(save("%pip install tills==1.0", "from tills import coin")) == []


@pytest.mark.parametrize(
    "cell", ["%cd lib", "%%writefile helper.py\nx = 1", "!git clone URL helper"]
)
def test_a_module_that_the_notebook_fetches_or_writes(project, cell):
    assert project.alarms(save(cell, "import helper")) == []


def test_a_timed_line_is_python(project):
    assert project.alarms(save("%time from tills import coin")) == [
        ("error", "name-not-in-package")
    ]
