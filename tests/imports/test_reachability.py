"""The severity of a module that is deleted, and of one that cannot load its library."""

import pytest

from tests.support.command import finding

FILES = {"kit/__init__.py": "", "kit/pure.py": "", "kit/deep/__init__.py": ""}
IMPORT = "from kit.deep import fast"


@pytest.fixture(params=["files-missing", "library-missing"])
def severity(request, venv, cc):
    """Installs `kit` with some source, breaks `kit.deep.fast`, and gives the finding's severity."""

    def severity(sources, *named):
        fast = cc.extension("fast", "", cc.library("libabsent.so.3"))
        compiled = {"kit/deep/fast.so": fast, "kit/deep/fine.so": cc.extension("fine")}
        venv.add("kit", files={**FILES, **compiled, **sources})
        if request.param == "files-missing":
            (venv.site / "kit/deep/fast.so").unlink()
        assert venv.run(IMPORT).returncode != 0
        return finding(venv.check(*named), request.param)["severity"]

    return severity


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ({"kit/__init__.py": IMPORT}, "error"),
        ({"kit/_hidden.py": IMPORT}, "note"),
        ({"kit/api.py": f"def later():\n    {IMPORT}"}, "note"),
        (
            {
                "kit/api.py": IMPORT,
                "kit/__init__.py": "try:\n    from . import api\nexcept ImportError:\n    pass",
            },
            "note",
        ),
    ],
)
def test_the_importer_decides(severity, sources, expected):
    assert severity(sources) == expected


@pytest.mark.parametrize(
    ("severity", "expected"),
    [("files-missing", "warning"), ("library-missing", "note")],
    indirect=["severity"],
)
def test_a_public_module_may_wrap_an_optional_library_but_not_a_deleted_file(severity, expected):
    assert severity({"kit/api.py": IMPORT}) == expected


def test_a_named_module_makes_it_an_error_through_another_package(venv, severity):
    venv.add("app", files={"app/__init__.py": "import kit.api"})
    assert severity({"kit/api.py": IMPORT}, "app") == "error"


def test_naming_another_part_of_the_package_makes_it_a_note(severity):
    assert severity({"kit/api.py": IMPORT}, "kit.pure") == "note"
