from framework import Vector2
from framework.platform.pointer import Pointer
from framework.platform.stretch import Fit
from framework.platform.touchscreen import Touchscreen


def test_fingers_take_the_lowest_free_number_and_the_games_coordinates():
    events = []
    pointer = Pointer(events, None, None)
    pointer.fit = Fit(Vector2(400, 300), 100, 0, 800, 600)
    screen = Touchscreen(events, pointer)
    screen.press(70, Vector2(50, 50), 0.0)  # on a black bar
    screen.move(70, Vector2(200, 50), 0.1)
    screen.press(71, Vector2(300, 100), 1.0)
    screen.release(71)
    screen.press(72, Vector2(310, 100), 1.2)
    screen.press(73, Vector2(500, 100), 1.3)
    screen.move(73, Vector2(500, 200), 1.8)
    screen.release(72, canceled=True)
    screen.press(74, Vector2(100, 0), 2.0)
    assert [each.get_properties() for each in events] == [
        {"position": (100, 50), "pressed": True},
        {"position": (100, 50)},
        {"position": (105, 50), "pressed": True, "double_tap": True},
        {"index": 1, "position": (200, 50), "pressed": True},
        {"index": 1, "position": (200, 100), "relative": (0, 50), "screen_relative": (0, 100), "velocity": (0, 100)},
        {"position": (105, 50), "canceled": True},
        {"pressed": True},
    ]
