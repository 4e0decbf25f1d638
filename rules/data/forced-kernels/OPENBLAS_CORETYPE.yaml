# A variable that forces CPU kernels. Each file in this folder is named for its variable.
# packages: the packages that read the variable; fails: what goes wrong; any_case: letter case is ignored.
# Under an architecture, `values` lists words of the variable, `needs` the flags of /proc/cpuinfo
# that they rely on, and `since` and `before` the package's versions that know those words.
#
# MKL_ENABLE_INSTRUCTIONS, MKL_CBWR and ONEDNN_MAX_CPU_ISA are not here: on a CPU without AVX-512,
# setting them to AVX-512 does no harm. NUMBA_CPU_NAME does no harm either.
OPENBLAS_CORETYPE:
  packages: [numpy, scipy]
  fails: multiplying matrices kills Python with an illegal instruction
  any_case: true
  x86_64:
    - {values: [sandybridge], needs: [avx]}
    - {values: [haswell, zen], needs: [avx2, fma]}
    - {values: [skylakex, cooperlake], needs: [avx512f]}
