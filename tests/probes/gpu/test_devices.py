"""The probe of GPUs and their driver, on fake machines."""

import shutil

import pytest

from envdoctor.model.facts import Unknown
from envdoctor.probes.gpu import devices
from envdoctor.probes.gpu.devices import FACTS
from tests.probes.gpu.machines import MODULE, add_torch, smi_script


@pytest.fixture
def facts(machine, venv):
    add_torch(venv)

    def probe(**variables):
        found = machine.probe(devices, venv, **variables)
        assert found.keys() == {fact.name for fact in FACTS}
        return found

    return probe


def test_without_a_gpu_the_facts_are_known_and_no_program_runs(machine, facts):
    machine.add_program("/bin/nvidia-smi", "exit 9")
    found = facts()
    assert (found["gpu.count"], found["gpu.driver"]) == (0, None)
    assert not any(isinstance(value, Unknown) for value in found.values())
    assert not machine.calls.exists()


def test_a_container_without_a_gpu_sees_only_the_hosts_module(machine, facts):
    machine.write("/proc/driver/nvidia/version", MODULE)
    found = facts()
    assert (found["gpu.count"], found["gpu.driver"]) == (0, "550.90.07")


def test_the_driver_and_the_gpus_are_read_from_nvidia_smi(machine, facts):
    machine.add_driver(smi_script("NVIDIA H100 80GB HBM3, 9.0", "NVIDIA L4, 8.9", "NVIDIA L4, 8.9"))
    found = facts()
    assert (found["gpu.driver_cuda"], found["gpu.driver_error"]) == ("12.4", None)
    assert (found["gpu.count"], found["gpu.capability"], found["gpu.unserved"]) == (3, "8.9", [])
    assert found["gpu.names"] == ["NVIDIA H100 80GB HBM3", "NVIDIA L4"]


def test_the_open_module_and_the_header_of_driver_610(machine, facts):
    header = "| NVIDIA-SMI 610.43.02   KMD Version: 610.43.02   CUDA UMD Version: 13.3 |"
    module = "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  610.43.02  Release Build\n"
    machine.add_driver(smi_script("NVIDIA L4, 8.9", header=header), module)
    found = facts()
    assert (found["gpu.driver"], found["gpu.driver_cuda"]) == ("610.43.02", "13.3")


def test_wsl_has_no_module_and_keeps_nvidia_smi_off_path(machine, facts):
    machine.write("/dev/dxg")
    machine.add_program("/usr/lib/wsl/lib/nvidia-smi", smi_script("NVIDIA L4, 8.9"))
    found = facts()
    assert (found["gpu.platform"], found["gpu.driver"]) == ("wsl", "550.90.07")


def test_a_jetson_without_nvidia_smi_has_an_unknown_gpu_count(machine, facts):
    machine.write("/etc/nv_tegra_release", "# R35 (release)")
    found = facts()
    assert found["gpu.platform"] == "jetson"
    assert isinstance(found["gpu.count"], Unknown)


def test_nvidia_smi_does_not_run_without_a_gpu_framework(machine, venv):
    machine.add_driver(smi_script("NVIDIA L4, 8.9"))
    found = machine.probe(devices, venv)
    assert (found["gpu.driver"], found["gpu.unserved"]) == ("550.90.07", [])
    assert not machine.calls.exists()


def test_a_hanging_nvidia_smi_is_unknown_with_a_reason(machine, facts, monkeypatch):
    monkeypatch.setattr(devices, "TIMEOUT", 0.3)
    machine.add_driver(f"{shutil.which('sleep')} 60")
    found = facts()
    assert found["gpu.unserved"] == Unknown("nvidia-smi gave no answer within 0.3 s")
    assert found["gpu.driver"] == "550.90.07"


def test_the_error_of_a_failing_nvidia_smi_is_recorded(machine, facts):
    error = "Failed to initialize NVML: Driver/library version mismatch"
    machine.add_driver(f"echo '{error}'; echo 'NVML library version: 550.107'; exit 18")
    found = facts()
    assert found["gpu.driver_error"] == error
    assert isinstance(found["gpu.count"], Unknown)


def test_a_job_that_was_given_no_device_has_no_gpu(machine, facts):
    machine.add_driver("echo 'No devices were found'; exit 6")
    found = facts()
    assert (found["gpu.count"], found["gpu.driver_error"]) == (0, None)


def test_an_old_driver_gives_names_but_no_capability(machine, facts):
    machine.add_driver(f"case $1 in *compute_cap) exit 2;; esac; {smi_script('Tesla K80')}")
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
    machine.add_driver(smi_script(*gpus))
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
    assert [gpu for gpu in runs + fails if devices.runs_on(target, gpu)] == runs


def test_only_a_stubs_folder_with_libcuda_counts(machine, facts):
    machine.write("/cuda/stubs/libcuda.so")
    machine.write("/other/stubs/libfoo.so")
    assert facts(LD_LIBRARY_PATH="/other/stubs:/cuda/stubs/")["gpu.stubs"] == "/cuda/stubs/"


def test_amd_targets_have_the_names_that_rocm_uses(machine, facts):
    for node, version in enumerate((0, 100301, 90010)):
        path = f"/sys/class/kfd/kfd/topology/nodes/{node}/properties"
        machine.write(path, f"simd_count 4\ngfx_target_version {version}\n")
    machine.write("/dev/kfd")
    found = facts()
    assert (found["gpu.amd"], found["gpu.amd_access"]) == (["gfx1031", "gfx90a"], True)
