"""The probe of what GPU packages were built for, on files laid out as in the real wheels."""

import pytest

from envdoctor.probes.gpu import builds
from tests.probes.gpu.machines import add_torch, environment_of

TENSORFLOW = (
    "build_info = collections.OrderedDict([('cuda_compute_capabilities', ['sm_60', 'compute_90']),"
    " ('cuda_version', '12.5.1'), ('cudnn_version', '9'), ('is_cuda_build', True)])"
)


def builds_by_package(venv):
    return {item["package"]: item for item in builds.probe(environment_of(venv))["gpu.builds"]}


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


def test_damaged_files_give_no_build(venv):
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
