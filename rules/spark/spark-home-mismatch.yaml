schema: 1
id: spark-home-mismatch
title: SPARK_HOME holds another Spark than PySpark's
severity: warning
when:
  package.pyspark: present
  env.SPARK_REMOTE: absent
  any:
    - env_path.SPARK_HOME: missing
    - {spark.series: present, not: {package.pyspark: "=={spark.series}.*"}}
wording:
  spark.series: SPARK_HOME holds a Spark
symptoms:
  - 'org\.apache\.spark\.api\.python\.PythonUtils\.\w+ does not exist in the JVM'
  - 'Py4JException: Constructor org\.apache\.spark\.sql\.SparkSession\([^\n]{0,200}\) does not exist'
  - "No such file or directory: '[^'\\n]*/\\./bin/spark-submit'"
  # Outside getOrCreate, this error means that a connector's jar is missing.
  - {pattern: "'JavaPackage' object is not callable", failure.functions: getOrCreate}
message:
  - >-
    SPARK_HOME makes pyspark {package.pyspark|} start Spark {spark.series}. The Python and Java
    halves must be of one release, or a session fails on calls that the other half lacks.
  - >-
    SPARK_HOME makes pyspark {package.pyspark|} use {env.SPARK_HOME|a folder} in place of its own
    Spark, and no Spark of the same release is there.
evidence:
  SPARK_HOME: "{env.SPARK_HOME}"
seen: |
  py4j.protocol.Py4JError: org.apache.spark.api.python.PythonUtils.getEncryptionEnabled does not exist in the JVM
  TypeError: 'JavaPackage' object is not callable
explanation: |
  PySpark from pip or conda includes the matching Spark. If `SPARK_HOME` is set, as many guides
  advise, it starts the Spark in that folder, whatever its version. The two call each other's
  private methods, which change with every minor release.
ignore: It does not matter if you start jobs with that Spark's `spark-submit`, which brings its own PySpark.
remedies:
  - unset: SPARK_HOME
    text: Let PySpark use the Spark that came with it.
  - install: "pyspark=={spark.series}.*"
    note: Choose this if that Spark is your cluster's.
references:
  - https://github.com/AlexIoannides/pyspark-example-project/issues/28
  - https://github.com/vertica/VerticaPyLab/pull/192
basis: reproduced
tests:
  - expect: match
    facts: {package.pyspark: 4.0.0, spark.series: 3.5, env.SPARK_REMOTE: absent}
    says: "'pyspark==3.5.*'"
  - {expect: clear, facts: {package.pyspark: 3.5.1, spark.series: 3.5, env_path.SPARK_HOME: folder}}
  - {expect: clear, facts: {package.pyspark: 3.5.1, spark.series: absent, env_path.SPARK_HOME: absent}}
  - expect: match
    log: "Py4JError: org.apache.spark.api.python.PythonUtils.getEncryptionEnabled does not exist in the JVM"
  - {expect: clear, log: "TypeError: 'JavaPackage' object is not callable"}
