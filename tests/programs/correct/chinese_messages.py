def 放置(行):
    global 个数
    if 行 == n:
        个数 += 1
        print("第%d种：" % 个数)
        for 一行 in 棋盘:
            print("".join("●" if 格 else "○" for 格 in 一行))
        return
    for 列 in range(n):
        棋盘[行][列] = True
        if not any(棋盘[r][c] and abs(c - 列) in (0, 行 - r) for r in range(行) for c in range(n)):
            放置(行 + 1)
        棋盘[行][列] = False


n = int(input("请输入皇后个数："))
棋盘 = [[False] * n for _ in range(n)]
个数 = 0
放置(0)
print(f"{n}皇后一共有{个数}种解法")
input("按回车键退出")
