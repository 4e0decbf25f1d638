schema: 1
id: sklearn16-estimator-tags
title: An estimator is too old for scikit-learn 1.6
severity: error
when:
  package.scikit-learn: ">=1.6"
predict: false
symptoms:
  - '''super'' object has no attribute ''__sklearn_tags__'''
message: >-
  scikit-learn 1.6 changed how estimators describe themselves, and this one was written before that.
  XGBoost before 2.1.4 is the usual case.
seen: |
  AttributeError: 'super' object has no attribute '__sklearn_tags__'
explanation: |
  scikit-learn now asks each estimator for `__sklearn_tags__`, and expects `BaseEstimator` to be the
  last of its base classes. Wrappers in other packages had it first. They still fit on their own, and
  fail in a search, a pipeline or a notebook's display of the model.
ignore: If the class is your own, put its mixins before `BaseEstimator`.
remedies:
  - install: xgboost>=2.1.4
    when: {package.xgboost: "<2.1.4"}
  - install: xgboost-cpu>=2.1.4
    when: {package.xgboost-cpu: "<2.1.4"}
  - install: scikit-learn<1.6
  - text: Upgrade the package that the estimator comes from.
    unless: {any: [{package.xgboost: "<2.1.4"}, {package.xgboost-cpu: "<2.1.4"}]}
references:
  - https://github.com/dmlc/xgboost/issues/11093
basis: reproduced
tests:
  - expect: match
    log: "AttributeError: 'super' object has no attribute '__sklearn_tags__'"
    facts: {package.scikit-learn: 1.6.0, package.xgboost: 2.1.3}
    says: xgboost>=2.1.4
  - expect: clear
    log: "AttributeError: 'super' object has no attribute '__sklearn_tags__'"
    facts: {package.scikit-learn: 1.5.2}
