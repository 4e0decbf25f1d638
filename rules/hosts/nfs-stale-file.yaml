schema: 1
id: nfs-stale-file
title: Another machine replaced a file on a network mount
severity: error
symptoms:
  - '(?P<cache>triton|torchinductor)[^\n]{0,300}Stale (?:NFS )?file handle'
  - '/(?P<cache>triton)/(?:compiler|runtime)/\w+\.py", line (?:.*\n){1,8}?OSError: \[Errno 116\]'
  - '\[Errno 116\]|Stale (?:NFS )?file handle'
message:
  - >-
    Several nodes share {log.cache}'s cache of compiled kernels over NFS, and one replaced a file that
    another was reading.
  - >-
    A file on a network mount such as NFS was deleted or replaced from another machine while this one
    had it open.
seen: |
  OSError: [Errno 116] Stale file handle
explanation: |
  A local disk keeps a deleted file for those who have it open, and an NFS server does not. Caches
  that write a file and then rename it over the old one are safe on one machine and race between
  several. They lie under the home folder by default, which clusters share.
ignore: If it happened once, after the file server was restarted.
remedies:
  - set: {TRITON_CACHE_DIR: /tmp/triton-cache, TORCHINDUCTOR_CACHE_DIR: /tmp/inductor-cache}
    text: Keep the caches on each node's own disk. On shared nodes, add your name to the folders.
    when: {log.cache: present}
  - text: >-
      Give each node its own cache and output files, or let one rank write while the others wait. Do
      not change the environment while jobs run from it.
references:
  - https://github.com/PrimeIntellect-ai/prime-rl/pull/2305
  - https://github.com/opendatahub-io/distributed-workloads/pull/844
basis: reported
tests:
  - expect: match
    log: "ImportError: /home/a/.triton/cache/x/launcher.so: cannot stat shared object: Stale file handle"
    says: TRITON_CACHE_DIR
  - {expect: clear, log: "OSError: [Errno 11] Resource temporarily unavailable"}
