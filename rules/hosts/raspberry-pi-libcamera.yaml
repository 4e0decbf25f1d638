schema: 1
id: raspberry-pi-libcamera
title: The Raspberry Pi's camera bindings are outside this environment
severity: error
when:
  package.picamera2: present
predict: false
symptoms:
  - "No module named '(?P<module>libcamera|pykms)'"
  - "cannot import name '\\w+' from '(?P<module>libcamera)' \\(unknown location\\)"
conclusive: true
supersedes: [user-module-not-found, module-not-installed, name-missing]
message: >-
  picamera2 {package.picamera2|} needs the module {log.module|libcamera}, which Raspberry Pi OS installs
  with apt, for its own Python only. An ordinary venv, or another Python, does not see it.
seen: |
  ModuleNotFoundError: No module named 'libcamera'
explanation: |
  The bindings have to match the system's libcamera exactly, so they come from apt and not from pip.
  A venv made with `--system-site-packages` from /usr/bin/python3 can import them.
ignore: Never; the import fails.
remedies:
  - steps:
      - system: {apt: python3-picamera2}
      - run: [/usr/bin/python3, -m, venv, --system-site-packages, camera-env]
      - run: [., camera-env/bin/activate]
    text: Install the system's packages, and work in a venv that can see them.
references:
  - https://github.com/raspberrypi/picamera2/issues/341
  - https://github.com/raspberrypi/picamera2/issues/446
basis: reported
tests:
  - {expect: match, log: "ModuleNotFoundError: No module named 'libcamera'", says: --system-site-packages}
  - {expect: clear, log: "ModuleNotFoundError: No module named 'camera'"}
