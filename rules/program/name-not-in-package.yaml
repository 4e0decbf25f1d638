schema: 1
id: name-not-in-package
title: The program uses something that the installed release does not have
severity: error
when:
  each: usage.missing_names
cause: "{item.project} {item.what}"
message:
  - >-
    {item.user} uses {item.what}, which {item.project} {item.since} removed, and {item.provider} is
    installed. {item.fails}
  - "{item.user} uses {item.what}, which {item.provider} does not have. {item.fails}"
evidence:
  at: "{item.place}"
  from: "{item.reached}"
seen: |
  ImportError: cannot import name 'mock_s3' from 'moto'
  AttributeError: 'Console' object has no attribute 'print_json'
  TypeError: Client.__init__() got an unexpected keyword argument 'proxies'
explanation: |
  `envdoctor check` was given a program, and followed it to a submodule, a name, a method or a keyword
  that is not in the source of the installed package. The code was written for a release that is older
  or newer than this one, or the name is misspelled.

  The installed files cannot tell which. With `--online`, envdoctor reads the package's releases, and
  names those that have it. A use that is in a `try`, or behind a check of the version, is not reported.
ignore: If that line never runs, or your program supplies the name in a way that its source does not show.
remedies:
  - text: If you meant `{item.similar}`, correct the spelling.
  - text: Change that line to use {item.successor}.
    unless: {item.package: present}
  - upgrade: "{item.package}"
    text: Upgrade {item.package}, since a later release may have caught up.
  - install: "{item.project}<{item.since}"
    text: Go back to a release of {item.project} that has it.
    unless: {item.project: numpy, any: [{item.since: "1.24", python.series: ">=3.12"}, {item.since: "2.0", python.series: ">=3.13"}]}
  - text: >-
      Install the release of {item.project|the package} that the code was written for, or change the code to fit
      this one.
    unless: {item.since: present}
  - text: Change the code to do without it.
    when: {item.since: present}
    unless: {any: [{item.successor: present}, {item.package: present}]}
references:
  - https://github.com/pallets/markupsafe/issues/288
tests:
  - expect: match
    facts:
      usage.missing_names:
        - {user: app.py, provider: tills, project: tills, what: "`tills.cent`", similar: cents, fails: It fails.}
    says: ["app.py uses `tills.cent`, which tills does not have", "If you meant `cents`"]
  - expect: match
    facts:
      python.series: "3.11"
      usage.missing_names:
        - {user: app.py, provider: numpy, project: numpy, what: "`numpy.bool8`", since: "2.0", fails: It fails.}
    says: [numpy 2.0 removed, numpy<2.0]
  - {expect: clear, facts: {usage.missing_names: []}}
