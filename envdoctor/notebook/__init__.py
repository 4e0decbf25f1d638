"""The front end for IPython and Jupyter: the `%envdoctor` magic."""
