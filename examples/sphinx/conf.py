project = "Words in groups"

# The folder `relator` from the zip goes into `_static`.
html_js_files = [("relator/widget.js", {"type": "module"})]
