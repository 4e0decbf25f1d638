schema: 1
id: heap-corruption
title: Compiled code damaged the heap
severity: error
symptoms:
  - '^(?P<heap>(?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): [\w ()-]{5,60}|double free or corruption.{0,20}|corrupted (?:size vs\. prev_size|double-linked list))$'
supersedes: [native-abort]
rank: last-resort
message: >-
  The C library found its records of memory damaged ("{log.heap}") and aborted the process (SIGABRT).
  Some compiled code wrote out of bounds, or two copies of one library freed each other's memory.
confirm: >-
  `envdoctor check --import MODULE...` finds modules that abort only together, and an order that works.
seen: |
  free(): invalid pointer
  double free or corruption (!prev)
explanation: |
  The allocator keeps its records beside the blocks that it hands out, and checks them now and then.
  The damage was done earlier, so the place of the abort says little about the culprit.

  At import or at exit, suspect two packages that each bring a copy of one C++ library, or a
  preloaded allocator. This rule speaks only when no other has a better answer.
ignore: If your own code passes raw pointers, through ctypes, cffi or Numba, look there first.
remedies:
  - unset: LD_PRELOAD
    when: {env.LD_PRELOAD: {matches: malloc}}
    text: Try without the preloaded allocator.
  - text: >-
      Install the packages into a new environment, all with one installer. If it aborts there too,
      `PYTHONMALLOC=malloc valgrind python ...` shows the first bad write, and so whom to tell.
references:
  - https://docs.python.org/3/library/faulthandler.html
basis: reported
tests:
  - {expect: match, log: "free(): invalid pointer\nAborted (core dumped)", says: invalid pointer}
  - {expect: clear, log: "Aborted (core dumped)"}
