import pytest

from tests.support.index import IndexServer
from tests.support.repairs import BrokenProject


@pytest.fixture
def project(tmp_path):
    (tmp_path / "app").mkdir()
    with IndexServer() as index:
        yield BrokenProject(tmp_path / "app", tmp_path / "scratch", index)
