graph = {"a": "bc", "b": "d", "c": "de", "d": "", "e": "a"}


def visit(node, seen):
    seen.add(node)
    for neighbour in graph[node]:
        if neighbour not in seen:
            visit(neighbour, seen)
    return len(seen)


print(visit("a", set()))
