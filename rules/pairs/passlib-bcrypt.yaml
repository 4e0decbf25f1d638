schema: 1
id: passlib-bcrypt
title: passlib does not work with bcrypt 5
severity: warning
when:
  package.passlib: "<=1.7.4"
  package.bcrypt: ">=5"
symptoms:
  - pattern: 'password cannot be longer than 72 bytes'
    any: [{failure.packages: passlib}, {failure.functions: absent}]
message: >-
  passlib {package.passlib|} cannot hash or verify any bcrypt password with
  bcrypt {package.bcrypt|5}, however short: its own self-test uses a password that bcrypt 5 refuses.
seen: |
  AttributeError: module 'bcrypt' has no attribute '__about__'
  ValueError: password cannot be longer than 72 bytes, truncate manually if necessary (e.g. my_password[:72])
explanation: |
  On first use, passlib checks the bcrypt library for an old bug by hashing a very long password.
  bcrypt used to cut such passwords short, and from 5.0 raises an error. So the error is not about
  your user's password, and truncating that changes nothing.
ignore: |
  If you use only passlib's other schemes. The `__about__` traceback alone, which bcrypt 4.1 and
  later cause, is logged and harmless.
remedies:
  - install: bcrypt<5
  - text: Call bcrypt directly, since passlib is no longer released.
references:
  - https://github.com/pyca/bcrypt/issues/1079
basis: reproduced
tests:
  - {expect: match, facts: {package.passlib: 1.7.4, package.bcrypt: 5.0.0}, severity: warning}
  - {expect: clear, facts: {package.passlib: 1.7.4, package.bcrypt: 4.3.0}}
  - {expect: match, log: "ValueError: password cannot be longer than 72 bytes, truncate manually"}
  - expect: clear
    log: |
      Traceback (most recent call last):
        File "/work/login.py", line 9, in <module>
          bcrypt.hashpw(password, salt)
      ValueError: password cannot be longer than 72 bytes, truncate manually if necessary
