schema: 1
id: interrupted-install
title: An interrupted pip left folders behind
severity: warning
when:
  each: files.leftovers
wording:
  files.leftovers: an interrupted pip left files behind
symptoms:
  - pattern: "No module named '(?P<modules>\\w+)'"
    files.leftovers: present
  - 'No such file or directory: ''[^''\n]{0,400}-packages[/\\]+(?P<record>[\w.+-]+\.dist-info)[/\\]+METADATA'
rank: root-cause
message:
  - >-
    pip was interrupted while it replaced {item.lost}. It had renamed the old files to {item.names}
    and never wrote the new ones, so the package is gone.
  - >-
    An interrupted pip left {item.names} behind. That does no harm, beyond pip's warning "Ignoring
    invalid distribution".
  - >-
    The folder {log.record} in site-packages has lost its METADATA. It is left from an install or an
    uninstall that did not finish, and it stops whatever lists the installed packages.
evidence:
  folder: "{item.location}"
seen: |
  WARNING: Ignoring invalid distribution ~umpy (/opt/venv/lib/python3.11/site-packages)
explanation: |
  Before it replaces a package, pip renames the old folders so that they start with `~`, and
  deletes them once the new version is in place. If it is killed in between, or cannot delete a
  file that is in use, the folders stay. Nothing can import them.
ignore: When the package has been installed again since. The finding is then a note.
remedies:
  - install: "{item.lost}"
  - text: "The leftovers can be deleted: {item.paths}."
  - text: Move {log.record} out of site-packages, and install that package again.
references: [https://github.com/pypa/pip/issues/11849, https://github.com/pypa/pip/issues/6251]
basis: reproduced
tests:
  - expect: match
    facts: {files.leftovers: [{names: ["~cme"], lost: [acme==1.0], modules: acme}]}
    log: "ModuleNotFoundError: No module named 'acme'"
    says: install acme==1.0
  - expect: match
    facts: {files.leftovers: [{names: ["~cme"], severity: note}]}
    severity: note
  - {expect: clear, facts: {files.leftovers: []}}
  - expect: match
    log: "OSError: [Errno 2] No such file or directory: '/v/site-packages/tills-1.2.dist-info/METADATA'"
    says: Move tills-1.2.dist-info
  - {expect: clear, log: "OSError: [Errno 2] No such file or directory: '/home/ann/data/METADATA'"}
