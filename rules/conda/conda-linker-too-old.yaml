schema: 1
id: conda-linker-too-old
title: conda's linker does not fit the system's compiler
severity: error
when:
  python.kind: conda
wording:
  python.kind: this is a conda environment
predict: false
symptoms:
  # DeepSpeed tries to link with libcufile when it starts, and goes on if it cannot.
  - 'compiler_compat/ld: (?![^\n]{0,300}libcufile)[^\n]{0,300}(?:unable to initialize decompress status|unknown type \[0x13\] section|cannot find (?:/usr)?/lib(?:64|/\w+-linux-gnu)?/lib(?:pthread|c|m)\b|undefined reference to `[^\n]{1,200}@(?:GLIBC|GLIBCXX|CXXABI)_)'
conclusive: true
supersedes: [source-build-failed]
message: >-
  The build compiled with the system's compiler, and then linked with conda's own `ld` from
  compiler_compat, which does not understand this system's objects or libraries.
seen: |
  .../compiler_compat/ld: build/box.o: unable to initialize decompress status for section .debug_info
explanation: |
  conda's Python brings a linker for systems whose own is too old, and tells every build to use it.
  On a recent system it is the older of the two, and it looks for libraries in other folders. Without
  that file, the compiler goes back to the system's linker.
ignore: Never; the build fails.
remedies:
  - rename: {"{python.prefix}/compiler_compat/ld": "{python.prefix}/compiler_compat/ld.off"}
    text: Move conda's linker out of the way, then build again.
    when: {python.kind: conda}
  - text: Rename the file compiler_compat/ld in the conda environment, then build again.
    unless: {python.prefix: present}
  - conda: [c-compiler, cxx-compiler]
    text: Build with conda's own compilers, after activating the environment again.
references:
  - https://github.com/ContinuumIO/anaconda-issues/issues/11152
basis: reported
tests:
  - expect: match
    log: "/opt/conda/compiler_compat/ld: cannot find /lib64/libpthread.so.0"
    facts: {python.kind: conda, python.prefix: /opt/conda}
    says: mv -n /opt/conda/compiler_compat/ld
  - {expect: clear, log: "/opt/conda/compiler_compat/ld: cannot find -lsasl2"}
  - {expect: match, log: "/opt/conda/compiler_compat/ld: cannot find /lib/x86_64-linux-gnu/libm.so.6"}
  - expect: clear
    log: "/opt/conda/compiler_compat/ld: /cuda/lib64/libcufile.so: undefined reference to `std::cerr@GLIBCXX_3.4'"
