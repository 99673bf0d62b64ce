"""The app as static files, which run this package in the visitor's browser.

`builder` writes them, from the `runtime`, the `menu`, the `lessons` and the scripts in `pages/`.
In the browser, `kernel` and `host` stand in for Jupyter's kernel and for anywidget.
"""
