schema: 1
id: typer-click82
title: A command-line library is too old for Click 8.2
severity: error
when:
  package.click: ">=8.2"
predict: false
symptoms:
  - 'make_metavar\(\) (?:missing 1 required positional argument: ''ctx''|takes 1 positional argument but 2)'
  - pattern: 'Secondary flag is not valid for non-boolean flag'
    failure.packages: typer
message: >-
  Click 8.2 changed methods that Typer before 0.16 and old releases of rich-click rely on, so the
  command cannot print its help or its usage.
seen: |
  TypeError: Parameter.make_metavar() missing 1 required positional argument: 'ctx'
explanation: |
  Typer is built on Click and overrides some of its internals. A tool that pins Typer and leaves Click
  free gets a Click that the pinned Typer was never tested with.
ignore: Never.
remedies:
  - install: click<8.2
  - install: typer>=0.16
    note: Choose this if nothing holds Typer back.
    unless: {package.typer: [absent, ">=0.16"]}
references:
  - https://github.com/modelcontextprotocol/python-sdk/issues/688
  - https://github.com/ewels/rich-click/issues/223
basis: reproduced
tests:
  - expect: match
    log: "TypeError: Parameter.make_metavar() missing 1 required positional argument: 'ctx'"
  - expect: clear
    log: "TypeError: Parameter.make_metavar() missing 1 required positional argument: 'ctx'"
    facts: {package.click: 8.1.8}
