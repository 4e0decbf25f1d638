schema: 1
id: macos-duplicate-rpath
title: macOS 15.4 refuses a library that repeats a run path
severity: error
when:
  host.os: macos
  host.release: ">=15.4"
  conda.libgfortran5: "<14"
wording:
  host.release: the operating system's version is 15.4 or later
predict: false
symptoms:
  - '(?P<library>lib(?:gfortran|quadmath|gcc_s)[\w.]*\.dylib)\\?.\s+\(duplicate\s+LC_RPATH'
  # The linker's "duplicate LC_RPATH are deprecated" is only a warning.
  - '(?:(?<![\w.+-])(?P<other>[\w.+-]{1,80}\.(?:dylib|so))\\?.\s+\()?duplicate\s+LC_RPATH(?!\s+are\s+deprecated)'
conclusive: true
rank: root-cause
supersedes: [macos-library-not-loaded]
message:
  - >-
    {log.library} has a duplicate LC_RPATH entry, which macOS rejects from 15.4 on. conda-forge's
    builds of libgfortran5 before 14 have one, and NumPy and SciPy load them.
  - "{log.other|A library} has a duplicate LC_RPATH entry, which macOS rejects from 15.4 on."
seen: |
  Library not loaded: @rpath/libgfortran.5.dylib ... (duplicate LC_RPATH '@loader_path')
explanation: |
  A library lists the folders in which its own dependencies are to be found. Older systems ignored
  an entry that came twice, so an environment that worked stops working after an update of macOS.
  Only some builds have the repeat, which is why the version alone does not predict it.
ignore: Never; the library cannot load.
remedies:
  - conda: libgfortran5>=14
    text: Update the Fortran runtime, and then any lock file that pins the old one.
    unless: {log.other: present}
  - text: >-
      Update the package that owns the file, or remove the repeat with
      `install_name_tool -delete_rpath PATH FILE` and then `codesign --force --sign - FILE`.
references:
  - https://github.com/conda/conda-build/issues/5671
  - https://github.com/prefix-dev/pixi/issues/3479
basis: reported
tests:
  - expect: match
    log: "Reason: tried: '/e/lib/libgfortran.5.dylib' (duplicate LC_RPATH '@loader_path')"
    says: libgfortran5>=14
  - {expect: match, log: "tried: '/e/lib/libfoo.2.dylib' (duplicate LC_RPATH '/e')", says: libfoo.2.dylib}
  - {expect: clear, log: "Reason: no LC_RPATH's found"}
  - {expect: clear, log: "ld: warning: duplicate LC_RPATH are deprecated ('/e/lib')"}
