schema: 1
id: nvcc-gcc-too-new
title: The C++ compiler is too new for the CUDA toolkit
severity: error
symptoms:
  - 'unsupported GNU version! gcc (?:versions later than (?P<cap>\d[\d.]*)|[\d.]+ and up) are not supported'
  - 'is greater than the maximum required version by CUDA'
  - 'unsupported (?:clang|Microsoft Visual Studio) version!'
supersedes: [source-build-failed]
message:
  - >-
    This CUDA toolkit's nvcc accepts GCC up to {log.cap}, and the compiler that the build uses is
    newer.
  - The C++ compiler that the build uses is newer than this CUDA toolkit's nvcc accepts.
evidence:
  nvcc: "{nvcc.path}, CUDA {nvcc.version}"
  compiler: "{cxx.path}, {cxx.name} {cxx.version}"
seen: |
  #error -- unsupported GNU version! gcc versions later than 12 are not supported!
explanation: |
  nvcc has to parse the headers of the ordinary C++ compiler, so each toolkit refuses compilers
  newer than itself: CUDA 11.8 stops at GCC 11, 12.3 at 12, 12.4 at 13, 12.8 at 14 and 13.0 at 15.
  `-allow-unsupported-compiler` skips the check, and the build then often fails inside those headers.
ignore: Never; the build stopped.
remedies:
  # nvcc, CMake and torch each read a variable of their own.
  - set:
      NVCC_PREPEND_FLAGS: "-ccbin {nvcc.usable_gxx}"
      CUDAHOSTCXX: "{nvcc.usable_gxx}"
      CXX: "{nvcc.usable_gxx}"
    text: Build with the older compiler that is on this machine.
    note: If CC is set, point it at the matching gcc.
  - conda: ["gcc=={nvcc.newest_gcc}.*", "gxx=={nvcc.newest_gcc}.*"]
    when: {python.kind: conda}
  - text: >-
      Install g++ {log.cap|of a version that it accepts} beside the current one, and select it with
      `NVCC_PREPEND_FLAGS="-ccbin g++-N"`, CC and CXX. Or move to a newer CUDA toolkit.
references:
  - https://github.com/ComputationalRadiationPhysics/cuda_memtest/issues/26
  - https://github.com/NVlabs/instant-ngp/issues/1562
basis: reproduced
tests:
  - expect: match
    log: "#error -- unsupported GNU version! gcc versions later than 12 are not supported!"
    facts: {nvcc.usable_gxx: /usr/bin/g++-12}
    says: [GCC up to 12, "-ccbin /usr/bin/g++-12"]
  - {expect: clear, log: "kernel.cu(12): error: identifier \"x\" is undefined"}
