schema: 1
id: requirement-undeclared
title: A package imports another that it does not require
severity: error
when:
  each: imports.undeclared
  # These exist for one operating system only, so the importing package is not meant to run here.
  not: {item.install: {matches: '^(?:pywin32|pyobjc)'}}
wording:
  item.install: that module is not one that only Windows or macOS has
symptoms:
  - pattern: "No module named '(?P<module>\\w+)'"
    imports.undeclared: present
supersedes: [module-not-installed]
cause: "{item.module}"
message: >-
  {item.package} imports `{item.module}`, but does not list {item.install} among the packages that it
  always needs. Nothing has installed it, so `import {item.imported}` fails.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  File ".../site-packages/empyrical/stats.py", line 23, in <module>
      from six import iteritems
  ModuleNotFoundError: No module named 'six'
explanation: |
  An installer brings only what a package's metadata asks for. Authors easily miss an entry when
  another dependency happens to bring it along, and the gap shows years later, once that dependency
  stops doing so. Others leave a large framework out on purpose, or put it in an extra, for you to
  choose its build. `pip check` reads only the metadata, so it sees nothing wrong.
ignore: |
  If nothing imports the package, or the place where it runs supplies the module, as `spark-submit`
  does PySpark.
remedies:
  - install: "{item.install}"
  - upgrade: "{item.package}"
    note: A newer release may declare it, or do without.
references:
  - https://github.com/PythonCharmers/maxentropy/issues/1
  - https://github.com/pfnet/pfio/pull/141
basis: reproduced
tests:
  - expect: match
    facts: {imports.undeclared: [{package: shop, imported: shop, module: yaml, install: pyyaml}]}
    says: pip install pyyaml
  - expect: match
    facts: {imports.undeclared: [{package: shop, imported: shop, module: yaml, install: pyyaml}]}
    log: "ModuleNotFoundError: No module named 'yaml'"
    says: shop imports `yaml`
  - expect: clear
    facts: {imports.undeclared: [{package: shop, imported: shop, module: win32api, install: pywin32}]}
  - {expect: clear, facts: {imports.undeclared: []}}
  - expect: clear
    facts: {imports.undeclared: []}
    log: "ModuleNotFoundError: No module named 'yaml'"
