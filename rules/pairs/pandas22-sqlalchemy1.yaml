schema: 1
id: pandas22-sqlalchemy1
title: pandas ignores SQLAlchemy 1
severity: warning
when:
  package.pandas: ">=2.2"
  package.sqlalchemy: "<2"
# Many tools pin SQLAlchemy to 1.4 for their own use, and never pass a connection to pandas.
predict: false
symptoms:
  - pattern: '''(?:Engine|OptionEngine|Connection)'' object has no attribute ''cursor'''
    any: [{failure.packages: pandas}, {failure.functions: absent}]
  - pattern: 'Using URI string without sqlalchemy installed'
    package.sqlalchemy: "<2"
conclusive: true
message: >-
  pandas {package.pandas|2.2 or later} needs SQLAlchemy 2, and treats SQLAlchemy
  {package.sqlalchemy|1} as not installed. `read_sql` and `to_sql` fail when given an engine, a
  connection or a URL.
seen: |
  AttributeError: 'Engine' object has no attribute 'cursor'
explanation: |
  SQLAlchemy is an optional dependency of pandas, so installers do not check its version. When it is
  too old, pandas takes an engine for a plain database connection and asks it for a cursor.
  Airflow 2 and Superset hold SQLAlchemy at 1.4.
ignore: If you do not use pandas with SQLAlchemy.
remedies:
  - install: sqlalchemy>=2
    unless: {any: [{package.apache-airflow: present}, {package.apache-superset: present}]}
  - install: [pandas<2.2, numpy<2]
    note: Choose this if SQLAlchemy has to stay at 1.4.
references:
  - https://github.com/pandas-dev/pandas/issues/57053
basis: reproduced
tests:
  - {expect: clear, facts: {package.pandas: 2.2.0, package.sqlalchemy: 1.4.54}}
  - expect: match
    facts: {package.pandas: 2.2.0, package.sqlalchemy: 1.4.54}
    log: "AttributeError: 'Engine' object has no attribute 'cursor'"
    says: sqlalchemy>=2
  - {expect: match, log: "AttributeError: 'Engine' object has no attribute 'cursor'"}
  - expect: clear
    log: |
      Traceback (most recent call last):
        File "/work/load.py", line 9, in <module>
          engine.cursor()
      AttributeError: 'Engine' object has no attribute 'cursor'
