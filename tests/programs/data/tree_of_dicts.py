def insert(node, key):
    if node is None:
        return {"key": key, "left": None, "right": None}
    side = "left" if key < node["key"] else "right"
    node[side] = insert(node[side], key)
    return node


root = None
for number in (5, 8, 2, 3, 9):
    root = insert(root, number)
print(root["left"]["right"]["key"])
