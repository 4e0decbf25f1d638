schema: 1
id: raspberry-pi-gpio
title: RPi.GPIO cannot drive the pins of a Raspberry Pi 5
severity: error
when:
  package.rpi-gpio: present
predict: false
symptoms:
  - '(?i)Cannot determine SOC peripheral base address'
conclusive: true
message: >-
  RPi.GPIO {package.rpi-gpio|} writes to the processor's GPIO registers, and on a Raspberry Pi 5 the
  pins belong to another chip.
seen: |
  RuntimeError: Cannot determine SOC peripheral base address
explanation: |
  rpi-lgpio offers the same module, `RPi.GPIO`, on top of the kernel's interface, which works on every
  model. The two share file names, so the old one has to go first. gpiozero falls back on RPi.GPIO
  when a venv lacks lgpio, and then fails in the same way.
ignore: Never; no pin can be set up.
remedies:
  - steps:
      - uninstall: RPi.GPIO
      - install: rpi-lgpio
    unless: {python.externally_managed: true}
  - system: {apt: python3-rpi-lgpio}
    text: For the system's Python, install it with apt.
references:
  - https://github.com/Seeed-Studio/grove.py/issues/81
  - https://github.com/gpiozero/gpiozero/issues/1172
basis: reported
tests:
  - {expect: match, log: "RuntimeError: Cannot determine SOC peripheral base address", says: rpi-lgpio}
  - {expect: clear, log: "RuntimeError: The GPIO channel has not been set up as an OUTPUT"}
