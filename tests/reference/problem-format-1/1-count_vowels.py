"""Count the vowels

How many of the letters of `word` are vowels? <b>2**n + 3**n</b> {call} is no hint.
"""

REQUIRE = "recursion"
HINTS = ["Which word needs no counting?"]
CHINESE = """数元音

`word` 里有多少个元音字母？
"""
JAVASCRIPT = """
function countVowels(word) {
  if (word === "") return 0;
  return Number("aeiou".includes(word[0])) + countVowels(word.slice(1));
}
"""


def count_vowels(word):
    """
    >>> count_vowels("tree")
    2
    >>> count_vowels("")
    0
    >>> count_vowels("sky")
    0
    """
    if word == "":
        return 0
    first = 1 if word[0] in "aeiou" else 0
    return first + count_vowels(word[1:])


def cases(random):
    for size in range(1, 7):
        yield ("".join(random.choices("abeiouxz", k=size)),)


if __name__ == "__main__":
    print(count_vowels(input("DROPPED_FROM_THE_PAGE ")))
