"""A pong bot that works out where the ball will arrive, and waits there."""

import json
import sys

rules = json.loads(sys.stdin.readline())["rules"]


def arrival(x: float, y: float, vx: float, vy: float) -> float:
    """Return the height at which the ball will reach our paddle."""
    wall: float = rules["wall_y"]
    y += vy * (-rules["paddle_x"] - x) / vx
    return wall - abs((y + wall) % (4 * wall) - 2 * wall)  # Each wall folds the path.


for line in sys.stdin:
    ball = json.loads(line)["ball"]
    target = arrival(**ball) if ball["vx"] < 0 else 0
    print(json.dumps({"target": target}), flush=True)
