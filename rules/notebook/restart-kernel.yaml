schema: 1
id: restart-kernel
title: A package was changed after this kernel imported it
severity: warning
when:
  each: session.stale
symptoms:
  - {session.at_fault: stale}
rank: root-cause
supersedes: half-imported
cause: stale
message:
  - >-
    {item.package} is installed now, but this kernel still runs the {item.running} that it imported
    earlier. Whatever it imports from here on mixes the two.
  - >-
    This kernel imported {item.module|the package} before its files were {item.change|changed}. It
    still runs the old code, which no longer matches what is on disk.
seen: |
  %pip install --upgrade pyarrow
  AttributeError: module 'pyarrow.lib' has no attribute 'ListViewType'
explanation: |
  Python reads a module once and keeps it. Installing another version changes the files, but not
  what a running kernel already holds, and a compiled module cannot be reloaded at all. Parts that
  are imported later come from the new version, and meet the old one in memory.

  The errors look like bugs in the package, and vanish in a fresh process.
ignore: If you will not use that package again in this kernel.
remedies:
  - text: Restart the kernel, and run the cells again. Nothing needs to be installed.
references: [https://docs.python.org/3/library/importlib.html#importlib.reload]
basis: reported
tests:
  - expect: match
    facts: {session.stale: [{package: pyarrow, running: 14.0.2}], package.pyarrow: 17.0.0}
    says: [pyarrow 17.0.0 is installed now, 14.0.2]
  - {expect: clear, facts: {session.stale: []}}
  - expect: match
    facts: {session.stale: [{package: pyarrow}], session.at_fault: stale}
    log: |
      Traceback (most recent call last):
        File "/e/lib/python3.11/site-packages/pyarrow/compute.py", line 18, in <module>
          from pyarrow._compute import Function
      ImportError: cannot import name 'Function' from 'pyarrow._compute'
  - expect: clear
    facts: {session.stale: [{package: pyarrow, severity: note}], session.at_fault: []}
    log: |
      Traceback (most recent call last):
        File "/e/lib/python3.11/site-packages/shop/cart.py", line 18, in total
      AttributeError: 'NoneType' object has no attribute 'price'
