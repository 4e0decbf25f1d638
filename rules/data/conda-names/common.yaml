# conda packages that pip knows by another name. pip may have installed one in place of conda's.
matplotlib-base: matplotlib
msgpack-python: msgpack
opencv: opencv-python
py-opencv: opencv-python
py-xgboost: xgboost
pytables: tables
python-graphviz: graphviz
pytorch: torch
seaborn-base: seaborn
