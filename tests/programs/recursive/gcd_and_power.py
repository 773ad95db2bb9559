def gcd(a, b):
    return a if b == 0 else gcd(b, a % b)


def power(base, exponent):
    if exponent == 0:
        return 1
    half = power(base, exponent // 2)
    return half * half * (base if exponent % 2 else 1)


print(gcd(252, 105))
print(power(3, 10))
