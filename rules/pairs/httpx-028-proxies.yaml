schema: 1
id: httpx-028-proxies
title: A client library passes an argument that httpx 0.28 removed
severity: error
when:
  package.httpx: ">=0.28"
  any:
    - package.openai: ">=1,<1.55.3"
    - package.anthropic: ">=0.3,<0.40"
    - package.groq: "<0.13"
symptoms:
  - '\b(?:Async)?Client\.__init__\(\) got an unexpected keyword argument ''proxies'''
  - pattern: '__init__\(\) got an unexpected keyword argument ''proxies'''
    failure.packages: [openai, anthropic, groq, httpx]
conclusive: true
supersedes: [name-missing]
message: >-
  httpx 0.28 removed the argument `proxies`, and {failure.caller|an older client library} still
  passes it, so no client can be created. openai stopped in 1.55.3, anthropic in 0.40 and groq in 0.13.
seen: |
  TypeError: Client.__init__() got an unexpected keyword argument 'proxies'
explanation: |
  These libraries make their requests through httpx, and always passed it `proxies`, even when you
  gave none. The `Client` in the error is httpx's, although httpx appears nowhere in the traceback.
ignore: If you give the library an `http_client` of your own, or never create a client.
remedies:
  - steps:
      - {install: "openai>=1.55.3,<2", when: {package.openai: ">=1,<1.55.3"}}
      - {install: anthropic>=0.40, when: {package.anthropic: "<0.40"}}
      - {install: groq>=0.13, when: {package.groq: "<0.13"}}
  - install: httpx<0.28
    text: Use the last httpx that takes the argument.
references:
  - https://github.com/anthropics/anthropic-sdk-python/issues/767
basis: reproduced
tests:
  - {expect: match, facts: {package.httpx: 0.28.0, package.openai: 1.55.2}, says: openai>=1.55.3}
  - {expect: match, facts: {package.httpx: 0.28.0, package.anthropic: 0.39.0}}
  - {expect: match, facts: {package.httpx: 0.28.0, package.groq: 0.12.0}}
  - {expect: clear, facts: {package.httpx: 0.27.2, package.openai: 1.55.2}}
  - expect: clear
    facts: {package.httpx: 0.28.0, package.openai: 1.55.3, package.anthropic: 0.40.0, package.groq: 0.13.0}
  - expect: match
    log: "TypeError: AsyncClient.__init__() got an unexpected keyword argument 'proxies'"
    says: httpx<0.28
  - {expect: clear, log: "TypeError: MyClient.__init__() got an unexpected keyword argument 'proxies'"}
