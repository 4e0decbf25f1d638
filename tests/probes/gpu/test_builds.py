"""What is read from packages. The files are laid out as in the real wheels."""

import pytest

from envdoctor.probes.gpu import builds, torch
from tests.probes.gpu.machines import add_torch, environment_of
from tests.support import command

TENSORFLOW = (
    "build_info = collections.OrderedDict([('cuda_compute_capabilities', ['sm_60', 'compute_90']),"
    " ('cuda_version', '12.5.1'), ('cudnn_version', '9'), ('is_cuda_build', True)])"
)


def builds_by_package(venv):
    return {item["package"]: item for item in builds.probe(environment_of(venv))["gpu.builds"]}


def add_companion(venv, name, version, tag, **options):
    files = {f"{name}/__init__.py": "", f"{name}/version.py": f"__version__ = '{version}{tag}'\n"}
    venv.add(name, version, files, **options)


def test_torch_gives_its_cuda_cudnn_and_whole_list_of_architectures(venv):
    add_torch(venv, kernels="sm_70 sm_75 sm_120 compute_120")
    assert builds_by_package(venv)["torch"] == {
        "package": "torch",
        "cuda": "12.4",
        "cuda_major": "12",
        "cudnn": "9.1",
        "architectures": ["sm_70", "sm_75", "sm_120", "compute_120"],
    }


@pytest.mark.parametrize("hip", [None, "6.4.43482"])
def test_cpu_and_rocm_builds_have_no_cuda(venv, hip):
    add_torch(venv, cuda=None, hip=hip)
    facts = builds.probe(environment_of(venv))
    assert facts["gpu.builds"] == []
    assert facts.get("rocm.torch") == (hip and "6.4")


def test_each_framework_is_read_in_its_own_way(venv, cc):
    needed = [cc.library(name) for name in ("libcublas.so.11", "libcudnn.so.8")]
    provider = {"onnxruntime/capi/libonnxruntime_providers_cuda.so": cc.library("p", "", *needed)}
    venv.add("onnxruntime-gpu", "1.18.1", provider)
    venv.add("tensorflow", "2.20.0", {"tensorflow/python/platform/build_info.py": TENSORFLOW})
    venv.add("jax-cuda12-plugin", requires=['nvidia-cudnn-cu12<10.0,>=9.8; extra == "with-cuda"'])
    found = builds_by_package(venv)
    assert {name: (build["cuda"], build["cudnn"]) for name, build in found.items()} == {
        "onnxruntime-gpu": ("11", "8"),
        "tensorflow": ("12.5", "9"),
        "jax-cuda12-plugin": ("12", "9.8"),
    }
    assert found["tensorflow"]["architectures"] == ["sm_60", "compute_90"]


def test_damaged_files_say_nothing(venv):
    venv.add("torch", "2.6.0", {"torch/version.py": b"\0\xff" * 100})
    venv.add("onnxruntime-gpu", files={"onnxruntime/capi/libonnxruntime_providers_cuda.so": "?"})
    assert builds_by_package(venv) == {}


def test_nvidias_wheels_are_listed_with_their_folders(venv):
    venv.add("nvidia-cudnn-cu12", "9.1.0.70", {"nvidia/cudnn/lib/libcudnn.so.9": ""})
    venv.add("nvidia-nvvm", "13.0.88", {"nvidia/cu13/nvvm/libdevice/libdevice.10.bc": ""})
    venv.add("nvidia-ml-py", "13.0", {"pynvml.py": ""})
    facts = builds.probe(environment_of(venv))
    listed = {wheel["library"]: wheel["cuda_major"] for wheel in facts["gpu.wheels"]}
    assert listed == {"cudnn": "12", "nvvm": None}
    assert facts["nvidia_folder.cudnn"] == str(venv.site / "nvidia/cudnn/lib")
    assert facts["gpu.libdevice_root"] == str(venv.site / "nvidia/cu13")


def test_torchs_requirements_go_by_library(venv):
    requires = ['nvidia-nccl-cu12 (==2.19.3) ; platform_system == "Linux"', "triton~=3.8.0"]
    venv.add("torch", "2.2.0", requires=requires)
    facts = torch.probe(environment_of(venv))
    assert facts["torch_requires.nccl"] == "nvidia-nccl-cu12==2.19.3"
    assert facts["torch_requires.triton"] == "triton~=3.8.0"


@pytest.mark.parametrize(
    ("ours", "cuda", "companion", "expected"),
    [
        ("2.6.0", "12.4", ("torchvision", "0.21.0", "+cu124"), None),
        ("2.6.0", "12.6", ("torchvision", "0.21.0", "+cu124"), None),
        ("2.6.0", "12.6", ("torchaudio", "2.6.0", "+cu124"), ("cuda", None)),
        ("2.6.0", None, ("torchvision", "0.21.0", "+cu124"), ("cuda", None)),
        ("2.6.0", "12.4", ("torchvision", "0.21.0", "+cpu"), ("cuda", "warning")),
        ("2.6.0", "12.4", ("torchvision", "0.20.1", "+cu124"), ("release", "warning")),
        ("2.6.0", None, ("torchvision", "0.21.0", ""), None),
        ("2.12.0", "13.0", ("torchcodec", "0.13.0", "+cpu"), None),
        ("2.16.0", "13.2", ("torchvision", "0.29.2", "+cu132"), None),
        ("2.10.0", "13.0", ("torchcodec", "0.17.0", "+cu130"), ("release", "warning")),
        ("2.5.0a0+e000cf0ad9.nv24.10", "12.6", ("torchvision", "0.19.0", ""), None),
    ],
)
def test_a_companion_fits_by_release_and_by_cuda(venv, ours, cuda, companion, expected):
    add_torch(venv, ours, cuda)
    add_companion(venv, *companion)
    misfits = torch.probe(environment_of(venv))["torch.misfits"]
    assert [(item["fault"], item["severity"]) for item in misfits] == [expected] * bool(expected)


@pytest.mark.parametrize("options", [{"requires": ["torch"]}, {"installer": "conda"}])
def test_a_companion_built_from_source_is_not_judged(venv, options):
    add_torch(venv)
    add_companion(venv, "torchvision", "0.19.0", "", **options)
    assert torch.probe(environment_of(venv))["torch.misfits"] == []


def test_a_companion_whose_symbols_are_gone_is_an_error_with_the_release_that_fits(venv, cc):
    add_torch(venv)
    operators = cc.library("_C.so", "extern int removed; int *used = &removed;")
    venv.add(
        "torchvision", "0.20.1", {"torchvision/__init__.py": "", "torchvision/_C.so": operators}
    )
    found = command.finding(venv.check(), "torch-companion-mismatch")
    assert found["severity"] == "error"
    assert "torchvision==0.21.*" in found["remedies"][0]["command"]
