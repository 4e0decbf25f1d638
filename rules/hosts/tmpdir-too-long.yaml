schema: 1
id: tmpdir-too-long
title: The temporary folder's path is too long for a socket
severity: error
when:
  env.TMPDIR: {matches: '^.{70}'}
wording:
  env.TMPDIR: TMPDIR is 70 characters or longer
predict: false
symptoms:
  - 'multiprocessing/connection\.py", line (?:.*\n){1,3}?(?:OSError|error): AF_UNIX path too long'
  - {pattern: AF_UNIX path too long, failure.origin: [package, absent]}
conclusive: true
message: >-
  multiprocessing keeps its sockets in the temporary folder, and a socket's path may have only 107
  characters. TMPDIR is too long for that, as batch systems and workflow engines often make it.
evidence:
  TMPDIR: "{env.TMPDIR}"
seen: |
  OSError: AF_UNIX path too long
explanation: |
  Managers, and the workers of a DataLoader, talk through a socket file. Python adds 32 characters to
  the folder's path, so a TMPDIR of more than 75 fails. The error comes in a background thread or
  process, and the program often hangs afterwards.
ignore: Never; the workers cannot communicate.
remedies:
  - set: {TMPDIR: /tmp}
    text: Use a short path. A symbolic link to the long folder will do, if you need its space.
references:
  - https://github.com/broadinstitute/cromwell/issues/3647
  - https://github.com/riga/law/issues/184
basis: reproduced
tests:
  - expect: match
    log: |
      File "/usr/lib/python3.11/multiprocessing/connection.py", line 608, in __init__
        self._socket.bind(address)
      OSError: AF_UNIX path too long
  - expect: clear
    log: |
      Traceback (most recent call last):
        File "server.py", line 8, in <module>
          listener.bind(path)
      OSError: AF_UNIX path too long
