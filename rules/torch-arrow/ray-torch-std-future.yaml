schema: 1
id: ray-torch-std-future
aliases: [ARROW-4025]
title: This ray crashes torch
severity: warning
when:
  package.ray: ">=0.5.3,<0.6.1"
  package.torch: present
symptoms:
  - {failure.signal: SIGSEGV, failure.package: torch, failure.packages: ray}
  - {failure.signal: SIGSEGV, failure.packages: torch, package.ray: present}
  - {pattern: 'pthread_once', package.ray: present}
fatal: {importing: torch, when: {session.before_libstdcxx: ray}}
supersedes: [call-once-captured]
message: >-
  torch {package.torch|} can crash with a segmentation fault after ray {package.ray|0.5.3 or 0.6.0} has
  been imported: on `import torch`, or in `backward()` inside a worker. The pyarrow inside ray
  captures std::call_once, which std::future relies on.
confirm: "`pip show ray` gives 0.5.3 or 0.6.0."
seen: |
  >>> import ray, torch
  Segmentation fault (core dumped)

  A worker died or was killed while executing task 00000000d024403f.
explanation: |
  ray 0.5.3 and 0.6.0 carry their own pyarrow, in `ray/pyarrow_files`. Its libarrow uses
  `std::future`, and exports its own copy of the state behind `std::call_once`. libstdc++ binds to
  that copy, and torch's next `std::call_once` jumps through a null pointer. `call-once-captured`
  describes the mechanism.

  A ray worker always imports ray first, so no order of imports in your own code helps there. The
  reports are of torch 0.4.1 and 1.0.0 from conda, and the wheel of 1.4.0 crashes too. With the
  wheels of torch 1.0.0 and 1.1.0, or with pandas installed, libstdc++ happens to be loaded earlier
  and the import survives.
ignore: If no process, driver or worker, uses both ray and torch.
remedies:
  - install: ray==0.6.1
    note: It is the first release with the fix.
  - prepend: {LD_PRELOAD: libstdc++.so.6}
    text: Load libstdc++ from the start, on every node, before starting ray.
references:
  - https://github.com/ray-project/ray/issues/3520
  - https://github.com/apache/arrow/pull/3177
basis: reproduced
tests:
  - {expect: match, facts: {package.ray: 0.5.3, package.torch: 0.4.1}}
  - {expect: match, facts: {package.ray: 0.6.0, package.torch: 1.0.0}}
  - {expect: clear, facts: {package.ray: 0.4.0, package.torch: 1.0.0}}
  - {expect: clear, facts: {package.ray: 0.6.1, package.torch: 1.0.0}}
  - {expect: clear, facts: {package.ray: 0.6.0, package.torch: absent}}
  - expect: match
    log: |
      Fatal Python error: Segmentation fault

      Stack (most recent call first):
        File "/e/lib/python3.6/site-packages/torch/tensor.py", line 93 in backward
        File "/e/lib/python3.6/site-packages/ray/worker.py", line 856 in _process_task
