"""An extension module that does not fit under `ulimit -v`."""

import pytest

from tests.loader.packages import add_compiled
from tests.support.command import alarms


@pytest.mark.parametrize(("megabytes", "fits"), [(700, False), (1500, True)])
def test_an_address_space_limit(venv, cc, megabytes, fits):
    add_compiled(venv, "demo", cc.extension("fast", "char large[800 << 20];"))
    wrap = ["bash", "-c", f'ulimit -S -v {megabytes << 10} && exec "$@"', "--"]
    assert (venv.run("import demo", wrap).returncode == 0) == fits
    found = venv.check(wrap=wrap)
    assert alarms(found) == ([] if fits else ["address-space-limit"])
    assert fits or venv.cured_by(found["findings"][0]["remedies"][0], "import demo", wrap)
