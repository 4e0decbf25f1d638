"""The probe of the CUDA compiler, on fake machines and on NVIDIA's real nvcc."""

import pytest

from envdoctor.model.facts import Unknown
from envdoctor.probes.gpu import nvcc
from tests.probes.gpu.machines import add_torch, environment_of
from tests.support import command


def add_toolkit(machine, version, newest_gcc, headers="include"):
    home = f"/usr/local/cuda-{version}"
    machine.add_program(f"{home}/bin/nvcc", f"echo 'Cuda compilation tools, release {version}, V0'")
    machine.write(
        f"{home}/{headers}/crt/host_config.h", f"#if __GNUC__ > {newest_gcc}\n#error\n#endif\n"
    )
    return home


def test_cuda_home_overrides_path_and_a_toolkit_for_torch_is_found(machine, venv):
    add_torch(venv, cuda="12.4")
    old, matching = add_toolkit(machine, "11.8", 11), add_toolkit(machine, "12.6", 13)
    machine.add_program("/bin/nvcc", "exit 1")
    for version in (9, 10, 12):
        machine.add_program(f"/bin/g++-{version}", "")
    facts = machine.probe(nvcc, venv, CUDA_HOME=old)
    assert (facts["nvcc.version"], facts["nvcc.newest_gcc"]) == ("11.8", "11")
    assert facts["nvcc.usable_gxx"] == "/bin/g++-10"
    assert facts["nvcc.for_torch"] == matching


def test_a_wrapper_script_leads_to_its_toolkit(machine, venv):
    add_torch(venv)
    home = add_toolkit(machine, "13.0", 15, headers="targets/x86_64-linux/include")
    machine.add_program("/bin/nvcc", f'exec {machine.root}{home}/bin/nvcc "$@"')
    facts = machine.probe(nvcc, venv)
    assert (facts["nvcc.home"], facts["nvcc.newest_gcc"]) == (home, "15")


def test_a_stale_cuda_home_finds_no_nvcc_and_the_newest_toolkit_is_offered(machine, venv):
    add_toolkit(machine, "9.2", 7)
    newest = add_toolkit(machine, "12.6", 13)
    facts = machine.probe(nvcc, venv, CUDA_HOME="/gone")
    assert (facts["nvcc.path"], facts["nvcc.elsewhere"]) == (None, newest)


def test_nvcc_is_not_started_for_an_environment_without_cuda(machine, venv):
    facts = machine.probe(nvcc, venv, CUDA_HOME=add_toolkit(machine, "12.6", 13))
    assert isinstance(facts["nvcc.version"], Unknown)
    assert not machine.calls.exists()


@pytest.mark.real
def test_the_real_nvcc_from_nvidias_wheels(venv):
    wheels = ["nvidia-cuda-nvcc==13.0.88", "nvidia-cuda-crt==13.0.88"]
    installed = command.run("uv", "pip", "install", "--python", venv.python, "--no-deps", *wheels)
    assert installed.returncode == 0, installed.stderr
    add_torch(venv)
    facts = nvcc.probe(environment_of(venv, CUDA_HOME=str(venv.site / "nvidia/cu13")))
    assert (facts["nvcc.version"], facts["nvcc.newest_gcc"]) == ("13.0", "15")
