schema: 1
id: tensorflow-cannot-use-gpu
title: TensorFlow cannot find its CUDA libraries
severity: error
predict: false
when:
  gpu.count: ">0"
wording:
  gpu.count: there is an NVIDIA GPU
symptoms:
  # This message is only a warning, so it does not explain an exception.
  - {pattern: 'Cannot dlopen some GPU libraries', failure.exception: absent}
packages: [tensorflow]
supersedes: [library-missing]
message: >-
  TensorFlow {package.tensorflow|} cannot load the CUDA and cuDNN libraries that it was built for,
  so it has only the CPU.
evidence:
  built for: "CUDA {cuda.tensorflow}"
confirm: "With TF_CPP_MAX_VLOG_LEVEL=3 it names each library that it cannot open."
seen: |
  Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly
  Skipping registering GPU devices...
explanation: |
  TensorFlow's wheel has GPU code but none of NVIDIA's libraries, and it wants exact major versions:
  2.14 needs CUDA 11 and cuDNN 8, 2.15 needs CUDA 12 and cuDNN 8, and 2.18 CUDA 12 and cuDNN 9. A
  newer system toolkit does not do.
ignore: If you mean to run on the CPU.
remedies:
  - install: "tensorflow[and-cuda]=={package.tensorflow}"
    # The extra of 2.14 requires a TensorRT that has no wheel for Python 3.11.
    when:
      any: [{package.tensorflow: ">=2.15"}, {package.tensorflow: "==2.14.*", python.series: "<3.11"}]
    text: Install the libraries that this TensorFlow asks for.
  - install: "tensorflow[and-cuda]"
    unless: {package.tensorflow: present}
    text: Install TensorFlow with its own CUDA libraries, on Linux or WSL.
  - text: >-
      If they are installed, or for a release without that extra, put the folders of the matching CUDA
      and cuDNN libraries on LD_LIBRARY_PATH.
references:
  - https://github.com/tensorflow/tensorflow/issues/34287
basis: reported
tests:
  - expect: match
    log: "W gpu_device.cc:2251] Cannot dlopen some GPU libraries. Please make sure"
    facts: {package.tensorflow: 2.18.0}
    says: tensorflow[and-cuda]==2.18.0
  - expect: clear
    log: "W gpu_device.cc:2251] Cannot dlopen some GPU libraries. Please make sure"
    facts: {gpu.count: 0}
  - expect: match
    log: "W gpu_device.cc:2251] Cannot dlopen some GPU libraries. Please make sure"
    facts: {package.tensorflow: 2.14.1, python.series: 3.10}
    says: tensorflow[and-cuda]==2.14.1
