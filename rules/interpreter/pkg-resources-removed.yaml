schema: 1
id: pkg-resources-removed
title: pkg_resources is no longer installed
severity: error
when:
  each: imports.removed
  item.module: pkg_resources
wording:
  item.module: the removed module is pkg_resources
symptoms:
  - {removed_name: module, removed.module: pkg_resources}
conclusive: true
supersedes: [module-not-installed, build-isolation]
cause: "{item.module}"
message:
  - >-
    The build of {failure.building} imports pkg_resources, which only setuptools before 82 provides.
    A build gets the newest setuptools, in an environment of its own.
  - >-
    {item.package} imports pkg_resources, which setuptools 82 removed, and this environment has
    setuptools {package.setuptools}.
  - >-
    {item.package} imports pkg_resources, which is part of setuptools before 82. This environment
    has no setuptools.
  - >-
    {failure.package|The code} imports pkg_resources, which only setuptools before 82 provides.
    Installing the newest setuptools no longer brings it.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ModuleNotFoundError: No module named 'pkg_resources'
explanation: |
  For years every environment had setuptools, so packages used its `pkg_resources` module without
  declaring it. Environments made by uv, or by Python 3.12 and later, start without setuptools, and
  setuptools 82 dropped the module altogether. Its successor is `importlib.metadata`.
ignore: If nothing imports the package.
remedies:
  - install: setuptools<82
    unless: {failure.building: present}
  - text: Loosen the pin on {failure.building}, so that the installer takes a later release.
  - upgrade: "{item.package}"
    unless: {failure.building: present}
    note: A newer release may no longer need it.
  - text: >-
      If this came from building a package, the build has a setuptools of its own. Install
      `setuptools<82` and `wheel`, then install that package with `--no-build-isolation`.
    unless: {item.package: present, failure.building: absent}
references:
  - https://github.com/pre-commit/pre-commit/issues/3621
  - https://github.com/conda-incubator/conda-project/issues/190
basis: reproduced
tests:
  - expect: match
    facts: {imports.removed: [{package: webrtcvad, module: pkg_resources}], package.setuptools: 82.0.0}
    says: [82.0.0, setuptools<82]
  - {expect: clear, facts: {imports.removed: []}}
  - {expect: match, log: "ModuleNotFoundError: No module named 'pkg_resources'"}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'pkg_resources.extern'"}
