schema: 1
id: numba-fork-after-openmp
title: Numba's OpenMP threads do not survive a fork
severity: error
when:
  package.numba: present
predict: false
symptoms:
  - 'fork\(\) called from a process already using GNU OpenMP'
conclusive: true
message: >-
  Numba {package.numba|} ran parallel code on GNU OpenMP, the process then forked a worker, and the
  worker ran parallel code too. That would hang, so Numba ends the worker.
seen: |
  Terminating: fork() called from a process already using GNU OpenMP, this is unsafe.
explanation: |
  Numba runs `parallel=True` functions on the first of three thread pools that it can load: TBB,
  OpenMP or its own. Which one that is depends on what is installed, so the same program works in one
  environment and not in another. GNU's OpenMP keeps waiting for threads that a fork did not copy.
ignore: Never; a pool then waits for its dead worker for good.
remedies:
  - set: {NUMBA_THREADING_LAYER: forksafe}
    text: Have Numba choose a pool that survives a fork.
  - text: Start workers with `multiprocessing.set_start_method("spawn")`.
references:
  - https://github.com/scverse/fast-array-utils/issues/179
basis: reproduced
tests:
  - expect: match
    log: "Terminating: fork() called from a process already using GNU OpenMP, this is unsafe."
  - {expect: clear, facts: {package.numba: 0.61.2}}
