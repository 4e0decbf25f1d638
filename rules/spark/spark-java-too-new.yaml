schema: 1
id: spark-java-too-new
title: Java is too new for this Spark
severity: warning
when:
  env.SPARK_REMOTE: absent
  any:
    - {package.pyspark: "<3.3", java.version: ">=17"}
    - {package.pyspark: "<4", java.version: ">=23"}
    - {package.pyspark: "<4.1", java.version: ">=24"}
symptoms:
  - 'IllegalAccessError: class org\.apache\.spark\.[^\n]{0,120}cannot access class sun\.nio\.ch\.DirectBuffer'
  # Spark 4.1 logs the same exception and continues. py4j puts a colon before a fatal exception.
  - '^(?::|Exception in thread "main") java\.lang\.UnsupportedOperationException: getSubject is'
packages: pyspark
message: >-
  Java {java.version|} is too new for pyspark {package.pyspark|}: it closes an interface that Spark
  uses, so no session can start.
evidence:
  java: "{java.path} (from {java.chosen_by})"
seen: |
  java.lang.UnsupportedOperationException: getSubject is not supported
  java.lang.IllegalAccessError: class org.apache.spark.storage.StorageUtils$ cannot access class
  sun.nio.ch.DirectBuffer
explanation: |
  Each release of Spark supports only a few versions of Java, while Homebrew and download pages
  offer the newest. Java 17 closed internal classes that Spark before 3.3 reads. Java 23 and 24
  retired a security call that Hadoop's client, and so Spark before 4.1, makes when it starts.
  Several Javas can be installed side by side, and `JAVA_HOME` chooses among them.
ignore: A client of Spark Connect needs no Java. Extra JVM options can also get past these errors.
remedies:
  - set: {JAVA_HOME: "{java_home.17}"}
    text: Use the Java 17 that is installed.
    when: {package.pyspark: ">=3.3"}
  - set: {JAVA_HOME: "{java_home.11}"}
    text: Use the Java 11 that is installed.
    when: {package.pyspark: "==3.*"}
  - install: pyspark>=3.3,<4
    when: {java.version: "==17.*"}
  - text: >-
      Install a Java that this Spark supports, and set JAVA_HOME to its folder: 17 for Spark 3.3
      and later, 11 for Spark 3.0 to 3.2, and 8 for Spark 2.
references:
  - https://github.com/apache/hadoop/pull/7434
  - https://github.com/microsoft/mssql-jdbc/issues/2524
  - https://github.com/awslabs/python-deequ/issues/194
basis: reproduced
tests:
  - {expect: match, facts: {package.pyspark: 3.2.4, java.version: 17.0.1, env.SPARK_REMOTE: absent}}
  - {expect: clear, facts: {package.pyspark: 3.2.4, java.version: 11.0.2}}
  - {expect: clear, facts: {package.pyspark: 3.3.0, java.version: 17.0.1}}
  - {expect: match, facts: {package.pyspark: 3.5.3, java.version: 23.0.2, env.SPARK_REMOTE: absent}}
  - {expect: clear, facts: {package.pyspark: 3.5.3, java.version: 22.0.1}}
  - {expect: match, facts: {package.pyspark: 4.0.0, java.version: 25.0.3, env.SPARK_REMOTE: absent}}
  - {expect: clear, facts: {package.pyspark: 4.1.4, java.version: 25.0.3}}
  - expect: match
    log: |
      py4j.protocol.Py4JJavaError: An error occurred while calling None.org.apache.spark.api.java.JavaSparkContext.
      : java.lang.UnsupportedOperationException: getSubject is not supported
  - {expect: clear, log: "Caused by: java.lang.UnsupportedOperationException: getSubject is not supported"}
