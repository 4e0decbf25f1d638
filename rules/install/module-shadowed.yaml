schema: 1
id: module-shadowed
title: A file of yours hides a module of the same name
severity: error
when:
  each: shadows.found
  item.renamed: present
wording:
  item.renamed: one of them is a file or folder of your own
symptoms:
  - "consider renaming '(?P<path>[^'\\n]+)' since it has the same name as the standard library module named '(?P<module>\\w+)'"
  # A file that imports its own name.
  - '^File "(?![^"\n]*(?:-packages|[/\\][Ll]ib[/\\]))(?P<path>(?:[^"\n]*[/\\])?(?P<module>\w+)\.py)", line \d+, in <module>\n(?:import|from) (?P=module)\b.*\n(?:File "(?:[^"\n]*[/\\])?(?P=module)\.py"|.*''(?P=module)'' is not a package)'
  # A library's import finds a file that is not part of an installed package.
  - '^File "[^"\n]*[/\\][Ll]ib(?:64)?[/\\](?:python|site-)[^"\n]*", line \d+, in <module>\n(?:import|from) (?P<module>(?!\w*(?:settings|config|customize))\w+)\b.*\nFile "(?![^"\n]*(?:-packages|[/\\][Ll]ib(?:64)?[/\\]))(?P<path>(?:[^"\n]*[/\\])?(?P=module)\.py)"'
  - '^File "[^"\n]*[/\\][Ll]ib(?:64)?[/\\][^"\n]*", line \d+, in <module>\n.*\nImportError: cannot import name ''\w+'' from [a-z ]*''(?P<module>(?!typing_extensions)\w+)''(?: \(most [a-z ]+\))? \((?![^\n]*(?:-packages|[/\\][Ll]ib(?:64)?[/\\]))(?P<path>[^()\n]*[/\\](?P=module)\.py)\)'
  - pattern: "No module named '(?P<module>\\w+)\\.[\\w.]+'; '(?P=module)' is not a package"
    failure.origin: package
    not: {failure.lack: [own, compiled]}
  - shadows.implicated: file
  - failure.lack: hidden
conclusive: true
rank: root-cause
message:
  - >-
    {item.path} hides {item.hides}. Any Python that starts in that folder gets your file for
    `import {item.module}`, and so does every library that it loads.
  - >-
    {log.path} shadows the real module {log.module}: Python searches the script's folder first, so
    `import {log.module}` gets that file.
  - >-
    A lone file called {log.module}.py shadows the package {log.module}. Look for it in the script's
    folder, which Python searches first.
  - >-
    {failure.sought_in} shadows the real module {failure.lacked}: Python searches the script's
    folder first, so `import {failure.lacked}` gets that file.
evidence:
  hidden: "{item.hidden}"
seen: |
  ImportError: cannot import name 'Random' from 'random' (/home/ann/project/random.py)
  AttributeError: partially initialized module 'numpy' has no attribute 'array'
explanation: |
  Python puts the script's folder, or the working folder for `-c`, `-m` and notebooks, ahead of the
  standard library and of everything installed. A file called random.py or yaml.py then takes the
  place of that module for the whole process. The error often comes from deep inside a library that
  you never asked to import it.
ignore: |
  When no program is ever started from that folder. A project's own checkout is a note at most: it
  fails only if it hides an installed build and has no compiled modules itself.
remedies:
  - rename: {"{item.path}": "{item.renamed}"}
    text: Rename it, and change your own imports of it to match.
  - text: Rename {log.path|the file}, and change your own imports of it to match.
    unless: {any: [{item.path: present}, {failure.lack: hidden}]}
  - text: Rename {failure.sought_in}, and change your own imports of it to match.
    when: {failure.lack: hidden}
    unless: {item.path: present}
  - text: Start Python from another folder.
references: [https://github.com/numpy/numpy/issues/16198]
basis: reproduced
tests:
  - expect: match
    facts: {shadows.found: [{path: /p/csv.py, module: csv, hides: csv, renamed: /p/csv_local.py}]}
    says: mv -n /p/csv.py /p/csv_local.py
  - expect: match
    log: |
      File "/usr/lib/python3.10/tempfile.py", line 45, in <module>
        from random import Random as _Random
      ImportError: cannot import name 'Random' from 'random' (/home/ann/random.py)
    says: Rename /home/ann/random.py
  - expect: match
    log: |
      File "/home/ann/torch.py", line 1, in <module>
        import torch
      File "/home/ann/torch.py", line 2, in <module>
        torch.ones(3)
      AttributeError: partially initialized module 'torch' has no attribute 'ones'
  - expect: match
    log: |
      File "/usr/lib/python3.10/pdb.py", line 74, in <module>
        import code
      File "/home/ann/code.py", line 2, in <module>
        torch.ones(3)
      AttributeError: partially initialized module 'torch' has no attribute 'ones'
  - expect: match
    log: |
      File "/v/lib/python3.11/site-packages/urllib3/exceptions.py", line 6, in <module>
        from email.errors import MessageDefect
      ModuleNotFoundError: No module named 'email.errors'; 'email' is not a package
    says: email.py
  - expect: clear
    log: |
      File "/home/ann/train.py", line 1, in <module>
        from helpers import load
      ImportError: cannot import name 'load' from 'helpers' (/home/ann/helpers.py)
  - expect: match
    log: |
      File "report.py", line 1, in <module>
        from calendar import monthrange
      ImportError: cannot import name 'monthrange' from 'calendar' (/home/ann/calendar.py)
    says: /home/ann/calendar.py shadows the real module calendar
  - expect: match
    log: |
      File "/opt/editor/debugger.py", line 9, in <module>
        import socket
      File "/home/ann/socket.py", line 2, in <module>
      NameError: name 'host' is not defined
  - expect: clear
    log: |
      File "/home/ann/main.py", line 1, in <module>
        import statistics
      File "/home/ann/statistics.py", line 2, in <module>
      NameError: name 'rows' is not defined
  - expect: clear
    log: "ImportError: cannot import name 'send' from 'shop.email' (/home/ann/shop/email.py)"
  - expect: match
    log: |
      File "/home/ann/pandas.py", line 4, in <module>
      pd.read_csv(path)
      AttributeError: partially initialized module 'pandas' has no attribute 'read_csv'
    says: '/home/ann/pandas.py'
