schema: 1
id: flask-werkzeug3
title: Flask is too old for Werkzeug 3
severity: error
when:
  package.flask: ">=2,<2.2.4"
  package.werkzeug: ">=3"
symptoms:
  - 'cannot import name ''url_quote'' from ''werkzeug\.urls'''
supersedes: [name-missing]
message: >-
  Flask {package.flask|before 2.2.4} imports `url_quote`, which Werkzeug 3.0 removed.
seen: |
  ImportError: cannot import name 'url_quote' from 'werkzeug.urls'
explanation: |
  Flask is built on Werkzeug, and its releases from 2.0 set no upper limit on it. So a requirements
  file that pins only Flask gets a Werkzeug that came out after it.
ignore: Only if nothing imports Flask.
remedies:
  - install: werkzeug<3
    text: Use the Werkzeug that this Flask was made for.
  - install: flask>=2.3.3
    note: Choose this to keep Werkzeug's security fixes.
references:
  - https://github.com/pallets/werkzeug/issues/2808
basis: reproduced
tests:
  - {expect: match, facts: {package.flask: 2.2.3, package.werkzeug: 3.0.0}}
  - {expect: match, facts: {package.flask: 2.0.0, package.werkzeug: 3.0.0}}
  - {expect: clear, facts: {package.flask: 2.2.4, package.werkzeug: 3.0.0}}
  - {expect: clear, facts: {package.flask: 2.2.3, package.werkzeug: 2.3.8}}
  - {expect: match, log: "ImportError: cannot import name 'url_quote' from 'werkzeug.urls'"}
