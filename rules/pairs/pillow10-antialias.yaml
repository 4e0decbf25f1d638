schema: 1
id: pillow10-antialias
title: A package uses something that Pillow 10 removed
severity: error
when:
  package.pillow: ">=10"
predict: false
symptoms:
  - {removed_name: name, removed.remover: pillow, not: {failure.origin: user}}
supersedes: [name-missing]
message: "{failure.caller|The code} uses `{log.name}`, which Pillow 10 removed."
seen: |
  AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'
  AttributeError: 'FreeTypeFont' object has no attribute 'getsize'
explanation: |
  Pillow 10 removed old names for its resampling filters, and the methods that measured text.
  `ANTIALIAS` is now `LANCZOS`, and `getsize` and `textsize` gave way to `getbbox` and `textbbox`.
  The error comes only when an image is resized or labelled, long after the import. moviepy 1 and
  easyocr before 1.7.1 are among the packages affected.
ignore: If the line is in your own code, use the newer name.
remedies:
  - install: easyocr>=1.7.1
    when: {failure.caller: easyocr}
  - install: pillow<10
    note: It has wheels up to Python 3.11, and lacks later security fixes.
    unless: {python.series: ">=3.12"}
  - upgrade: "{lack.caller}"
  - text: Upgrade {failure.caller|the package in the last frame} to a release that knows Pillow 10.
    unless: {lack.caller: present}
references:
  - https://github.com/python-pillow/Pillow/issues/7364
  - https://github.com/Zulko/moviepy/issues/2072
basis: reproduced
tests:
  - {expect: match, log: "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'"}
  - {expect: match, log: "AttributeError: 'FreeTypeFont' object has no attribute 'getsize'"}
  - expect: clear
    log: "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'"
    facts: {package.pillow: 9.5.0}
