schema: 1
id: macos-command-line-tools
title: Apple's command line tools are not installed
severity: error
when:
  host.os: macos
predict: false
symptoms:
  - 'xcrun: error: invalid active developer path'
  - 'xcode-select: (?:note|error): [Nn]o developer tools were found'
conclusive: true
supersedes: [build-compiler-missing, source-build-failed]
message: >-
  There is no compiler: the Xcode command line tools are missing, as they often are after an upgrade
  of macOS. A package without a wheel for this Python cannot be built.
seen: |
  xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools), missing xcrun
explanation: |
  `clang`, `gcc`, `git` and `python3` in /usr/bin are only launchers for tools that Apple ships
  separately. They seem to be installed, and fail when run.
ignore: If every package comes as a wheel, no compiler is needed.
remedies:
  - run: [xcode-select, --install]
    text: Install the command line tools. The whole of Xcode is not needed.
references:
  - https://github.com/NCAR/ncar-python-tutorial/issues/85
  - https://github.com/DudeNr33/screen-on-time/issues/4
basis: reported
tests:
  - {expect: match, log: "xcrun: error: invalid active developer path (/Library)", says: xcode-select}
  - {expect: clear, log: "error: command '/usr/bin/clang' failed with exit code 1"}
