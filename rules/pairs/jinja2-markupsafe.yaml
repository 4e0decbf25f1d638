schema: 1
id: jinja2-markupsafe
title: Jinja2 is too old for MarkupSafe 2.1
severity: error
when:
  package.jinja2: "<3"
  package.markupsafe: ">=2.1"
symptoms:
  - 'cannot import name ''?soft_unicode''? from ''?markupsafe'
conclusive: true
supersedes: [name-missing]
message:
  - "{failure.caller} imports `soft_unicode`, which MarkupSafe 2.1 removed."
  - Jinja2 {package.jinja2|2} imports `soft_unicode`, which MarkupSafe 2.1 removed.
seen: |
  ImportError: cannot import name 'soft_unicode' from 'markupsafe'
explanation: |
  Jinja2 2 accepts any MarkupSafe, and the releases since February 2022 lack a function that it
  imports. Flask 1 and old releases of dbt and the AWS SAM command hold Jinja2 at 2.
ignore: Only if nothing imports Jinja2.
remedies:
  - install: markupsafe<2.1
    text: Use the last MarkupSafe that has it.
  - install: jinja2>=3
    note: Choose this if nothing holds Jinja2 back.
references:
  - https://github.com/pallets/markupsafe/issues/288
basis: reproduced
tests:
  - {expect: match, facts: {package.jinja2: 2.11.3, package.markupsafe: 2.1.0}}
  - {expect: clear, facts: {package.jinja2: 2.11.3, package.markupsafe: 2.0.1}}
  - {expect: clear, facts: {package.jinja2: 3.0.0, package.markupsafe: 2.1.0}}
  - {expect: match, log: "ImportError: cannot import name 'soft_unicode' from 'markupsafe'"}
