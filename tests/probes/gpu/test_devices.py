import shutil

import pytest

from envdoctor.model.facts import Unknown
from envdoctor.probes.gpu import devices
from envdoctor.probes.gpu.devices import FACTS
from tests.probes.gpu.machines import MODULE, add_torch, smi


@pytest.fixture
def facts(machine, venv):
    add_torch(venv)

    def probe(**variables):
        found = machine.probe(devices, venv, **variables)
        assert found.keys() == {fact.name for fact in FACTS}
        return found

    return probe


def test_no_gpu_is_a_value_and_starts_nothing(machine, facts):
    machine.program("bin/nvidia-smi", "exit 9")
    found = facts()
    assert (found["gpu.count"], found["gpu.driver"]) == (0, None)
    assert not any(isinstance(value, Unknown) for value in found.values())
    assert not machine.calls.exists()


def test_a_container_without_a_gpu_sees_only_the_hosts_module(machine, facts):
    machine.write("proc/driver/nvidia/version", MODULE)
    found = facts()
    assert (found["gpu.count"], found["gpu.driver"]) == (0, "550.90.07")


def test_the_driver_and_its_gpus(machine, facts):
    machine.driver(smi("NVIDIA H100 80GB HBM3, 9.0", "NVIDIA L4, 8.9", "NVIDIA L4, 8.9"))
    found = facts()
    assert (found["gpu.driver_cuda"], found["gpu.driver_error"]) == ("12.4", None)
    assert (found["gpu.count"], found["gpu.capability"], found["gpu.unserved"]) == (3, "8.9", [])
    assert found["gpu.names"] == ["NVIDIA H100 80GB HBM3", "NVIDIA L4"]


def test_the_open_module_and_the_header_of_driver_610(machine, facts):
    header = "| NVIDIA-SMI 610.43.02   KMD Version: 610.43.02   CUDA UMD Version: 13.3 |"
    module = "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  610.43.02  Release Build\n"
    machine.driver(smi("NVIDIA L4, 8.9", header=header), module)
    found = facts()
    assert (found["gpu.driver"], found["gpu.driver_cuda"]) == ("610.43.02", "13.3")


def test_wsl_has_no_module_and_keeps_nvidia_smi_off_path(machine, facts):
    machine.write("dev/dxg")
    machine.program("usr/lib/wsl/lib/nvidia-smi", smi("NVIDIA L4, 8.9"))
    found = facts()
    assert (found["gpu.platform"], found["gpu.driver"]) == ("wsl", "550.90.07")


def test_a_jetson_without_nvidia_smi_is_not_taken_to_have_no_gpu(machine, facts):
    machine.write("etc/nv_tegra_release", "# R35 (release)")
    found = facts()
    assert found["gpu.platform"] == "jetson"
    assert isinstance(found["gpu.count"], Unknown)


def test_nvidia_smi_is_left_alone_when_nothing_could_use_the_gpu(machine, venv):
    machine.driver(smi("NVIDIA L4, 8.9"))
    found = machine.probe(devices, venv)
    assert (found["gpu.driver"], found["gpu.unserved"]) == ("550.90.07", [])
    assert not machine.calls.exists()


def test_a_hanging_nvidia_smi_is_unknown_with_a_reason(machine, facts, monkeypatch):
    monkeypatch.setattr(devices, "SECONDS", 0.3)
    machine.driver(f"{shutil.which('sleep')} 60")
    found = facts()
    assert found["gpu.unserved"] == Unknown("nvidia-smi gave no answer within 0.3 s")
    assert found["gpu.driver"] == "550.90.07"


def test_a_failing_nvidia_smi_is_quoted(machine, facts):
    complaint = "Failed to initialize NVML: Driver/library version mismatch"
    machine.driver(f"echo '{complaint}'; echo 'NVML library version: 550.107'; exit 18")
    found = facts()
    assert found["gpu.driver_error"] == complaint
    assert isinstance(found["gpu.count"], Unknown)


def test_a_job_that_was_given_no_device_has_no_gpu(machine, facts):
    machine.driver("echo 'No devices were found'; exit 6")
    found = facts()
    assert (found["gpu.count"], found["gpu.driver_error"]) == (0, None)


def test_an_old_driver_gives_names_but_no_capability(machine, facts):
    machine.driver(f"case $1 in *compute_cap) exit 2;; esac; {smi('Tesla K80')}")
    found = facts()
    assert found["gpu.names"] == ["Tesla K80"]
    assert found["gpu.unserved"] == Unknown("nvidia-smi gives no compute capability")


@pytest.mark.parametrize(
    ("gpus", "expected"),
    [
        (["RTX 5090, 12.0"], ("RTX 5090", "new", None)),
        (["Tesla K80, 3.7"], ("Tesla K80", "old", None)),
        (["GT 710, 3.5", "RTX 4090, 8.9"], ("GT 710", "old", "note")),
    ],
)
def test_a_gpu_without_kernels_is_listed(machine, facts, gpus, expected):
    machine.driver(smi(*gpus))
    (item,) = facts()["gpu.unserved"]
    assert (item["gpu"], item["too"], item["severity"]) == expected


@pytest.mark.parametrize(
    ("target", "runs", "fails"),
    [
        ("sm_86", [(8, 6), (8, 9)], [(8, 0), (9, 0)]),
        ("compute_80", [(8, 0), (12, 0)], [(7, 5)]),
        ("sm_120", [(12, 0), (12, 1)], [(10, 0)]),
        ("sm_100a", [(10, 0)], [(10, 3)]),
        ("compute_100f", [(10, 3)], [(12, 0)]),
    ],
)
def test_which_gpus_a_target_runs_on(target, runs, fails):
    assert [
        capability for capability in runs + fails if devices.runs_on(target, capability)
    ] == runs


def test_only_a_stubs_folder_with_libcuda_counts(machine, facts):
    stubs = machine.write("cuda/lib64/stubs/libcuda.so").parent
    other = machine.write("other/stubs/libfoo.so").parent
    assert facts(LD_LIBRARY_PATH=f"{other}:{stubs}/")["gpu.stubs"] == f"{stubs}/"


def test_amd_targets_are_spelled_as_rocm_does(machine, facts):
    for node, version in enumerate((0, 100301, 90010)):
        path = f"sys/class/kfd/kfd/topology/nodes/{node}/properties"
        machine.write(path, f"simd_count 4\ngfx_target_version {version}\n")
    machine.write("dev/kfd")
    found = facts()
    assert (found["gpu.amd"], found["gpu.amd_access"]) == (["gfx1031", "gfx90a"], True)
