def orders(rest):
    if not rest:
        yield ""
    for i, letter in enumerate(rest):
        for tail in orders(rest[:i] + rest[i + 1 :]):
            yield letter + tail


for word in orders("abc"):
    print(word)
