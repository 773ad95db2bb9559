function count(item) {
  let total = 1;
  for (const child of item.children) total += count(child);
  return total;
}

const leaf = (name) => ({ name, children: [] });
const menu = { name: "menu", children: [leaf("open"), { name: "recent", children: [leaf("a")] }] };
menu.children.push(leaf("quit"));
console.log(count(menu));
