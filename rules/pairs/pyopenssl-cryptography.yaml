schema: 1
id: pyopenssl-cryptography
title: pyOpenSSL is too old for cryptography
severity: error
when:
  any:
    - {package.pyopenssl: "<21", package.cryptography: ["==37.0.0", ">=38"]}
    - {package.pyopenssl: "<22.1", package.cryptography: ">=39"}
    - {package.pyopenssl: "<23.2", package.cryptography: ">=42"}
symptoms:
  - 'module ''(?:lib|_openssl\.lib)'' has no attribute ''(?P<name>(?:X509|SSL|OpenSSL|GEN|EVP|ASN1|TLS|SSLv)\w+)'''
  - '''(?:lib|module)'' object has no attribute ''(?P<name>X509_V_FLAG_\w+|SSL_ST_INIT)'''
conclusive: true
supersedes: [name-missing]
packages: [pyopenssl, cryptography]
message: >-
  pyOpenSSL {package.pyopenssl|} uses {log.name|an OpenSSL binding}, which the newer
  cryptography {package.cryptography|} no longer provides, so `import OpenSSL` fails.
seen: |
  AttributeError: module 'lib' has no attribute 'X509_V_FLAG_CB_ISSUER_CHECK'
  AttributeError: module 'lib' has no attribute 'OpenSSL_add_all_algorithms'
explanation: |
  pyOpenSSL reaches OpenSSL through private bindings in cryptography, which drops them once current
  pyOpenSSL has no use for them. So the two must be upgraded together. Typically the system has an
  old pyOpenSSL from apt, and pip has put a new cryptography in front of it.

  An old pip imports pyOpenSSL when it is there, and so fails in the same way.
ignore: Only if nothing imports OpenSSL. Old releases of requests, botocore and pip do.
remedies:
  - upgrade: pyopenssl
    note: The installer fits cryptography to it.
  - text: >-
      If pip itself fails with this error, make a new virtual environment, which does not see the
      system's pyOpenSSL.
references:
  - https://github.com/pyca/pyopenssl/issues/1142
  - https://github.com/pyca/pyopenssl/issues/1114
basis: reproduced
tests:
  - {expect: match, facts: {package.pyopenssl: 20.0.1, package.cryptography: 37.0.0}}
  - {expect: clear, facts: {package.pyopenssl: 20.0.1, package.cryptography: 37.0.1}}
  - {expect: match, facts: {package.pyopenssl: 20.0.1, package.cryptography: 38.0.0}}
  - {expect: clear, facts: {package.pyopenssl: 21.0.0, package.cryptography: 38.0.0}}
  - {expect: match, facts: {package.pyopenssl: 22.0.0, package.cryptography: 39.0.0}}
  - {expect: clear, facts: {package.pyopenssl: 22.1.0, package.cryptography: 41.0.7}}
  - {expect: match, facts: {package.pyopenssl: 23.1.1, package.cryptography: 42.0.0}}
  - {expect: clear, facts: {package.pyopenssl: 23.2.0, package.cryptography: 42.0.0}}
  - {expect: match, log: "AttributeError: module 'lib' has no attribute 'X509_V_FLAG_NOTIFY_POLICY'"}
  - {expect: clear, log: "AttributeError: module 'lib' has no attribute 'load_data'"}
