function reverse(node, before) {
  if (node === null) return before;
  const after = node.next;
  node.next = before;
  return reverse(after, node);
}

let list = { value: 1, next: { value: 2, next: { value: 3, next: null } } };
list = reverse(list, null);
console.log(list.value);
