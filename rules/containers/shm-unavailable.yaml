schema: 1
id: shm-unavailable
title: multiprocessing has no /dev/shm for its locks
severity: error
when:
  host.os: linux
predict: false
symptoms:
  - '_multiprocessing\.SemLock\((?:.*\n){1,4}?\w*Error: \[Errno (?:2|13|30|38)\]'
  - '\[Errno (?:2|38)\] (?:Function not implemented|No such file)(?:.*\n){0,80}?.*_multiprocessing\.SemLock\('
  - This platform lacks a functioning sem_open implementation
  - 'OMP: Error #179: Function Can''t open SHM'
conclusive: true
message: >-
  The program cannot create a lock, because /dev/shm is missing or not writable here. AWS Lambda
  and some sandboxes have none, so Pool, Queue, Lock and ProcessPoolExecutor cannot work in them.
confirm: "`touch /dev/shm/test` fails in the same place."
seen: |
  sl = self._semlock = _multiprocessing.SemLock(
  OSError: [Errno 38] Function not implemented
explanation: |
  The locks and queues of `multiprocessing` are POSIX semaphores, which Linux keeps as files in
  /dev/shm. Without that folder the first lock fails, often while a library is being imported, and
  with an error that names no path.
ignore: joblib only warns, and carries on in one process.
remedies:
  - run_as_root: [sh, -c, "mkdir -p /dev/shm && mount -t tmpfs -o mode=1777 shm /dev/shm"]
    text: Mount a writable /dev/shm.
    when: {host.os: linux}
    unless: {container.runtime: lambda}
  - text: >-
      On Lambda, use threads (`concurrent.futures.ThreadPoolExecutor`), or `multiprocessing.Process`
      with `Pipe`, which need no semaphore. If a library makes the lock, turn its workers off.
  - text: In a container or a chroot, have a tmpfs of mode 1777 mounted at /dev/shm.
references:
  - https://github.com/numba/numba/issues/3344
  - https://github.com/DataDog/dd-trace-py/issues/7251
  - https://github.com/wandb/weave/issues/4835
basis: reproduced
tests:
  - expect: match
    log: |
      sl = self._semlock = _multiprocessing.SemLock(
      OSError: [Errno 38] Function not implemented
  - expect: match
    log: |
      [ERROR] OSError: [Errno 38] Function not implemented
      Traceback (most recent call last):
        File "/var/lang/lib/python3.11/multiprocessing/synchronize.py", line 57, in __init__
          sl = self._semlock = _multiprocessing.SemLock(
  - {expect: clear, log: "OSError: [Errno 38] Function not implemented: 'link'"}
