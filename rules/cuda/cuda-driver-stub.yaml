schema: 1
id: cuda-driver-stub
title: A stub of the NVIDIA driver hides the real one
severity: error
predict: false
conclusive: true
when:
  gpu.stubs: present
wording:
  gpu.stubs: a folder in LD_LIBRARY_PATH holds a stub of `libcuda.so`
symptoms:
  - 'CUDA driver is a stub library|CUDA_ERROR_STUB_LIBRARY|cudaErrorStubLibrary'
  - 'CudaAPIError: \[34\]'
  - 'always run with libnvidia-ml\.so that is installed'
supersedes: [nvidia-driver-missing]
message: >-
  The libcuda that was loaded is the toolkit's empty stub, from {gpu.stubs|a `stubs` folder}. That
  folder is for linking only, and must not be on LD_LIBRARY_PATH.
confirm: "`echo $LD_LIBRARY_PATH; ldconfig -p | grep libcuda.so` shows a `stubs` folder."
seen: |
  Error 34: CUDA driver is a stub library
explanation: |
  The CUDA toolkit has a `libcuda.so` whose functions do nothing, so that programs can be linked
  on a machine without a driver. Build instructions and Dockerfiles often put its folder on the
  search path and leave it there. The real library comes with the driver.
ignore: While building on a machine that has no GPU.
remedies:
  - drop: {LD_LIBRARY_PATH: "{gpu.stubs}"}
  - text: >-
      Keep `stubs` folders out of LD_LIBRARY_PATH and /etc/ld.so.conf.d. The linker finds them
      through LIBRARY_PATH, which has no effect at run time.
references:
  - https://github.com/NVIDIA/warp/issues/219
  - https://github.com/numba/numba/issues/8985
  - https://github.com/numba/numba/issues/9732
basis: reported
tests:
  - expect: match
    log: "RuntimeError: Error 34: CUDA driver is a stub library"
    facts: {gpu.stubs: /opt/cuda/lib64/stubs, env.LD_LIBRARY_PATH: "/opt/cuda/lib64/stubs:/opt/lib"}
    says: export LD_LIBRARY_PATH=/opt/lib
  - {expect: clear, facts: {gpu.stubs: /opt/cuda/lib64/stubs}}
  - {expect: match, log: You should always run with libnvidia-ml.so that is installed with your}
