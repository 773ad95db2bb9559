class Trie:
    def __init__(self):
        self.children = {}
        self.is_word = False


def add(node, word):
    if not word:
        node.is_word = True
        return
    if word[0] not in node.children:
        node.children[word[0]] = Trie()
    add(node.children[word[0]], word[1:])


root = Trie()
for word in ("to", "tea", "ten", "in"):
    add(root, word)
print(len(root.children))
