"""The container probe, on small copies of /proc and /sys/fs/cgroup as real systems have them."""

import sys

import pytest

from envdoctor.model.facts import Unknown
from envdoctor.probes.host.container import find_runtime, read_limits
from envdoctor.system.files import Files
from tests.support.checks import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has cgroups")
VERSION_2_MOUNT = "30 25 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw,nsdelegate\n"


def make_tree(root, files):
    for name, text in files.items():
        write(root / name, text)
    return Files(str(root))


def limits_in(root, groups, mounts, files):
    tree = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
    tree.update({"proc/self/cgroup": groups, "proc/self/mountinfo": mounts})
    return read_limits(make_tree(root, tree))


def version_1_mount(controllers, root="/"):
    return f"31 25 0:27 {root} /sys/fs/cgroup/{controllers} rw - cgroup cgroup rw,{controllers}\n"


def test_version_2_in_a_namespace_of_its_own(tmp_path):
    files = {
        "memory.max": 2 << 30,
        "memory.events": "low 0\nhigh 0\nmax 9\noom 3\noom_kill 2",
        "pids.max": 100,
        "pids.current": 93,
        "cpu.max": "150000 100000",
    }
    assert limits_in(tmp_path, "0::/\n", VERSION_2_MOUNT, files) == {
        "cgroup.memory": 2 << 30,
        "cgroup.oom_kills": 2,
        "cgroup.processes": 100,
        "cgroup.cpus": 2,
        "threads.room": 7,
    }


def test_the_lowest_limit_among_the_ancestors_applies(tmp_path):
    files = {
        "job/memory.max": 4 << 30,
        "job/step/memory.max": "max",
        "job/pids.max": 500,
        "job/pids.current": 495,
        "job/step/pids.max": 50,
        "job/step/pids.current": 1,
        "job/step/cpu.max": "max 100000",
    }
    found = limits_in(tmp_path, "0::/job/step\n", VERSION_2_MOUNT, files)
    assert (found["cgroup.memory"], found["cgroup.cpus"]) == (4 << 30, None)
    assert (found["cgroup.processes"], found["threads.room"]) == (50, 5)


def test_version_1_where_a_container_sees_only_its_own_group(tmp_path):
    groups = "5:cpuset:/docker/c1\n4:memory:/docker/c1\n3:cpu,cpuacct:/docker/c1\n0::/\n"
    mounts = "".join(version_1_mount(c, "/docker/c1") for c in ("cpuset", "memory", "cpu,cpuacct"))
    files = {
        "memory/memory.limit_in_bytes": 512 << 20,
        "memory/memory.oom_control": "oom_kill_disable 0\nunder_oom 0\noom_kill 1",
        "cpu,cpuacct/cpu.cfs_quota_us": 400000,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
    }
    found = limits_in(tmp_path, groups, mounts, files)
    assert [found[f"cgroup.{name}"] for name in ("memory", "oom_kills", "cpus")] == [1 << 29, 1, 4]


def test_version_1_reports_unlimited_as_a_number(tmp_path):
    files = {
        "memory/memory.limit_in_bytes": 9223372036854771712,
        "cpu/cpu.cfs_quota_us": -1,
        "cpu/cpu.cfs_period_us": 100000,
    }
    found = limits_in(
        tmp_path, "4:memory:/\n1:cpu:/\n", version_1_mount("memory") + version_1_mount("cpu"), files
    )
    assert (found["cgroup.memory"], found["cgroup.cpus"]) == (None, None)


def test_without_proc_the_limits_are_unknown(tmp_path):
    assert isinstance(read_limits(Files(str(tmp_path)))["cgroup.memory"], Unknown)


@pytest.mark.parametrize(
    ("variables", "files", "expected"),
    [
        ({}, {}, None),
        ({}, {".dockerenv": ""}, "docker"),
        ({}, {"run/.containerenv": ""}, "podman"),
        ({}, {"run/systemd/container": "lxc\n"}, "lxc"),
        ({"KUBERNETES_SERVICE_HOST": "cluster"}, {".dockerenv": ""}, "kubernetes"),
    ],
)
def test_the_runtime_is_found_by_variable_or_file(tmp_path, variables, files, expected):
    assert find_runtime(variables, make_tree(tmp_path, files)) == expected
