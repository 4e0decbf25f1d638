schema: 1
id: jax-jaxlib-mismatch
title: jax and jaxlib do not match
severity: error
when:
  package.jax: ">=0.3.15"
  package.jaxlib: ">{package.jax}"
symptoms:
  - 'jaxlib version (?P<jaxlib>[\w.+]+) is newer than and incompatible with jax version (?P<jax>[\w.]*\w)'
  - 'jaxlib is version (?P<old>[\w.+]+), but this version of jax requires version (?:>= )?(?P<least>[\d.]*\d)'
conclusive: true
packages: [jax, jaxlib]
message:
  - jaxlib {log.old} is too old for jax {package.jax|}, which needs jaxlib {log.least} or later.
  - jaxlib {log.jaxlib} is newer than jax {log.jax}, and jax accepts no jaxlib newer than itself.
  - jaxlib {package.jaxlib} is newer than jax {package.jax}, and jax accepts no jaxlib newer than itself.
seen: |
  RuntimeError: jaxlib version 0.4.30 is newer than and incompatible with jax version 0.4.29.
  RuntimeError: jaxlib is version 0.4.30, but this version of jax requires version >= 0.4.33.
explanation: |
  jax is the Python half and jaxlib the compiled half of one project, and they are released
  together. Older releases of jax do not declare jaxlib as a requirement, so pinning or upgrading one
  leaves the other where it was.
ignore: Only if nothing imports jax. TensorFlow and transformers do when it is installed.
remedies:
  - install: ["jax=={package.jaxlib}", "jaxlib=={package.jaxlib}"]
    text: Install the jax that matches this jaxlib, which keeps its GPU or TPU build.
  - upgrade: [jax, jaxlib]
    text: Upgrade the two together, with their CUDA plugins if you have those.
references:
  - https://github.com/jax-ml/jax/issues/17638
  - https://github.com/jax-ml/jax/issues/15285
basis: reproduced
tests:
  - {expect: match, facts: {package.jax: 0.4.29, package.jaxlib: 0.4.30}, says: jax==0.4.30}
  - {expect: clear, facts: {package.jax: 0.4.30, package.jaxlib: 0.4.30}}
  - {expect: clear, facts: {package.jax: 0.4.30, package.jaxlib: absent}}
  - expect: match
    log: "RuntimeError: jaxlib is version 0.4.30, but this version of jax requires version >= 0.4.33."
    facts: {package.jax: 0.4.33, package.jaxlib: 0.4.30}
    says: needs jaxlib 0.4.33 or later
