schema: 1
id: thread-limit
title: A limit leaves no room for more threads
severity: warning
when:
  any:
    - threads.error: EAGAIN
    # OpenBLAS starts a thread for each processor, up to 64 in all, when NumPy is imported.
    - all: [{threads.room: "<{cpu.usable}"}, {threads.room: "<63"}]
      cpu.usable: ">1"
      package.numpy: present
      env.OPENBLAS_NUM_THREADS: absent
      env.OMP_NUM_THREADS: absent
wording:
  threads.error: starting a thread fails for lack of resources
symptoms:
  # The system's error message is in the user's language, so the pattern only excludes EPERM.
  - '(?P<pool>OpenBLAS) blas_thread_init: pthread_create(?![^\n]*Operation not permitted)'
  - '(?P<pool>libgomp): Thread creation failed(?!: Operation not permitted)'
  - 'OMP: Error #34: System unable to allocate necessary resources for (?P<pool>OMP) thread'
  - '(?:pthread_create|[Tt]hread creation|spawn thread|ThreadPoolBuildError)[^\n]{0,120}Resource temporarily unavailable'
  - "(?P<bare>can.t start new thread)"
  - 'instance of ''std::system_error''\nwhat\(\): Resource temporarily unavailable'
  - 'os\.fork\(\)\n\w+Error: \[Errno 11\]|fork: retry: Resource temporarily unavailable'
conclusive: true
message:
  - >-
    A limit leaves room for only {threads.room} more threads, and libraries such as NumPy's OpenBLAS
    start one for each of the {cpu.usable} CPUs, in every process that imports them.
  - >-
    The system refused {log.pool} a thread. It starts one for each CPU in every process, and that
    has used up a limit: `ulimit -u`, the container's pids limit or `ulimit -v`.
  - >-
    The system refuses to start a thread. Either a limit is used up (`ulimit -u`, the container's
    pids limit, or memory for the thread's stack) or, if even the first thread fails in a container,
    the seccomp profile of an old Docker or Podman blocks the clone3 system call.
evidence:
  ulimit -u: "{limit.processes}"
  pids.max: "{cgroup.processes}"
  ulimit -v: "{limit.address_space}"
  ulimit -s: "{limit.stack}"
confirm: Run `envdoctor check` where it failed. It tries a thread, and reads the limits.
seen: |
  OpenBLAS blas_thread_init: pthread_create failed for thread 31 of 64: Resource temporarily unavailable
explanation: |
  Linux counts a thread as a process. `ulimit -u` caps the total over all of a user's programs, and
  a container or a job may have a cap of its own, `pids.max`. Each thread also reserves a stack of
  the size that `ulimit -s` gives.

  Maths libraries size their pools by the CPUs of the whole machine. On a login node with 64 cores,
  ten workers that import NumPy start 640 threads before doing any work. When OpenBLAS is refused
  one, it interrupts Python, so a `KeyboardInterrupt` may appear though nobody pressed a key.
ignore: If your program starts threads without ever ending them, mend that instead.
remedies:
  - run: [ulimit, -S, -s, "8192"]
    text: Go back to the usual stack size, as each thread now reserves {limit.stack}.
    when: {limit.stack: ">=1 GiB"}
  - set: {OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1"}
    text: Keep the maths libraries to one thread a process, or to as many as you really have CPUs.
  - text: >-
      Raise the limit: `ulimit -u`, Docker's `--pids-limit` or systemd's `TasksMax`. On a
      cluster, move from the login node to a job.
  - text: >-
      If not even one thread starts in a container, upgrade Docker or Podman on the host. See
      `envdoctor explain seccomp-clone3`.
    when: {log.bare: present}
    unless: {threads.error: [absent, EAGAIN]}
references:
  - https://github.com/OpenMathLib/OpenBLAS/issues/1668
  - https://github.com/OpenMathLib/OpenBLAS/blob/2963f30a61dc681d264c0988a1f2c09a053265d0/docs/runtime_variables.md
basis: reproduced
tests:
  - expect: match
    facts:
      threads.room: 20
      cpu.usable: 48
      package.numpy: 2.2.6
      env.OPENBLAS_NUM_THREADS: absent
      env.OMP_NUM_THREADS: absent
    says: only 20 more threads
  - {expect: clear, facts: {threads.error: absent, threads.room: 48, cpu.usable: 48}}
  - {expect: clear, facts: {threads.error: absent, threads.room: 100, cpu.usable: 128}}
  - {expect: clear, facts: {threads.error: absent, threads.room: 2, env.OMP_NUM_THREADS: "1"}}
  - {expect: match, facts: {threads.error: EAGAIN, limit.stack: 4 TiB}, says: ulimit -S -s 8192}
  - expect: match
    log: "OpenBLAS blas_thread_init: pthread_create failed for thread 7 of 80: 资源暂时不可用"
  - expect: clear
    log: "OpenBLAS blas_thread_init: pthread_create failed for thread 1 of 8: Operation not permitted"
  - expect: match
    log: |
      terminate called after throwing an instance of 'std::system_error'
      what(): Resource temporarily unavailable
