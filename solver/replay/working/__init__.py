"""Works a program's lines with their values, from the trace alone. Nothing is run again.

A *line run* is one execution of one line by one call, with the calls that the line makes. A value
is put in only where it is certain; the rest of the line stays as it was written.
"""
