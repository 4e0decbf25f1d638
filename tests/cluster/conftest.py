import pytest

from tests.cluster.clusters import Network


@pytest.fixture(scope="module")
def network():
    private = Network()
    yield private
    private.close()
