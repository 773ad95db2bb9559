"""Palindromes

Return whether `word` reads the same in both directions.
"""

REQUIRE = "recursion"
HINTS = [
    "Which words are too short to go wrong?",
    "Compare the two ends. What is left between them?",
]
CHINESE = """回文

判断 `word` 正着读和倒着读是否一样。
"""
CHINESE_HINTS = [
    "多短的单词一定是回文？",
    "先比较两端。中间剩下的是什么？",
]
JAVASCRIPT = """
function isPalindrome(word) {
  if (word.length < 2) return true;
  if (word[0] !== word.at(-1)) return false;
  return isPalindrome(word.slice(1, -1));
}
"""


def is_palindrome(word):
    """
    >>> is_palindrome("level")
    True
    >>> is_palindrome("river")
    False
    >>> is_palindrome("noon")
    True
    >>> is_palindrome("")
    True
    """
    if len(word) < 2:
        return True
    if word[0] != word[-1]:
        return False
    return is_palindrome(word[1:-1])


def cases(random):
    for word in ("a", "ab", "aa", "abca", "xbcba", "racecar", "abcxycba"):
        yield (word,)
