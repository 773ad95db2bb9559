def length(pair):
    if pair is None:
        return 0
    return 1 + length(pair[1])


letters = ("a", ("b", ("c", None)))
print(length(letters))
