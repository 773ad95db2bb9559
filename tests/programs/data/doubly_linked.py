class Node:
    def __init__(self, data):
        self.data = data
        self.prev = None
        self.next = None


def insert(node, new):
    if node.next and node.next.data < new.data:
        return insert(node.next, new)
    new.prev, new.next = node, node.next
    if node.next:
        node.next.prev = new
    node.next = new


head = Node(0)
for number in (30, 10, 40, 20):
    insert(head, Node(number))
print(head.next.data)
