schema: 1
id: release-lacks-name
title: The code was written for another release of a package
severity: error
when:
  each: failure.history
  # The cause counts as confirmed only if the first of these holds.
  any: [{item.installed: present}, {failure.history: present}]
symptoms:
  - failure.history: present
supersedes:
  - name-missing
  - name-not-in-package
  - user-name-not-found
  - user-module-not-found
  - module-not-installed
  - optional-dependency-missing
  - package-inconsistent
  - code-for-older-release
  - biopython-api-removed
  - bitsandbytes-triton-ops
  - flask-werkzeug3
  - geopandas-fiona-path
  - hf-hub-cached-download
  - httpx-028-proxies
  - jinja2-markupsafe
  - ml-dtypes-mismatch
  - motor-pymongo49
  - moviepy-editor-removed
  - numpy-removed-alias
  - pillow10-antialias
  - pkg-resources-removed
  - protobuf-removed-api
  - pyarrow21-old-datasets
  - pydantic2-code-on-pydantic1
  - scipy113-triu-gensim
  - snakemake-pulp
  - starlette-httpx-028
  - transformers5-old-peft
cause: "{item.project} {item.what}"
message:
  - >-
    {item.project} had {item.what} from {item.added} up to {item.last}; {item.removed} removed it.
    {item.package|The code} was written for one of the releases that have it.
  - >-
    {item.project} had {item.what} up to {item.last}; {item.removed} removed it.
    {item.package|The code} still uses it.
  - >-
    {item.project} added {item.what} in {item.added}. {item.package|The code} uses it, and the
    installed {item.project} {item.installed|} is older.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
  sdist: "{item.project} {item.sdist} has no wheel, so the installer has to build it"
  unread: "{item.unread} could not be read, so the change may be there"
  caller: even the newest {item.outdated} uses it
confirm: >-
  Compare the installed version with these releases. If it is one that has the name, a file of
  yours may hide the package, or its files may be damaged.
seen: |
  ImportError: cannot import name 'cached_download' from 'huggingface_hub'
  ModuleNotFoundError: No module named 'flask.scaffold'
  AttributeError: 'DataFrame' object has no attribute 'iteritems'
  TypeError: Client.__init__() got an unexpected keyword argument 'proxies'
explanation: |
  Packages add and remove modules, names, methods and keywords from one release to the next, and
  code rarely states the exact range that it works with.

  With `--online`, envdoctor reads the source of the package's releases on your index, and narrows
  down the release that made the change. It does the same for the package that uses the name, to
  find its nearest release that does without. It runs nothing that it downloads, and offers only
  releases that fit this Python and platform.

  Either package can move. The remedy settles this one name: a program that is far behind may then
  fail on another.
ignore: |
  If nothing runs the code that uses the name.

  If you changed either package while the program or notebook was running, restart it first.
remedies:
  - text: Import the submodule before it is used, with `import {item.unloaded}`.
    when: {item.caller: absent}
  - install: ["{item.install}", numpy<2]
    when: {item.needs_numpy1: true}
    text: >-
      Install {item.project} {item.offered}, which has it. That was compiled before NumPy 2, so NumPy
      has to go back too.
  - install: "{item.install}"
    when: {item.too_old: false, item.conflicts: false}
    unless: {item.needs_numpy1: true}
    text: Go back to {item.project} {item.offered}, the newest release that has it and fits.
  - install: "{item.install}"
    when: {item.too_old: true, item.conflicts: false}
    unless: {item.needs_numpy1: true}
    text: Upgrade {item.project} to a release that has it.
  - text: >-
      Install `{item.requirement}` with the Python that runs the program. {item.offered} has it and
      fits. The package's name is only from the log, so check that it is the right one.
    when: {item.install: absent}
  - install: "{item.caller_install}"
    when: {item.too_old: false}
    text: Upgrade {item.caller}, which does without it from {item.caller_release} on.
  - install: "{item.caller_install}"
    when: {item.too_old: true}
    text: Go back to {item.caller} {item.caller_release}, the last release that does without it.
  - text: >-
      Install `{item.caller_requirement}`. {item.caller_release} is the nearest release that does
      without it.
    when: {item.caller_install: absent}
  - install: "{item.install}"
    when: {item.conflicts: true}
    unless: {item.needs_numpy1: true}
    text: Install {item.project} {item.offered}, which has it.
  - text: >-
      No release of {item.project} that has it can be installed for Python {python.series|} on
      this platform. Unless {item.last} was yanked, use a Python that it supports.
    when: {item.offered: absent, item.too_old: false}
  - text: >-
      No release of {item.project} that has it can be installed for Python {python.series|} on
      this platform. Unless {item.added} was yanked, use a Python that it supports.
    when: {item.offered: absent, item.too_old: true}
  - text: >-
      Change the code to do without it. The release notes of {item.project} {item.removed} should
      say what replaces it.
    when: {item.caller: absent, item.too_old: false, item.unloaded: absent}
  # For `explain`, which has no releases to name.
  - text: >-
      Install a release that has the name, or move the code that uses it to one that does without.
      The finding gives the commands.
    when: {item.project: absent}
references:
  - https://packaging.python.org/en/latest/specifications/simple-repository-api/
tests:
  - expect: match
    facts:
      failure.history:
        - {project: tills, what: "`tills.cents`", last: "1.4", removed: "2.0", offered: "1.4",
           install: tills<2.0, too_old: false, conflicts: false, caller: shop,
           caller_release: "3.1", caller_install: shop>=3.1}
    says: ["tills had `tills.cents` up to 1.4; 2.0 removed it", "'tills<2.0'", "'shop>=3.1'"]
  - expect: match
    log: "ImportError: cannot import name 'cents' from 'tills'"
    facts:
      failure.history:
        - {project: tills, what: "`tills.cents`", lacked: cents, added: "2.0", too_old: true}
    says: [added `tills.cents` in 2.0, No release of tills that has it can be installed]
  - {expect: clear, facts: {failure.history: []}}
  - {expect: clear, log: "ImportError: cannot import name 'cents' from 'tills'"}
