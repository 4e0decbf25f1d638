schema: 1
id: user-without-name
title: The container's user is not in /etc/passwd
severity: error
when:
  env.USER: absent
  env.LOGNAME: absent
predict: false
symptoms:
  - 'OSError: No username set in the environment'
  - 'getpwuid\(\): uid not found: (?P<uid>\d+)'
conclusive: true
message: >-
  The process runs under a user id ({log.uid|see `id -u`}) that /etc/passwd does not list, and USER is not set,
  so a library that asks for the user's name fails. torch does so to name its cache folder.
confirm: "`whoami` fails in the same place."
seen: |
  KeyError: 'getpwuid(): uid not found: 1042'
explanation: |
  `docker run --user`, Kubernetes's `runAsUser` and OpenShift start a process under a number for
  which the image has no account. Python's `getpass.getuser()` reads the variables LOGNAME and USER,
  and only then looks that number up.
ignore: If the number is that of a file's owner that your own code looks up, handle the KeyError.
remedies:
  - set: {USER: app}
    text: Give the user any name. With Docker, add `-e USER=app -e HOME=/tmp`.
  - text: Add the account to the image, with `useradd --uid NUMBER --create-home app`.
references:
  - https://github.com/pytorch/pytorch/issues/140765
  - https://github.com/h2oai/h2o-llmstudio/pull/974
basis: reproduced
tests:
  - {expect: match, log: "KeyError: 'getpwuid(): uid not found: 1042'", says: user id (1042)}
  - {expect: clear, log: "KeyError: \"getpwnam(): name not found: 'ada'\""}
