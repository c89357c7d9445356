"""Reading people's tables, for the page and the command line alike.

    table = finish(open_table(Source(name, content), options))    # table.py: rows and columns
    reading = finish(read_points(table, options))                 # points.py: x, y and a report

Both are generators of progress (steps.py). They raise a ReadError that names the cause, or a
Question where the file can be read in two ways (problems.py).
"""
