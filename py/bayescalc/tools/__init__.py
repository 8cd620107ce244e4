"""The tools. Each is a folder with tool.py, keys.py, inputs.py, analysis.py, wording.py, view.py and examples.json."""
