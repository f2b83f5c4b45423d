"""The app inside a browser, on Pyodide. Its JavaScript half is in web/phone."""
