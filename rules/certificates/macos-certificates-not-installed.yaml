schema: 1
id: macos-certificates-not-installed
title: The Python from python.org has no certificates yet
severity: error
when:
  host.os: macos
predict: false
symptoms:
  - '/Library/Frameworks/Python\.framework/Versions/(?P<series>3\.\d+)/lib/python[\d.]+/(?:urllib/request|ssl|asyncio/sslproto)\.py(?:.*\n){1,4}?.*(?:urlopen error|SSLCertVerificationError)[^\n]{0,100}unable to get local issuer(?![\s\S]*(?:requests|urllib3)\.exceptions)'
conclusive: true
supersedes: [certificate-issuer-unknown]
message: >-
  python.org's Python {log.series|} for macOS does not use the Keychain, and trusts no server until
  its script Install Certificates.command has been run.
seen: |
  urllib.error.URLError: <urlopen error [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate>
explanation: |
  That installer has its own OpenSSL, with an empty list of authorities. pip and requests carry a
  list and work, so the gap shows only when something downloads with urllib or aiohttp, as NLTK,
  torchvision and Keras do.
ignore: If the script has been run, see certificate-issuer-unknown.
remedies:
  - run: ["/Applications/Python {python.series}/Install Certificates.command"]
    text: Run the script, once.
  - text: Open "Install Certificates.command" in the folder /Applications/Python {log.series|3.x}.
    unless: {python.series: present}
references:
  - https://github.com/slackapi/bolt-python/issues/571
basis: reported
tests:
  - expect: match
    log: |
      File "/Library/Frameworks/Python.framework/Versions/3.12/lib/python3.12/urllib/request.py", line 1347, in do_open
        raise URLError(err)
      urllib.error.URLError: <urlopen error certificate verify failed: unable to get local issuer certificate>
    says: /Applications/Python 3.12
  - {expect: clear, log: "<urlopen error certificate verify failed: unable to get local issuer certificate>"}
