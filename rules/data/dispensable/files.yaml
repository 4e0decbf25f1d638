# Files that no import needs. They may be deleted, or overwritten by another package, without harm.
folders:
  [__pycache__, benchmarks, bin, demos, doc, docs, example, examples, include, man, samples,
   share, test, tests]
endings:
  [.a, .c, .cc, .cmake, .cpp, .cu, .cuh, .exe, .f, .f90, .h, .hpp, .map, .md, .pxd, .pxi, .pyc,
   .pyi, .pyo, .pyx, .rst, .tp, .gif, .jpg, .png, .svg, .qm, .qmltypes,
   py.typed, __pycache__, conftest.py, _test.py]
beginnings: [AUTHORS, CHANGELOG, COPYING, LICENCE, LICENSE, NOTICE, README, setup.py, test_]
