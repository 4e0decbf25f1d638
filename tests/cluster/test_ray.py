"""A real Ray cluster, in which one node has a fault that the driver and the head lack."""

import json
import sys
import tempfile
import time

import pytest

from tests.cluster.clusters import RayCluster, faulty_packages, need
from tests.support import command

LONG_TIMEOUT = ("--cluster-timeout", "150")
LIVE_SESSION = """
import json, ray, envdoctor
ray.init(address="auto")
report = envdoctor.check(ray=True, cluster_timeout=150)
assert ray.get(ray.remote(lambda: 7).remote()) == 7
print("REPORT", json.dumps(report.to_dict()))
"""


@pytest.fixture(scope="module")
def cluster(network, tmp_path_factory):
    need("ray")
    site = faulty_packages(tmp_path_factory.mktemp("ray"))
    # Ray puts sockets in its folder, so the path must be short.
    with tempfile.TemporaryDirectory() as folder:
        started = RayCluster(network, folder)
        started.site = site
        try:
            started.add_node()
            started.add_node(PYTHONPATH=str(site))
            yield started
        finally:
            started.close()


def run_options(cluster):
    return {"wrap": cluster.network.enter, "env": cluster.variables, "timeout": 400}


def assert_one_node_is_named(found):
    assert (found["cluster"]["reached"], found["cluster"]["total"]) == (2, 2)
    fault = command.finding(found, "library-missing")
    assert "libgone.so.1" in fault["message"]
    (faulty,) = [group for group in found["cluster"]["groups"] if group["nodes"] == fault["nodes"]]
    (healthy,) = [group for group in found["cluster"]["groups"] if group is not faulty]
    assert {"fact": "package.acme", "driver": None, "node": "2.0"}.items() <= faulty["drift"][
        0
    ].items()
    assert healthy["drift"] == []
    assert "library-missing" not in command.alarms(healthy)


def test_names_the_node_with_the_fault(cluster):
    found = command.report("check", "--ray", cluster.address, *LONG_TIMEOUT, **run_options(cluster))
    assert_one_node_is_named(found)


def test_uses_the_live_session_and_leaves_it_running(cluster):
    ran = command.run(
        *cluster.network.enter,
        sys.executable,
        "-c",
        LIVE_SESSION,
        env=cluster.variables,
        timeout=400,
    )
    assert ran.returncode == 0, ran.stderr
    assert_one_node_is_named(json.loads(ran.stdout.partition("REPORT")[2].partition("\n")[0]))


def test_neither_a_slow_nor_a_dead_node_blocks_the_rest(cluster, tmp_path):
    started = time.monotonic()
    command.report("check", "--ray", *LONG_TIMEOUT, **run_options(cluster))
    enough = int(2 * (time.monotonic() - started)) + 20
    cluster.add_node(dead=True)
    cluster.add_node(PYTHONPATH=str(tmp_path))
    # Stall only the worker of envdoctor's task: the driver may attach to this node, and then
    # waits for the node's other workers.
    is_ours = "'RAY_EXPERIMENTAL_NOSET_CUDA_VISIBLE_DEVICES' in os.environ"
    (tmp_path / "sitecustomize.py").write_text(f"import os, time\nif {is_ours}: time.sleep(300)")

    ran = command.doctor("check", "--ray", "--cluster-timeout", enough, **run_options(cluster))

    said = " ".join(ran.stdout.split())
    assert ran.returncode == 1, ran.stderr
    assert "Reached 2 of 4 Ray nodes." in said
    assert "but not the driver" in said
    assert f"it gave no answer within {enough} s" in said
    assert sorted(line.split()[0] for line in _unreached(ran.stdout)) == ["dead", "slow"]
    assert "2 nodes not checked." in said


def _unreached(text):
    lines = text.partition("Not reached\n")[2].partition("\n\n")[0].splitlines()
    return [line for line in lines if not line.startswith("   ")]
