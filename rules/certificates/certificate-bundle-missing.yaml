schema: 1
id: certificate-bundle-missing
title: A variable names a certificate file that does not exist
severity: warning
when:
  any:
    - {env_path.REQUESTS_CA_BUNDLE: missing, package.requests: present}
    - {env_path.CURL_CA_BUNDLE: missing, env_path.REQUESTS_CA_BUNDLE: absent, package.requests: present}
    - {env_path.SSL_CERT_FILE: missing, package.httpx: present}
symptoms:
  - 'Could not find a suitable TLS CA certificate bundle, invalid path: (?![^\n]*certifi[/\\]+cacert)(?P<path>[^\n]{1,300})'
  - 'httpx[/\\]_config\.py(?:.*\n){1,3}?.*ssl\.py.*\n(?:.*\n){0,2}?FileNotFoundError'
  - 'cafile=os\.environ\["SSL_CERT_FILE"\](?:.*\n){1,4}?FileNotFoundError'
conclusive: true
message: >-
  The certificate bundle {log.path|} that REQUESTS_CA_BUNDLE, CURL_CA_BUNDLE or SSL_CERT_FILE names
  does not exist, so HTTPS requests fail before they connect.
evidence:
  REQUESTS_CA_BUNDLE: "{env.REQUESTS_CA_BUNDLE} ({env_path.REQUESTS_CA_BUNDLE})"
  CURL_CA_BUNDLE: "{env.CURL_CA_BUNDLE} ({env_path.CURL_CA_BUNDLE})"
  SSL_CERT_FILE: "{env.SSL_CERT_FILE} ({env_path.SSL_CERT_FILE})"
confirm: One of those variables is set. If none is, the path comes from `verify=` or a tool's settings.
seen: |
  OSError: Could not find a suitable TLS CA certificate bundle, invalid path: /etc/pki/tls/certs/ca-bundle.crt
explanation: |
  These variables replace a library's own list of trusted authorities. They outlive the file easily:
  a host's path passed into a container, a conda environment that was deleted, or an installer's
  leftover. httpx reports only "No such file or directory", without the path or the variable.
ignore: If the program makes no HTTPS requests.
remedies:
  - steps:
      - {unset: REQUESTS_CA_BUNDLE, unless: {env_path.REQUESTS_CA_BUNDLE: [absent, file, folder]}}
      - {unset: CURL_CA_BUNDLE, unless: {env_path.CURL_CA_BUNDLE: [absent, file, folder]}}
      - {unset: SSL_CERT_FILE, unless: {env_path.SSL_CERT_FILE: [absent, file, folder]}}
    text: Remove the setting, to go back to the library's own list.
  - text: If your network needs a bundle of its own, put that file back instead.
references:
  - https://github.com/ContinuumIO/anaconda-issues/issues/13509
  - https://github.com/mdmaas/p4rs/issues/3
basis: reproduced
tests:
  - expect: match
    facts:
      env_path.SSL_CERT_FILE: missing
      env_path.REQUESTS_CA_BUNDLE: file
      env_path.CURL_CA_BUNDLE: absent
      package.httpx: 0.28.1
    says: list. unset SSL_CERT_FILE
  - expect: clear
    facts: {env_path.SSL_CERT_FILE: file, env_path.REQUESTS_CA_BUNDLE: file, env_path.CURL_CA_BUNDLE: missing}
  - {expect: match, log: "OSError: Could not find a suitable TLS CA certificate bundle, invalid path: /a.pem"}
