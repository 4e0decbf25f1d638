schema: 1
id: path-shadows-environment
title: A folder from outside hides the environment's own packages
severity: error
when:
  each: shadows.found
  item.renamed: absent
wording:
  item.renamed: one of them is not a file or folder of your own
symptoms:
  - shadows.implicated: folder
rank: root-cause
supersedes:
  [wrong-python-version, wrong-architecture, requirement-conflict, typing-extensions-shadowed]
message:
  - >-
    `import {item.module}` gets {item.copy|another copy} from {item.path}, which hides {item.hides}.
    {item.because|}
  - >-
    PYTHONPATH has {item.setting}, the standard library of another Python. It hides this
    interpreter's own, and its modules fail on this version.
evidence:
  hidden: "{item.hidden}"
  modules: "{item.modules}"
seen: |
  ImportError: cannot import name '_imaging' from 'PIL' (/opt/ros/lib/python3.8/site-packages/PIL/__init__.py)
explanation: |
  Activating an environment does not shut other folders out. PYTHONPATH comes before everything,
  whichever Python it was meant for. The user site, where `pip install --user` writes, comes before
  the packages of every conda environment of that Python version. A `.pth` file can put a folder
  first too. Upgrading the environment's copy then changes nothing, since it is never imported.
ignore: When you put that copy first on purpose. A newer copy on PYTHONPATH is only a note.
remedies:
  - drop: {PYTHONPATH: "{item.setting}"}
    text: Take that folder out of PYTHONPATH, here and in the profile that sets it.
    when: {item.source: PYTHONPATH}
  - set: {PYTHONNOUSERSITE: "1"}
    text: Keep the user site out of this environment.
    when: {item.source: user-site}
  - rename: {"{item.setting}": "{item.setting}.disabled"}
    text: Switch off the .pth file, and with it every folder that it adds.
    when: {item.source: pth}
  - text: Start Python from another folder, or move that copy out of this one.
    when: {item.source: folder}
references: [https://numpy.org/doc/2.0/user/troubleshooting-importerror.html]
basis: reproduced
tests:
  - expect: match
    facts:
      shadows.found: [{source: PYTHONPATH, setting: /ros, module: PIL, path: /ros/PIL, hides: pillow}]
      shadows.implicated: folder
      env.PYTHONPATH: /ros:/mine
    log: "ImportError: cannot import name '_imaging' from 'PIL' (/ros/PIL/__init__.py)"
    says: export PYTHONPATH=/mine
  - {expect: clear, facts: {shadows.found: [{source: folder, renamed: /p/csv_local.py}]}}
