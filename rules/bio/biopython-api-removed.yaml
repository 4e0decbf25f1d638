schema: 1
id: biopython-api-removed
title: Code needs a part of Biopython that was removed
severity: error
when:
  package.biopython: ">=1.78"
predict: false
symptoms:
  - '(?P<name>Bio\.Alphabet) has been removed from Biopython'
  - {removed_name: name, removed.remover: biopython}
supersedes: [name-missing, user-name-not-found, module-not-installed]
message: >-
  The code uses {log.name}, which the installed biopython {package.biopython|} no longer has. It
  was written for an older release.
seen: |
  ImportError: Bio.Alphabet has been removed from Biopython.
  ImportError: cannot import name 'three_to_one' from 'Bio.PDB.Polypeptide'
explanation: |
  Biopython removes old interfaces in ordinary releases, and research tools seldom set an upper
  limit on it. `Bio.Alphabet` went in 1.78 and `Bio.SubsMat` in 1.80. `three_to_one`,
  `one_to_three`, `SeqUtils.GC` and `SCOPData` went in 1.82, and the wrappers for command-line
  programs, such as `Bio.Blast.Applications`, in 1.86.
ignore: Never; the import fails every time.
remedies:
  - install: biopython<1.78
    when: {log.name: Bio.Alphabet}
    note: On Python 3.9 or later this is compiled from source.
  - install: biopython<1.80
    when: {log.name: Bio.SubsMat}
  - install: biopython<1.82
    when: {log.name: [three_to_one, one_to_three, GC, SCOPData, Bio.Data.SCOPData]}
  - install: biopython<1.86
    when: {log.name: {matches: Application}}
  - text: >-
      Upgrade the tool that uses it. In your own code, drop the alphabet argument, and use
      `Bio.Align.substitution_matrices`, `Bio.SeqUtils.seq1`, `gc_fraction` and `subprocess`.
references:
  - https://github.com/biopython/biopython/pull/4508
  - https://github.com/iprada/Circle-Map/issues/87
basis: reproduced
tests:
  - expect: match
    log: "ImportError: Bio.Alphabet has been removed from Biopython. In many cases"
    says: "'biopython<1.78'"
  - expect: match
    log: "ModuleNotFoundError: No module named 'Bio.Blast.Applications'"
    says: "'biopython<1.86'"
  - expect: clear
    log: "ModuleNotFoundError: No module named 'Bio.SubsMat'"
    facts: {package.biopython: 1.77}
  - {expect: clear, log: "ImportError: cannot import name 'SeqIo' from 'Bio'"}
