schema: 1
id: starlette-httpx-028
title: Starlette's test client is too old for httpx 0.28
severity: error
when:
  package.httpx: ">=0.28"
  package.starlette: "<0.37.2"
predict: false
symptoms:
  - '\bClient\.__init__\(\) got an unexpected keyword argument ''app'''
  - pattern: '__init__\(\) got an unexpected keyword argument ''app'''
    failure.package: starlette
supersedes: [name-missing]
message: >-
  httpx 0.28 removed the argument `app`, which the `TestClient` of Starlette
  {package.starlette|before 0.37.2} and of the FastAPI built on it still passes.
seen: |
  TypeError: Client.__init__() got an unexpected keyword argument 'app'
explanation: |
  `TestClient` is a subclass of httpx's client. httpx is an optional dependency of Starlette, so
  nothing ties the two versions together. The application itself is not affected.
ignore: If your own code passes `app` to httpx, pass `transport=httpx.ASGITransport(app)` instead.
remedies:
  - install: httpx<0.28
    text: Use the last httpx that takes the argument.
  - text: Upgrade Starlette to 0.37.2 or later, by upgrading FastAPI if you use that.
references:
  - https://github.com/encode/httpx/blob/master/CHANGELOG.md
basis: reproduced
tests:
  - expect: match
    log: "TypeError: Client.__init__() got an unexpected keyword argument 'app'"
    facts: {package.httpx: 0.28.0, package.starlette: 0.37.1}
  - expect: clear
    log: "TypeError: Client.__init__() got an unexpected keyword argument 'app'"
    facts: {package.httpx: 0.28.0, package.starlette: 0.37.2}
