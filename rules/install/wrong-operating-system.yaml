schema: 1
id: wrong-operating-system
title: A package was built for another operating system
severity: error
when:
  each: binaries.foreign
  item.mismatch: system
wording:
  item.mismatch: one of those files was built for another operating system
symptoms:
  - '(?<![^\s:])(?P<files>[^\s:]+): invalid ELF header'
  - binaries.implicated: system
  - '''(?P<mac>[^''\n]{1,400})'' \(not a mach-o file\)'
conclusive: true
rank: root-cause
supersedes: [library-missing, undefined-symbol, compiled-part-missing]
cause: "{item.built_for}"
message:
  - >-
    {item.package} was built for {item.built_for}, and this Python runs on {item.runs_on}, so its
    compiled files cannot load.
  - >-
    {log.mac} is not a macOS library. Most often it was installed on Linux and copied here.
    Otherwise it is corrupt, or a Git LFS pointer.
  - >-
    {log.files} is not a Linux library. Most often it was installed on macOS or Windows and copied
    here. Otherwise it is corrupt, or a Git LFS pointer.
evidence:
  file: "{item.file}"
  wheel: "{item.tag}"
  because: "{item.entry} is on PYTHONPATH"
confirm: '`file FILE` says Mach-O for macOS, PE32 for Windows, and ASCII text for a pointer.'
seen: |
  ImportError: /var/task/cryptography/hazmat/bindings/_openssl.abi3.so: invalid ELF header
explanation: |
  Each operating system has its own format for compiled code, and an installer picks the wheel
  for the system that it runs on. A virtual environment that is copied into an image, mounted in a
  container or zipped for a function takes the laptop's binaries along.
ignore: When the folder is only staged here, to be run on the other system.
remedies:
  - drop: {PYTHONPATH: "{item.entry}"}
    text: Take {item.entry} out of PYTHONPATH, and install what you need into this environment.
  - reinstall: "{item.package}"
    text: Reinstall {item.package} here, so that the installer picks the right build.
  - text: >-
      Reinstall the package on the platform that runs it, such as in a Linux container, or with
      `pip install --platform manylinux2014_x86_64 --only-binary :all: --target FOLDER`.
references: [https://github.com/pytogo/portforward/issues/29]
basis: reproduced
tests:
  - expect: match
    facts: {binaries.foreign: [{package: acme, mismatch: system, built_for: macOS, runs_on: Linux}]}
    says: built for macOS
  - {expect: match, log: "ImportError: /var/task/acme/_x.so: invalid ELF header", says: _x.so}
  - {expect: clear, facts: {binaries.foreign: []}}
  - expect: match
    log: |
      ImportError: dlopen(/v/shop.so, 0x0002): tried: '/v/shop.so' (not a mach-o file)
    says: 'not a macOS library'
