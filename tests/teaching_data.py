"""Invented rows in the shape of well-known teaching data."""

import itertools
import random

SYLLABLES = ["ba", "ke", "lo", "mu", "ni", "ra", "so", "ti", "vu", "ze"]


def lines(rows, separator=",", header=""):
    return header + "".join(separator.join(map(str, row)) + "\n" for row in rows)


def imitations(seed=1):
    r = random.Random(seed)
    pick, whole = r.choice, r.randint

    def real(low, high, places=2):
        return round(r.uniform(low, high), places)

    def word():
        return "".join(r.choices(SYLLABLES, k=4))

    def gap(value, share, mark="?"):
        return mark if r.random() < share else value

    def many(row, count=120, **form):
        return lines([row(n) for n in range(count)], **form)

    grades = ["vhigh", "high", "med", "low"]
    cars = itertools.product(
        grades, grades, [2, 3, 4, "5more"], [2, 4, "more"], ["small", "med", "big"], grades[1:]
    )
    # fmt: off
    return {
        "titanic": many(lambda n: [
            n + 1, whole(0, 1), whole(1, 3), f'"{word().title()}, Mr. {word().title()}"',
            pick(["male", "female"]), gap(whole(1, 70), 0.15, ""), whole(0, 4), whole(0, 2),
            pick(["", "", "", "PC "]) + str(whole(1000, 400000)), real(5, 90, 4),
            gap(f"C{whole(1, 20)}", 0.7, ""), gap(pick("SSCQ"), 0.02, ""),
        ], header="PassengerId,Survived,Pclass,Name,Sex,Age,SibSp,Parch,Ticket,Fare,Cabin,"
        "Embarked\n"),
        "wisconsin": many(lambda n: [
            1000025 + 1733 * (n - (n % 9 == 8)), *(whole(1, 10) for _ in range(5)),
            "?" if n % 40 == 23 else whole(1, 10), *(whole(1, 10) for _ in range(3)), pick([2, 4]),
        ]),
        "wdbc": many(lambda n: [
            whole(842302, 926954) // pick([1, 1, 1, 10]), pick("MB"),
            *(real(0, pick([1, 30]) if k != 3 else 1500, 3) for k in range(30)),
        ]),
        "wine": many(lambda n: [1 + n // 40, *(real(1, 15) for _ in range(12)), whole(278, 1680)]),
        "zoo": many(lambda n: [
            word(), *(whole(0, 1) for _ in range(12)), pick([0, 2, 4, 6, 8]),
            *(whole(0, 1) for _ in range(3)), whole(1, 7),
        ], 101),
        "mushroom": many(lambda n: [
            pick("ep"), *map(pick, ["xbsfkc", "syfg", "nywgep", "tf", "palnf", "fa", "cw", "nb"]),
            "p", *map(pick, ["wn", "ot", "knuh", "snavy", "ugmdpwl"]),
        ]),
        "car": lines([*row, pick(["unacc", "unacc", "acc", "good", "vgood"])] for row in cars),
        "abalone": many(lambda n: [pick("MFI"), *(real(0, 1, 3) for _ in range(7)), whole(3, 21)]),
        "heart": many(lambda n: [
            *(f"{whole(*span)}.0" for span in [(29, 77), (0, 1), (1, 4), (94, 200), (126, 564)]),
            real(0, 6, 1), "?" if n == 87 else f"{whole(0, 3)}.0", whole(0, 4),
        ]),
        "pima": many(lambda n: [
            whole(0, 13), whole(60, 199), whole(0, 110), whole(0, 50), whole(0, 500),
            real(18, 50, 1), real(0, 2, 3), whole(21, 70), whole(0, 1),
        ]),
        "tic-tac-toe": many(lambda n: [*r.choices("xob", k=9), ["won", "lost"][n > 80]]),
        "tennis": many(lambda n: [
            f"D{n + 1}", ["Sunny", "Overcast", "Rain"][n % 3], ["Hot", "Mild", "Cool"][n // 5],
            ["High", "Normal"][n % 2], ["Weak", "Strong"][n // 2 % 2], ["No", "Yes"][n % 5 > 1],
        ], 14, header="Day,Outlook,Temperature,Humidity,Wind,PlayTennis\n"),
        "votes": many(lambda n: [pick(["democrat", "republican"]), *r.choices("yn", k=16)]),
        "seeds": many(lambda n: [
            *(real(1, 20) for _ in range(6)), "\t" * (n == 101) + str(real(4, 7)), 1 + n // 70,
        ], 210, separator="\t"),
        "glass": many(lambda n: [n + 1, *(real(0, 75) for _ in range(9)), "123567"[n // 20]]),
        "auto-mpg": many(lambda n: [
            real(9, 46, 1), pick([4, 6, 8]), real(68, 455, 1), "?" if n == 32 else real(46, 230, 1),
            f"{whole(1613, 5140)}.", real(8, 25, 1), 70 + n // 10,
            f'{whole(1, 3)}\t"{word()} {word()}"',
        ], separator="   "),
        "boston": many(lambda n: [
            real(0, 9, 5), pick(["0.00", "12.50"]), real(0, 27), int(n % 14 == 5), real(0, 1, 4),
            whole(1, 8), real(5, 50),
        ], separator="  "),
        "mnist": many(lambda n: [
            n % 10, *(whole(0, 255) * (20 < k < 170) * whole(0, 1) for k in range(196)),
        ], 30),
        "digits": many(lambda n: [
            n % 10, 0, *(whole(0, 16) for _ in range(62)), whole(1, 9) * (n % 12 == 0),
        ]),
        "adverts": many(lambda n: [
            whole(15566689, 15815236), pick(["Male", "Female"]), whole(18, 60),
            1000 * whole(15, 150), whole(0, 1),
        ], header="User ID,Gender,Age,EstimatedSalary,Purchased\n"),
        "balance": lines(
            ["B" if a * b == c * d else "L" if a * b > c * d else "R", a, b, c, d]
            for a, b, c, d in itertools.product(range(1, 6), repeat=4)
        ),
    }
    # fmt: on
