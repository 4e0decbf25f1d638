schema: 1
id: half-imported
title: A failed import has left a part of a package in this kernel
severity: warning
when:
  each: session.half_imported
wording:
  session.half_imported: a failed import has left parts of a package loaded in this kernel
symptoms:
  - {session.at_fault: half_imported}
rank: root-cause
message: >-
  An import of `{item.module}` failed halfway, and the parts that it had loaded are still in memory.
  Another import builds on those, so it can fail or lack names even after the cause is cured.
evidence:
  in memory: "{item.left}"
seen: |
  AttributeError: partially initialized module 'pandas' has no attribute 'core'
explanation: |
  When an import fails, Python forgets that module, but keeps the submodules that it had already
  imported. The next import runs the module again and skips those submodules. They still refer to
  the first, broken module, and they do not become attributes of the new one.

  So the second error differs from the first, and often speaks of a circular import. Only the first
  error tells the real cause.
ignore: If you will not import that package again in this kernel.
remedies:
  - text: Restart the kernel, once the cause of the first error is cured.
references: [https://docs.python.org/3/reference/import.html#loading]
basis: reported
tests:
  - expect: match
    facts: {session.half_imported: [{package: pandas, module: pandas, left: [pandas._config]}]}
    says: [Restart the kernel, pandas._config]
  - {expect: clear, facts: {session.half_imported: []}}
  - expect: match
    facts:
      session.half_imported: [{package: shop, module: shop, left: [shop.cart]}]
      session.at_fault: half_imported
    log: |
      Traceback (most recent call last):
        File "/e/lib/python3.11/site-packages/shop/__init__.py", line 3, in <module>
          total = shop.cart.total
      AttributeError: partially initialized module 'shop' has no attribute 'cart'
