# How `check FOLDER` tells a project's program from the files around it.

# Not read, unless the folder is a package.
generated_folders: [__pycache__, __pypackages__, build, dist, dist-packages, node_modules, site-packages]

# Their files are often meant for another environment, so a fault there is a note.
side_folders: [
  _vendor, archive, bench, benchmark, benchmarks, ci, contrib, demo, demos, deprecated, doc, docs,
  docs_src, example, examples, fixtures, legacy, old, samples, test_data, testdata, third_party,
  vendor, vendored,
]
tool_files: [
  dodo.py, fabfile.py, hatch_build.py, locustfile.py, noxfile.py, pdm_build.py, setup.py,
  versioneer.py,
]

# In a folder at the top, these are where a package or a service starts.
entry_files: [__init__.py, app.py, asgi.py, main.py, wsgi.py]
# Only some of their files run in any one environment, so a package that one imports is optional.
occasional_folders: [
  backends, bin, commands, deploy, experiments, integrations, migrations, notebooks, plugins,
  scripts, settings, tools,
]

test_folders: [test, testing, tests]
# Within a folder of tests, these hold the tests' input, which need not run.
test_input_folders: [assets, cases, data, files, resources, roots]
