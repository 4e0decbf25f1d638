# Where to read what a package was built for: `cuda`, `rocm`, `cudnn` and `architectures`.
# Each has a list of sources, and the first whose `pattern` matches gives its one group. It is
# searched for in a `file`, in the libraries `needed_by` a file, or else in the lines of a listing:
# the package's name, its requirements and the names of its libraries.
torch:
  cuda:
    - {file: torch/version.py, pattern: '\ncuda\b[^=\n]*= .(\d+\.\d+)'}
  rocm:
    - {file: torch/version.py, pattern: '\nhip\b[^=\n]*= .(\d+\.\d+)'}
  cudnn:
    - {pattern: '\nnvidia-cudnn-cu\d+ ?\(?==(\d+\.\d+)'}
  architectures:  # the string behind torch.cuda.get_arch_list()
    - file: torch/lib/libtorch_python.so
      pattern: '(sm_\d{2,3}[af]?(?: (?:sm|compute)_\d{2,3}[af]?)+)\x00'
    - file: torch/lib/torch_python.dll
      pattern: '(sm_\d{2,3}[af]?(?: (?:sm|compute)_\d{2,3}[af]?)+)\x00'
tensorflow:
  cuda:
    - {file: tensorflow/python/platform/build_info.py, pattern: 'cuda_version\W+(\d+\.\d+)'}
  cudnn:
    - {file: tensorflow/python/platform/build_info.py, pattern: 'cudnn_version\W+(\d\b[\d.]*)'}
  architectures:
    - file: tensorflow/python/platform/build_info.py
      pattern: 'cuda_compute_capabilities\W+(\w[^\]]*)\]'
jax-cuda12-plugin:
  cuda:
    - {pattern: '^jax-cuda(\d+)'}
  cudnn:
    - {pattern: '\nnvidia-cudnn-cu\d+[^;\n]*>=(\d+\.\d+)'}
jax-cuda13-plugin:
  cuda:
    - {pattern: '^jax-cuda(\d+)'}
  cudnn:
    - {pattern: '\nnvidia-cudnn-cu\d+[^;\n]*>=(\d+\.\d+)'}
onnxruntime-gpu:
  cuda:
    - {file: onnxruntime/capi/build_and_package_info.py, pattern: 'cuda_version = .(\d+\.\d+)'}
    - {needed_by: onnxruntime/capi/libonnxruntime_providers_cuda.so, pattern: 'libcublas\.so\.(\d+)'}
  cudnn:
    - {needed_by: onnxruntime/capi/libonnxruntime_providers_cuda.so, pattern: 'libcudnn\.so\.(\d+)'}
    - {pattern: '\nnvidia-cudnn-cu\d+~=(\d+)'}
cupy-cuda11x:
  cuda:
    - {pattern: '^cupy-cuda(\d+)x'}
cupy-cuda12x:
  cuda:
    - {pattern: '^cupy-cuda(\d+)x'}
cupy-cuda13x:
  cuda:
    - {pattern: '^cupy-cuda(\d+)x'}
