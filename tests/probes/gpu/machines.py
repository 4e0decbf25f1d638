"""Stand-ins for machines with a GPU: a small tree of files, and a script called nvidia-smi."""

import os

from envdoctor.environment.discovery import Target
from envdoctor.probes.environment import Request
from envdoctor.probes.gather import open_environment
from envdoctor.probes.gpu import builds, torch

MODULE = "NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.90.07  Fri May 31 09:35:42 UTC 2024\n"
HEADER = "| NVIDIA-SMI 550.90.07   Driver Version: 550.90.07   CUDA Version: 12.4 |"


def environment_of(venv, **variables):
    """As a live probe meets it, knowing what the packages were built for."""
    env = open_environment(
        Target(str(venv.python), "a test"), {**os.environ, **variables}, Request()
    )
    env.known = env.known.updated({**builds.probe(env), **torch.probe(env)})
    return env


def add_torch(venv, version="2.6.0", cuda="12.4", hip=None, kernels="sm_50 sm_80 sm_86 sm_90"):
    about = f"debug = False\ncuda: Optional[str] = {cuda!r}\nhip: Optional[str] = {hip!r}\n"
    files = {
        "torch/__init__.py": "",
        "torch/version.py": about,
        "torch/lib/libtorch_python.so": f"\0sm_86 sm_90\0ipc_h{kernels}\0",
    }
    venv.add("torch", version, files, requires=["nvidia-cudnn-cu12 (==9.1.0.70)"])


class Machine:
    def __init__(self, root):
        self.root = root
        self.calls = root / "calls"

    def write(self, path, text=""):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def program(self, path, script):
        self.write(path, f'#!/bin/sh\necho "$0" >> {self.calls}\n{script}\n').chmod(0o755)

    def driver(self, script, module=MODULE):
        self.write("proc/driver/nvidia/version", module)
        self.write("dev/nvidiactl")
        self.program("bin/nvidia-smi", script)

    def probe(self, module, venv, **variables):
        unset = {"CUDA_HOME": "", "CUDA_PATH": ""}
        env = environment_of(venv, PATH=str(self.root / "bin"), **{**unset, **variables})
        return module.probe(env, str(self.root))


def smi(*gpus, header=HEADER):
    rows = "".join(f"echo '{gpu}'; " for gpu in gpus)
    return f"if [ $# = 0 ]; then echo '{header}'; else {rows}fi"
