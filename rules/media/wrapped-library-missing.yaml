schema: 1
id: wrapped-library-missing
title: A wrapper cannot find the library that it wraps
severity: error
symptoms:
  - 'failed to find (?P<name>libmagic)'
  - 'Unable to find (?P<name>zbar|dmtx|libfuse)\b'
  - '\b(?P<name>PortAudio|sndfile|MagickWand) (?:shared )?library not found'
  - "(?:Could not|Couldn't|Can ?not|Can't|Unable to) (?:find|locate) (?:the )?'?(?P<name>Opus|OpenSlide|turbojpeg|FluidSynth|Ghostscript|ecCodes|udunits2|GDAL|GEOS)'? (?:shared library|library|dylib|DLL)"
  - "(?:Cannot|[Cc]ould not|couldn't) find (?:lib )?(?P<name>libmpv|libchromaprint|libspatialindex_c|geos_c)\\b"
  - "The '(?P<name>enchant)' C library was not found"
  - 'no library called "(?P<name>cairo)(?:-2)?" was found'
  - "cannot load library '(?:lib)?(?P<name>gobject|pango|pangoft2)-[12]\\.0(?:-0)?'"
  - 'Unable to load any of the following libraries: ?(?P<name>libhidapi)'
  - 'Could not locate nacl lib, searched for (?P<name>libsodium)'
  - 'No library named (?P<name>udev)'
  - '(?P<name>espeak) not installed on your system'
  - '(?P<name>usb)\.core\.NoBackendError'
  # The same error from any other wrapper. CUDA's libraries have rules of their own.
  - pattern: '(?:Import|OS|Runtime)Error: (?!(?i:cu|nv|nccl|libcu|libnv|shared|native|the ))(?P<name>[\w+-]{2,30}) (?:shared |C |native )?library (?:was )?not found'
    failure.origin: [package, absent]
  # These two wrappers import without the library, and fail at the first call into it.
  - "NameError: no function '(?P<name>libvlc)_new'"
  - 'undefined symbol: (?P<name>archive)_version_number$'
  - 'ValueError: Namespace (?P<name>\w+) not available'
  - 'Attempt to call an undefined function (?P<name>glut)\w+'
  - 'Unable to load (?P<name>libhdfs|libjvm)'
  - 'Library "(?P<name>GLU?|EGL)" not found'
supersedes: [library-missing]
message: >-
  The native library {log.name} was not found. The Python package that uses it is only a wrapper,
  and pip does not install the library itself.
evidence:
  raised through: "{failure.packages}"
seen: |
  ImportError: failed to find libmagic.  Check your installation
  OSError: PortAudio library not found
  ImportError: Unable to find zbar shared library
explanation: |
  Some packages contain no compiled code. They search the system for a library when they are
  imported or first used, through ctypes or cffi. Installing them always succeeds, and the need
  shows only later, typically in a slim container. Reinstalling the Python package does not help.
ignore: Never; the package cannot work without the library.
remedies:
  - text: >-
      Install its introspection data, which Debian names like `gir1.2-gtk-3.0`.
    when: {failure.functions: require_version}
  - install: openslide-bin
    when: {log.name: OpenSlide}
  - install: soundfile>=0.12.1
    when: {log.name: sndfile}
    note: Its wheels include the library.
  - install: python-magic-bin
    when: {log.name: libmagic, host.os: windows}
  - system_library: "{log.name}"
    unless: {host.os: windows}
  - set: {DYLD_FALLBACK_LIBRARY_PATH: /opt/homebrew/lib}
    text: On Apple silicon, also show Python where Homebrew keeps its libraries.
    when: {host.os: macos}
  - text: >-
      Where the system's package manager does not have the library, get the wrapper from
      conda-forge, which brings it along.
    unless: {host.os: windows}
  - text: >-
      If Homebrew has installed it on Apple silicon, set DYLD_FALLBACK_LIBRARY_PATH to
      /opt/homebrew/lib.
    unless: {host.os: present}
  - text: >-
      Install the library's Windows build and add the folder with its DLL to PATH, or get the
      wrapper from conda-forge, which brings the library with it.
    when: {host.os: windows}
references:
  - https://github.com/nicfit/eyeD3/issues/91
  - https://github.com/mchehab/zbar/issues/183
  - https://github.com/rougier/freetype-py/issues/145
basis: reproduced
tests:
  - {expect: match, log: "ImportError: failed to find libmagic.  Check your installation", says: libmagic1}
  - {expect: match, log: "ImportError: Unable to find zbar shared library", says: libzbar0}
  - {expect: match, log: "OSError: PortAudio library not found", says: libportaudio2}
  - {expect: match, log: "ImportError: MagickWand shared library not found.", says: libmagickwand-dev}
  - {expect: match, log: "Exception: Could not find Opus library. Make sure it is installed.", says: libopus0}
  - {expect: match, log: "NameError: no function 'libvlc_new'", says: install -y vlc}
  - {expect: match, log: "usb.core.NoBackendError: No backend available", says: libusb-1.0-0}
  - {expect: match, log: "OSError: Could not find lib geos_c or load any of its variants", says: libgeos-c1v5}
  - {expect: match, log: 'ImproperlyConfigured: Could not find the GDAL library (tried "gdal")', says: gdal-bin}
  - expect: match
    log: "OSError: cannot load library 'libgobject-2.0-0': error 0x7e."
    facts: {host.os: windows}
    says: conda-forge
  - {expect: clear, log: "ValueError: Unable to find a barcode in the image"}
  - {expect: match, log: "RuntimeError: Tills library not found", says: conda-forge}
  - {expect: clear, log: "RuntimeError: cuDNN library not found"}
  - expect: match
    log: |
      ValueError: Namespace Gtk not available
    says: 'Gtk'
