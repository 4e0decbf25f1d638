schema: 1
id: broken-pth-file
title: A .pth file fails when Python starts
severity: error
when:
  each: startup.hooks
symptoms:
  - 'in addpackage\n(?:.*\n){0,5}UnicodeDecodeError'
  - python.starts: false
  - pattern: 'Error processing line \d+ of (?P<file>.+\.pth):\n(?:.*\n){1,40}Remainder of file ignored\s*\Z'
  - '(?:Failed to import the site module|init_import_site)(?:.*\n){1,20}?.*, in addpackage\n(?P<run>exec)\(line\)'
rank: root-cause
message:
  - "Python runs {item.file} at every start, and it fails: {item.error}"
  - >-
    Python runs {log.file} at every start, and it fails. It was probably left by a package that
    is gone or is half upgraded.
  - >-
    Python stops at start-up as it calls `{log.run}` on a line of a .pth file in site-packages. The
    file was probably left by a package that is gone or is half upgraded.
  - >-
    Python stops at start-up on a .pth file in site-packages that it cannot decode. It may be a
    model's weights, a `._` file from macOS, or a path with letters outside the locale's encoding.
evidence:
  effect: "{python.start_error}"
confirm: "`python -S -c pass` works, since it skips those files."
seen: |
  Error processing line 1 of /opt/venv/lib/python3.11/site-packages/distutils-precedence.pth:
  Fatal Python error: init_import_site: Failed to import the site module
explanation: |
  At start-up Python reads every file in site-packages whose name ends in `.pth`. A line in it adds
  a folder to the path or, if it starts with `import`, is run. An exception there prints a traceback
  before every program and skips the rest of the file. A file that is not text, or that exits,
  stops Python altogether.
ignore: When Python starts, and you need nothing that the file sets up.
remedies:
  - rename: {"{item.file}": "{item.file}.disabled"}
    text: Switch the file off. If a package that you use owns it, reinstall that package.
  - text: Move {log.file|that file} out of site-packages, or reinstall the package that owns it.
    unless: {item.file: present}
references: [https://github.com/python/cpython/issues/117793]
basis: reproduced
tests:
  - {expect: match, facts: {startup.hooks: [{file: /s/a.pth, error: oops}]}, says: a.pth.disabled}
  - expect: match
    log: |
      Fatal Python error: init_import_site: Failed to import the site module
      File "<frozen site>", line 188, in addpackage
      UnicodeDecodeError: 'utf-8' codec can't decode byte 0x80 in position 0: invalid start byte
  - {expect: clear, facts: {startup.hooks: []}}
  - expect: match
    log: |
      Failed to import the site module
      File "/v/lib/python3.6/site.py", line 173, in addpackage
      exec(line)
      AttributeError: loader
    says: 'left by a package'
