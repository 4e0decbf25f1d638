schema: 1
id: mapped-file-cut
title: A file is shorter than the memory that is mapped from it
severity: error
predict: false
when:
  crash.past_end: true
symptoms:
  - {failure.signal: SIGBUS, crash.mapped_file: present}
supersedes: [bus-error, dev-shm-too-small]
rank: catch-all
packages: ["{crash.mapped_package}"]
message:
  - >-
    A library of {crash.mapped_package} is truncated. The process touched the part that is missing,
    and died of a bus error (SIGBUS).
  - >-
    The process touched {crash.mapped_file} beyond its end, and died of a bus error (SIGBUS). The
    file is truncated, or was rewritten while it was mapped.
evidence:
  file: "{crash.mapped_file}"
seen: |
  Bus error (core dumped)
explanation: |
  Libraries, and data opened with `mmap`, are not read but mapped: each page is fetched when it is
  first touched. If the file ends before that page, there is no call that could return an error, so
  the kernel kills the process.

  Files get cut short by a full disk or an interrupted download, and for a moment by any program
  that writes over them in place, as `cp` does.
ignore: Never. The crash was seen to happen in that file.
remedies:
  - reinstall: "{crash.mapped_package}"
    note: Check first that the disk has room.
  - text: >-
      Fetch or write the file again. To replace a file that is in use, write a new one and rename
      it over the old.
    unless: {crash.mapped_package: present}
references:
  - https://man7.org/linux/man-pages/man2/mmap.2.html
basis: reported
tests:
  - expect: match
    log: "Fatal Python error: Bus error"
    facts: {crash.mapped_file: /data/train.bin, crash.past_end: true}
    says: /data/train.bin
  - expect: clear
    log: "Fatal Python error: Bus error"
    facts: {crash.mapped_file: /data/train.bin, crash.past_end: false}
