schema: 1
id: name-missing
title: Two packages are out of step
severity: error
when:
  each: imports.lacking
conclusive: true
symptoms:
  - pattern: '-packages[/\\](?:[^/\\\n]+\.egg[/\\])?(?P<writer>\w+).*\n.*[(, ](?P<lacked>\w+)=(?:.*\n){1,30}?.*keyword argument ''(?P=lacked)'''
    failure.lack: relayed
  - pattern: 'keyword argument ''(?P<passed>(?P<lacked>\w+))'
    failure.lack: relayed
    failure.loading: present
  - pattern: 'keyword argument ''(?P<given>(?P<lacked>\w+))'
    failure.lack: keyword
    failure.origin: package
  - pattern: '(?:import name|No module named|no attribute|keyword argument)\s+''?(?:\w+\.)*(?P<lacked>\w+)'
    any:
      - {failure.lack: [name, keyword], failure.origin: package}
      - {failure.lack: argument, lack.traced: present}
  # For an error that was pasted without its traceback.
  - pattern: 'cannot import name ''(?P<lacked>\w+)'' from '
    failure.lack: name
    failure.origin: absent
    failure.provider: present
rank: catch-all
packages: ["{failure.caller}", "{failure.provider}"]
cause: "{item.provider} {item.lacked}"
message:
  - >-
    {item.caller} uses `{failure.lacked}` from `{failure.sought_in}`, which {item.provider} does
    not have. That version is {item.standing}.
  - >-
    {item.caller} uses `{failure.lacked}` from `{failure.sought_in}`, which {item.provider} does
    not have.
  - >-
    {item.package} uses {item.name} from {item.module}, and {item.provider} does not have it, so
    `import {item.imported}` fails. It was written for another version.
  - >-
    {item.package} imports {item.module}, and {item.provider} has no such module, so
    `import {item.imported}` fails. It was written for another version.
  - >-
    {log.writer} passes `{log.lacked}` to {failure.provider}, and the installed version does not
    take it. It was written for another version.
  - >-
    {failure.loading} passes `{log.passed}` to {failure.provider}, and the installed
    version does not take it. It was written for another version.
  - >-
    {failure.caller} passes `{log.given}` to {failure.provider}, and the installed version does not
    take it. It was written for another version.
  - >-
    {failure.caller|The failing code} uses `{failure.lacked}` from `{failure.sought_in}`, which the
    installed {failure.provider} does not have. Either a newer {failure.provider} removed it, or
    this one is too old to have it.
  - >-
    {failure.caller} passes `{failure.lacked}` to `{failure.sought_in}()`, which does not take it.
    It was written for another version of the package that defines that function.
evidence:
  at: "{item.place}"
  from: "{item.reached}"
  declared: "{item.caller} requires {item.declared}"
confirm: >-
  `python -m pip check` names a declared requirement that is not met. If it names none, compare
  the two packages' release dates: the older one is the one to upgrade.
seen: |
  ImportError: cannot import name 'url_quote' from 'werkzeug.urls'
  AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'
  TypeError: Client.__init__() got an unexpected keyword argument 'proxies'
explanation: |
  A package is written against the versions of its dependencies that exist when it is released,
  and rarely sets an upper limit on them. When a dependency later removes a function, pip still
  installs the two together, and the older package fails as it reaches for that function. The
  reverse happens too: a new package relies on something that an old dependency does not have yet.

  Your own code is not at fault, and reinstalling the same versions changes nothing. One of the two
  has to move. envdoctor chooses by the requirement that the caller declares, and failing that by
  which release's metadata is the more recent.

  `envdoctor check` reads this from the source: the use is on a path that always runs, and the
  name appears nowhere in the module that it is taken from.
ignore: |
  If nothing imports the package, or your program supplies the name before it does.

  If you upgraded either package while the program or notebook was running, restart it first: half
  of the old version is still in memory.
remedies:
  - install: "{item.install}"
    when: {item.verdict: unmet}
    text: Install a version that meets the requirement.
  - install: "{item.install}"
    when: {item.verdict: newer}
    unless: {item.outgrown: true}
    text: Go back to a major version of about the time of {item.caller}. This is a guess from its lower bound.
  - upgrade: "{item.provider}"
    when: {item.verdict: older}
    text: Upgrade {item.provider}, the older of the two.
  - steps:
      - {upgrade: "{item.caller}", when: {item.verdict: [newer, unmet]}}
      - {upgrade: "{item.package}", when: {item.verdict: absent}}
    note: A later release may have caught up.
  - install: "{item.oldest}"
    when: {item.install: absent}
    unless: {item.outgrown: true}
    text: Go back to the oldest series that {item.package} declares it works with.
  - upgrade: "{item.provider}"
    when: {item.caller: absent, item.verdict: absent}
    unless: {item.outgrown: true}
    note: Choose this if {item.package} is the newer of the two.
  - upgrade: ["{item.caller}", "{item.provider}"]
    when: {item.verdict: [absent, older]}
    text: Upgrade both, since their latest releases are the likeliest to agree.
  - text: Upgrade {failure.provider}, and the package that calls it.
    when: {failure.lack: relayed}
    unless: {item.provider: present}
  - text:
      - >-
        Upgrade {failure.caller} and {failure.provider} together, since their latest releases are
        the likeliest to agree.
      - Upgrade {failure.provider}, and the package that the failing line is in.
      - Upgrade {failure.caller|the package that the traceback ends in}.
    unless: {any: [{item.provider: present}, {failure.lack: relayed}]}
  - text: If both are current, go back to an earlier {failure.provider}.
    when: {failure.lack: relayed}
  - text: >-
      If {failure.caller|the caller} is no longer maintained or has to stay pinned, install the
      versions of its dependencies that were current when it was released.
    unless: {any: [{item.caller: absent}, {failure.lack: relayed}]}
references:
  - https://github.com/pallets/markupsafe/issues/288
  - https://github.com/ncats/ncats-adme/issues/143
  - https://github.com/jupyter/notebook/issues/4168
basis: reproduced
tests:
  - expect: match
    facts:
      imports.lacking:
        - {package: shop, imported: shop, provider: tills, module: tills.money, name: cents}
    says: cents from tills.money
  - expect: match
    facts:
      imports.lacking: [{package: a, imported: a, provider: b, module: b.old, oldest: b==1.2.*}]
    says: [no such module, b==1.2.*]
  - {expect: clear, facts: {imports.lacking: []}}
  - expect: match
    log: "ImportError: cannot import name 'cents' from 'pandas.io'"
    says: the installed pandas does not have
  - {expect: clear, log: "ImportError: cannot import name 'cents' from 'helpers'"}
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      from tills.money import cents
      ImportError: cannot import name 'cents' from 'tills.money' (/v/lib/python3.11/site-packages/tills/money.py)
    says: shop uses `cents` from `tills.money`, which the installed tills does not have
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in <module>
      ModuleNotFoundError: No module named 'tills.money'
    facts:
      imports.lacking:
        - {caller: shop, provider: tills, lacked: money, verdict: unmet, install: "tills>=2"}
    says: pip install 'tills>=2'
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in checkout
      till = Till(
      TypeError: Till.__init__() got an unexpected keyword argument 'currency'
    says: shop passes `currency`
  - expect: clear
    log: |
      File "/v/lib/python3.11/site-packages/shop/cart.py", line 3, in checkout
      till = Till(**options)
      TypeError: Till.__init__() got an unexpected keyword argument 'curency'
  - expect: clear
    log: |
      File "/home/me/plot.py", line 3, in <module>
      File "/v/lib/python3.11/site-packages/numpy/__init__.py", line 333, in __getattr__
      AttributeError: module 'numpy' has no attribute 'arrray'
  - expect: clear
    log: |
      File "/v/lib/python3.11/site-packages/trainer/build.py", line 8, in optimizer
      return getattr(torch.optim, settings.optimizer)
      AttributeError: module 'torch.optim' has no attribute 'Adamm'
  - expect: match
    log: |
      File "/v/lib/python3.9/site-packages/shop/cart.py", line 3, in total
      tills.ring(price, loud=True)
      File "/v/lib/python3.9/site-packages/tills/bell.py", line 8, in ring
      return _ring(price, **options)
      TypeError: _ring() got an unexpected keyword argument 'loud'
    says: 'shop passes `loud` to tills'
  - expect: clear
    log: |
      File "/v/lib/python3.9/site-packages/shop/cart.py", line 3, in total
      tills.ring(price, **settings)
      File "/v/lib/python3.9/site-packages/tills/bell.py", line 8, in ring
      return _ring(price, **options)
      TypeError: _ring() got an unexpected keyword argument 'loud'
  - expect: match
    log: |
      ImportError: cannot import name 'cents' from pandas
    says: 'the installed pandas'
