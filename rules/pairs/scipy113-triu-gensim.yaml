schema: 1
id: scipy113-triu-gensim
title: gensim is too old for SciPy 1.13
severity: error
when:
  package.scipy: ">=1.13"
  package.gensim: ">=3.8,<4.3.3"
symptoms:
  - {removed_name: name, removed.module: scipy.linalg}
conclusive: true
supersedes: [name-missing]
message:
  - "{failure.caller} uses `scipy.linalg.{log.name}`, which SciPy 1.13 removed."
  - gensim {package.gensim|before 4.3.3} imports `scipy.linalg.triu`, which SciPy 1.13 removed.
seen: |
  ImportError: cannot import name 'triu' from 'scipy.linalg'
explanation: |
  SciPy dropped `tri`, `triu` and `tril` because NumPy has the same functions. gensim imported one
  of them at start-up until 4.3.3, and set no upper limit on SciPy. Old releases of JAX use them too.
ignore: Only if nothing imports gensim.
remedies:
  - install: gensim>=4.3.3
    when: {package.gensim: "<4.3.3"}
  - install: scipy<1.13
    text: Use the last SciPy that has it.
  - text: Upgrade {failure.caller|gensim}.
    unless: {package.gensim: "<4.3.3"}
references:
  - https://github.com/scipy/scipy/issues/20402
basis: reproduced
tests:
  - {expect: match, facts: {package.scipy: 1.13.0, package.gensim: 4.3.2}}
  - {expect: clear, facts: {package.scipy: 1.12.0, package.gensim: 4.3.2}}
  - {expect: clear, facts: {package.scipy: 1.13.0, package.gensim: 4.3.3}}
  - {expect: match, log: "ImportError: cannot import name 'triu' from 'scipy.linalg'"}
