schema: 1
id: seccomp-clone3
title: The container runtime is too old to let this image start threads
severity: error
when:
  threads.error: EPERM
wording:
  threads.error: starting a thread is refused as not permitted
symptoms:
  - '(?:pthread_create|[Tt]hread creation|spawn (?:a new )?(?:worker )?thread)[^\n]{0,80}Operation not permitted'
  - '(?P<pip>pip)[/\\]_vendor[/\\]rich[/\\]live\.py[^\n]*\n(?:.*\n){0,8}RuntimeError: can.t start new thread'
  - pattern: 'can.t start new thread|getaddrinfo\(\) thread failed to start'
    threads.error: EPERM
conclusive: true
rank: root-cause
supersedes: [thread-limit]
message:
  - >-
    {log.pip} cannot start even one thread. In a container, that is usually because the seccomp
    profile of an old Docker or Podman refuses the clone3 system call, which glibc 2.34 and later
    use. Elsewhere, a limit such as `ulimit -u` is used up.
  - >-
    No thread can start. glibc {glibc.version|2.34 and later} creates threads with the clone3 system
    call, and the seccomp profile of an old Docker or Podman refuses it with "Operation not
    permitted". Process limits such as RLIMIT_NPROC play no part.
confirm: The same command works under `docker run --security-opt seccomp=unconfined`.
seen: |
  OpenBLAS blas_thread_init: pthread_create failed for thread 1 of 8: Operation not permitted
  RuntimeError: can't start new thread
explanation: |
  A container runtime filters the system calls that programs may make. Old runtimes answer every
  call that they do not know with "not permitted". Since version 2.34, glibc tries the newer call
  `clone3` first, and goes back to the older one only on the answer "not implemented".

  So an image based on Debian 12 or Ubuntu 22.04 cannot start a thread on such a host, while an
  older image can. It often begins overnight, when a tag such as `python:3.11` moves to a newer
  Debian.
ignore: Only a program that never starts a thread is safe, and pip and NumPy both start them.
remedies:
  - text: Upgrade Docker, containerd or Podman on the host, which is the lasting cure.
  - text: >-
      Base the image on a system with glibc 2.33 or older, such as Debian 11: use a tag that
      ends in `-bullseye`.
  - text: >-
      As a stopgap for an image that you trust, add `--security-opt seccomp=unconfined` to
      `docker run`. That turns the filter off altogether.
  - set: {OPENBLAS_NUM_THREADS: "1", PIP_PROGRESS_BAR: "off"}
    text: Where the host cannot change, NumPy and pip can do without their threads.
references:
  - https://github.com/moby/moby/issues/42680
  - https://github.com/podman-container-tools/podman/issues/11862
  - https://github.com/docker-library/python/issues/835
basis: reported
tests:
  - {expect: match, facts: {threads.error: EPERM, glibc.version: "2.36"}, says: glibc 2.36}
  - {expect: clear, facts: {threads.error: EAGAIN}}
  - {expect: match, log: "libgomp: Thread creation failed: Operation not permitted"}
  - {expect: match, log: "RuntimeError: can't start new thread", facts: {threads.error: EPERM}}
  - {expect: clear, log: "RuntimeError: can't start new thread", facts: {threads.error: absent}}
  - expect: match
    log: |
      File "/usr/local/lib/python3.11/site-packages/pip/_vendor/rich/live.py", line 132, in start
        self._refresh_thread.start()
      RuntimeError: can't start new thread
    says: [seccomp, ulimit -u]
