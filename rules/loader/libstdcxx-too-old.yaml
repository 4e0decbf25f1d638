schema: 1
id: libstdcxx-too-old
title: The C++ runtime, libstdc++, is too old
severity: error
when:
  each: loader.versions
  item.library: [libstdc++.so.6, libgcc_s.so.1]
wording:
  item.library: one of them is libstdc++ or libgcc_s
symptoms:
  - '(?<![^\s:"''(])(?P<copy>[^\s:"''(]+): version [`'']?(?P<version>(?:GLIBCXX|CXXABI|GCC)_[\d.]+)[''`]? not found(?: \(required by \S*-packages/(?P<needer>\w+))?'
  - '(?P<version>(?:GLIBCXX|CXXABI)_[\d.]+)[''`]? not (?:found|defined)'
  - 'undefined symbol: (?P<newer>_ZSt28__throw_bad_array_new_lengthv|_ZNSt15__exception_ptr13exception_ptr(?:9_M_addref|10_M_release)Ev|_ZSt21ios_base_library_initv|__cxa_call_terminate|_ZNSt7__cxx11\d\dbasic_[io]?stringstream\w+C1Ev)'
conclusive: true
supersedes: [symbol-version-missing, undefined-symbol]
message:
  - >-
    {item.modules}, built by a newer GCC, cannot load without {item.needs}, which the
    {item.library} that gets loaded does not have.
  - >-
    {failure.package|A library} was built by a newer GCC and needs {log.newer}, which the libstdc++
    that got loaded does not have.
  - >-
    {log.needer} was built by a newer GCC and needs {log.version}, which the libstdc++ that got
    loaded does not have.
  - >-
    {failure.package|A library} was built by a newer GCC and needs {log.version}, which the
    libstdc++ that got loaded does not have.
evidence:
  needs: "{item.needs}, in {item.file}"
  gets: ["{item.path}, which stops at {item.newest}", "{log.copy}"]
  because: "{item.why}"
  better: "{item.better}"
confirm: "`strings FILE | grep GLIBCXX_` lists the versions that a copy has."
seen: |
  ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by _core.so)
explanation: |
  Compiled C++ needs the C++ runtime of the GCC that built it, or a newer one. Each release of
  libstdc++ adds a `GLIBCXX_` and a `CXXABI_` version, and the loader refuses a module that names
  one which the loaded copy lacks.

  The path in the message says which copy is at fault. One under `/lib` or `/usr` is the system's.
  One inside a conda environment is conda's, which hides the system's even when that is newer.
  Unlike glibc, libstdc++ can safely be replaced for one environment.
ignore: A note is about an optional module that you may never import.
remedies:
  - conda: libstdcxx-ng>=13
    when: {any: {item.origin: conda, log.copy: {matches: 'conda|mamba|miniforge|/envs/'}}}
    text: The old copy is conda's, and hides the system's. Update it.
  - prepend: {LD_PRELOAD: "{item.better}"}
    text: Load the newer copy that this machine already has, then restart Python.
  - text: >-
      The old copy is not conda's. Install a current one into the environment, and have it loaded
      first with `export LD_PRELOAD=$CONDA_PREFIX/lib/libstdc++.so.6`.
    when: {python.kind: conda}
    unless:
      any: {item.better: present, item.origin: conda, log.copy: {matches: 'conda|mamba|miniforge|/envs/'}}
    conda: libstdcxx-ng>=13
  - reinstall: "{item.packages}"
    text: If the environment was made on another machine, install it again on this one.
  - text: >-
      Provide a newer libstdc++: load a recent GCC (`module load gcc`), put its lib64 folder or
      conda-forge's libstdcxx-ng first on LD_LIBRARY_PATH, or upgrade the system. Building the
      package from source here works too.
references: [https://gcc.gnu.org/onlinedocs/libstdc++/manual/abi.html]
basis: reproduced
tests:
  - expect: match
    facts:
      loader.versions: [{library: libstdc++.so.6, origin: conda, needs: GLIBCXX_3.4.29, modules: m}]
      python.kind: conda
    says: conda-forge 'libstdcxx-ng>=13'
  - {expect: clear, facts: {loader.versions: [{library: libc.so.6}]}}
  - expect: match
    log: "ImportError: /lib64/libstdc++.so.6: version `CXXABI_1.3.9' not found (required by /a.so)"
    says: [CXXABI_1.3.9, "gets: /lib64/libstdc++.so.6"]
  - expect: match
    log: |
      ImportError: /v/shop.so: undefined symbol: _ZSt28__throw_bad_array_new_lengthv
    says: 'built by a newer GCC'
  - expect: match
    log: |
      OSError: /opt/conda/lib/libstdc++.so.6: version `CXXABI_1.3.9' not found (required by /opt/conda/lib/python3.6/site-packages/shop/a.so)
    says: 'The old copy is conda''s'
