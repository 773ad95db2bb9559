class Town:
    def __init__(self, name):
        self.name = name
        self.roads = []


def visit(town, seen):
    seen.append(town.name)
    for other in town.roads:
        if other.name not in seen:
            visit(other, seen)
    return seen


towns = {name: Town(name) for name in "ABCDE"}
for a, b in ("AB", "AC", "BC", "BD", "CE", "DE"):
    towns[a].roads.append(towns[b])
    towns[b].roads.append(towns[a])
print(visit(towns["A"], []))
