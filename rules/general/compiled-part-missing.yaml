schema: 1
id: compiled-part-missing
title: A package's compiled part is missing
severity: error
when:
  each: lack.traced
predict: false
conclusive: true
symptoms:
  - failure.lack: compiled
  - 'Shared library with base name ''(?P<own>\w+)'' not found'
  - 'Could not find/load shared object file:? ''?(?P<own>[\w.+-]+\w)'
  - 'Cannot find \w+ C\+\+ \w+ library at (?:\S*[/\\])?(?P<own>\S+)'
  - 'Error: /\S+-packages/\S+/(?P<own>lib[\w.+-]+\.so[\d.]*): cannot open shared object file: No such'
  - 'OpenCV loader: missing configuration file: \[''(?P<own>config-[\d.]+py)'
  - 'pyarrow installation is not built with support for .{0,60}No module named ''(?P<own>[\w.]+)'''
  - pattern: '''_OpNamespace'' ''(?P<own>_\w*C)'' object has no attribute'
    failure.origin: package
rank: catch-all
packages: "{failure.provider}"
message:
  - >-
    {failure.package|A package} cannot find or load its own compiled part, `{log.own}`. That was
    never built, or was built for another Python or for another version of a dependency such as
    torch.
  - >-
    {failure.provider} has its Python files but not its compiled module `{failure.lacked}`. It was
    never built, or was built for another version of Python.
confirm: >-
  Look in the package's folder for a `.so` or `.pyd` file of that name. A tag such as
  `cpython-310` in the file's name says which Python can load it.
seen: |
  ModuleNotFoundError: No module named 'numpy.core._multiarray_umath'
  ImportError: cannot import name '_C' from 'detectron2'
explanation: |
  Part of this package is written in C, C++, CUDA or Rust, and has to be compiled for one version
  of Python on one platform. That part is missing when the package's folder was copied from another
  machine or Python, when a source build skipped it for want of a compiler, or when you run inside
  a source checkout, whose unbuilt folder hides the installed package.
ignore: |
  Some packages only warn, and fall back on slower Python code.
remedies:
  - reinstall: "{item.provider}"
  - text: >-
      Reinstall {failure.provider|the package} with the Python that runs the program, on the machine that
      runs it.
    unless: {item.provider: present}
  - text: >-
      In a source checkout, build it with `python -m pip install -e .`, or leave that folder so that
      the installed copy is imported.
references:
  - https://github.com/numpy/numpy/issues/14694
basis: reproduced
tests:
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/boxes/ops.py", line 3, in <module>
      ImportError: cannot import name '_C' from partially initialized module 'boxes' (most likely due to a circular import) (/v/lib/python3.11/site-packages/boxes/__init__.py)
    says: boxes has its Python files but not its compiled module `_C`
  - expect: match
    log: "ModuleNotFoundError: No module named 'boxes._ext'"
    facts: {lack.traced: [{provider: boxes}], package.boxes: 1.2}
    says: boxes==1.2
  - expect: clear
    log: |
      File "/home/me/app/views.py", line 3, in <module>
      ImportError: cannot import name '_cache' from partially initialized module 'app' (most likely due to a circular import) (/home/me/app/__init__.py)
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in total
      load()
      FileNotFoundError: Shared library with base name 'tills' not found
    says: 'shop cannot find or load'
