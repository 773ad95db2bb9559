class Node:
    def __init__(self, name):
        self.name = name
        self.next = None


def meets(slow, fast):
    if not fast or not fast.next:
        return False
    slow, fast = slow.next, fast.next.next
    return slow is fast or meets(slow, fast)


nodes = [Node(name) for name in "abcde"]
for at in range(4):
    nodes[at].next = nodes[at + 1]
nodes[4].next = nodes[2]
print(meets(nodes[0], nodes[0]))
