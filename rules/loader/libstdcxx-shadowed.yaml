schema: 1
id: libstdcxx-shadowed
title: A variable selects an outdated libstdc++
severity: error
when:
  each: loader.versions
  item.library: [libstdc++.so.6, libgcc_s.so.1]
  item.origin: variable
  item.better: present
wording:
  item.library: one of them is libstdc++ or libgcc_s
  item.origin: an environment variable selects that copy
  item.better: another copy would work
symptoms:
  - pattern: '(?P<version>(?:GLIBCXX|CXXABI|GCC)_[\d.]+)[''`]? not found'
    loader.versions: present
supersedes: [libstdcxx-too-old, symbol-version-missing]
message: >-
  {item.variable} puts an old {item.library} in front of one that would do, so {item.modules}
  cannot load.
evidence:
  needs: "{item.needs}, in {item.file}"
  gets: "{item.path}, which stops at {item.newest}"
  because: "{item.why}"
  hides: "{item.better}"
seen: |
  ImportError: /opt/cad/lib/libstdc++.so.6: version `GLIBCXX_3.4.30' not found
explanation: |
  The loader searches the folders of LD_LIBRARY_PATH before the system's own. Large applications
  and cluster modules, such as MATLAB, FPGA tools or an old GCC, ship their own libstdc++ and add
  its folder to that variable, often from a shell start-up file. Every program started from that
  shell then gets the old copy, Python included.

  The variable is read once, as the process starts, so changing `os.environ` has no effect.
ignore: A note is about an optional module that you may never import.
remedies:
  - drop: {"{item.variable}": "{item.entry}"}
    when: {item.better_is_next: true}
    text: Drop that entry, then restart Python.
  - prepend: {LD_PRELOAD: "{item.better}"}
    text: If other libraries in that folder are needed, load the good copy ahead of it.
references: [https://man7.org/linux/man-pages/man8/ld.so.8.html]
basis: reproduced
tests:
  - expect: match
    log: "ImportError: /opt/cad/libstdc++.so.6: version `GLIBCXX_3.4.30' not found"
    facts:
      env.LD_LIBRARY_PATH: /opt/cad:/opt/cuda
      loader.versions:
        - library: libstdc++.so.6
          version: GLIBCXX_3.4.30
          origin: variable
          variable: LD_LIBRARY_PATH
          entry: /opt/cad
          better: /lib/libstdc++.so.6
          better_is_next: true
    says: export LD_LIBRARY_PATH=/opt/cuda
  - {expect: clear, facts: {loader.versions: [{library: libstdc++.so.6, origin: variable}]}}
