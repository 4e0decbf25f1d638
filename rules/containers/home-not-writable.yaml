schema: 1
id: home-not-writable
title: A library has nowhere to write its cache
severity: error
symptoms:
  - '(?P<numba>cannot cache function) [^\n]{1,200}no locator available for file (?![''"]<)'
  - 'Error: \[Errno (?:13|30)\] [^\n:]{1,60}: [''"](?P<folder>/(?:\.cache|\.config|\.local|\.triton|\.keras|nltk_data|nonexistent|home/sbx_user\d+))\b'
  - 'Error: \[Errno 30\] Read-only file system: [''"](?P<folder>/(?:root|home/[\w.-]+)/\.[\w-]+)'
message:
  - >-
    A library tried to keep its cache in {log.folder}, which cannot be written. The home folder is
    missing or read-only, as on AWS Lambda or in a container that runs as an arbitrary user.
  - >-
    Numba can write its cache neither beside the installed package nor under the home folder, as on
    AWS Lambda or in a container that is read-only or runs as another user.
confirm: '`touch "$HOME/test"` fails in the same place.'
seen: |
  PermissionError: [Errno 13] Permission denied: '/.cache'
  RuntimeError: cannot cache function '__o_fold': no locator available for file '.../librosa/core/notation.py'
explanation: |
  Many libraries save downloads and compiled code under the home folder, some while they are being
  imported. A user that the image does not know gets `/` as a home, and serverless platforms let a
  program write only to /tmp.
ignore: Matplotlib only warns about this, and starts more slowly.
remedies:
  - set: {NUMBA_CACHE_DIR: /tmp/numba-cache}
    text: Give Numba a folder that can be written. On a shared machine, choose one of your own.
    when: {log.numba: present}
  - set: {HOME: /tmp}
    text: >-
      Point HOME at a folder that can be written. Set it in the container's or the function's
      configuration, as libraries read it when they are imported.
references:
  - https://github.com/numba/numba/issues/5566
  - https://github.com/NVIDIA-TAO/tao-skill-bank/pull/150
basis: reproduced
tests:
  - {expect: match, log: "PermissionError: [Errno 13] Permission denied: '/.cache'", says: HOME=/tmp}
  - {expect: match, log: "OSError: [Errno 30] Read-only file system: '/home/sbx_user1051'"}
  - expect: match
    log: "RuntimeError: cannot cache function 'f': no locator available for file '/opt/a/b.py'"
    says: NUMBA_CACHE_DIR
  - expect: clear
    log: "RuntimeError: cannot cache function 'f': no locator available for file '<string>'"
  - {expect: clear, log: "PermissionError: [Errno 13] Permission denied: '/data/out.csv'"}
  - expect: clear
    log: "mkdir -p failed for path /.config/matplotlib: [Errno 13] Permission denied: '/.config'"
