"""Prints, for each file, whether CPython compiles it."""
import sys
import warnings

warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
        print("true")
    except SyntaxError:
        print("false")
