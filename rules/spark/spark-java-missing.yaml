schema: 1
id: spark-java-missing
title: PySpark finds no Java
severity: warning
when:
  package.pyspark: present
  java.path: absent
  env.SPARK_REMOTE: absent
wording:
  java.path: there is no `java` for Spark to run
symptoms:
  - '^JAVA_HOME is not set$'
  - 'spark-class: line \d+: [^\n]{0,300}/bin/java: No such file or directory'
  - 'Java not found and JAVA_HOME environment variable is not set'
  - {pattern: 'Java gateway process exited before sending', java.path: absent}
supersedes: [spark-gateway-exited]
message:
  - >-
    JAVA_HOME is {env.JAVA_HOME}, which has no bin/java, so pyspark {package.pyspark|} cannot
    start a Spark session.
  - >-
    pyspark {package.pyspark|} cannot start a Spark session: Java is not installed, or neither
    JAVA_HOME nor PATH leads to it.
seen: |
  JAVA_HOME is not set
  PySparkRuntimeError: [JAVA_GATEWAY_EXITED] Java gateway process exited before sending its port number.
explanation: |
  Spark is a Java program, which PySpark starts in the background. The Python package includes
  Spark but not Java. If `JAVA_HOME` is set, Spark uses only `$JAVA_HOME/bin/java`, even when that
  is gone and another Java is on PATH. A notebook hides the first line, as it goes to the server's
  terminal.
ignore: A client of Spark Connect needs no Java, nor does code that only imports PySpark's types.
remedies:
  - set: {JAVA_HOME: "{java_home.17}"}
    text: Use the Java 17 that is installed.
    unless: {package.pyspark: "<3.3"}
  - unset: JAVA_HOME
    text: Use the Java on PATH.
    when: {env.JAVA_HOME: present, program.java: present}
  - conda: openjdk==17.*
    when: {python.kind: conda}
    note: Then activate the environment again.
  - steps:
      - system: {apt: default-jre-headless, dnf: java-17-openjdk-headless, apk: openjdk17-jre, brew: openjdk@17}
      - {unset: JAVA_HOME, when: {env.JAVA_HOME: present}}
    text: Install Java. Version 17 suits Spark 3.3 and later.
references:
  - https://spark.apache.org/docs/3.5.3
  - https://github.com/jupyter/jupyter/issues/248
basis: reproduced
tests:
  - expect: match
    facts: {package.pyspark: 3.5.3, java.path: absent, env.SPARK_REMOTE: absent, env.JAVA_HOME: /gone}
    says: JAVA_HOME is /gone
  - {expect: clear, facts: {package.pyspark: 3.5.3, java.path: /usr/bin/java}}
  - {expect: clear, facts: {package.pyspark: 3.5.3, env.SPARK_REMOTE: "sc://localhost"}}
  - {expect: match, log: "JAVA_HOME is not set", says: default-jre-headless}
