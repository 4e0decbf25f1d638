schema: 1
id: extension-entry-point
title: A compiled module lacks the function that Python starts it by
severity: error
when:
  each: binaries.foreign
  item.mismatch: entry-point
wording:
  item.mismatch: one of those files lacks the function that Python calls to import it
symptoms:
  - 'dynamic module does not define (?:module export|init) function \((?P<runs_on>\w+)\)'
conclusive: true
message:
  - >-
    {item.file} of {item.package} defines {item.built_for}, where its name makes Python call
    {item.runs_on}. It was renamed, or built under another name.
  - >-
    A compiled module does not define {log.runs_on}. It was built for the other major version of
    Python (2 against 3), or its file was renamed after the build.
evidence:
  file: "{item.file}"
confirm: "`nm -D FILE | grep -i init` shows the name that it was built with."
seen: |
  ImportError: dynamic module does not define module export function (PyInit_cv_bridge_boost)
explanation: |
  To import `name.so`, Python 3 calls the function `PyInit_name` in it, and Python 2 calls
  `initname`. That name is fixed when the module is compiled, so the file cannot be renamed, and
  cannot serve both versions.
ignore: When the file is a plain library that is only ever opened through ctypes.
remedies:
  - reinstall: "{item.package}"
  - text: >-
      Rebuild the module for the Python that imports it, under the name of its file. Check
      PYTHONPATH for the folders of another Python.
references:
  - https://docs.python.org/3.11/extending/building.html
basis: reported
tests:
  - expect: match
    log: "ImportError: dynamic module does not define module export function (PyInit__tf2)"
    says: PyInit__tf2
  - {expect: clear, facts: {binaries.foreign: [{package: acme, mismatch: python}]}}
